from dataclasses import replace

import pytest

from game import Direction
from game.app.learning import drill
from game.app.learning.better_move import Drill
from game.app.learning.drill import Mistake
from game.app.play.commands import NoteProgress
from game.coach import hint, review_game
from game.coach.findings import Grade, Report, Verdict
from game.core.modes import CLASSIC
from game.formats.links import parse_board
from game.rules.board import STANDARD
from game.rules.record import Record
from game.storage.progress import ProgressEntry
from tests.app.learning.exercises import SAY, card, choose, judge, make
from tests.helpers import Device
from tools.samples import swirled

DAY = 86_400_000
BOARD = parse_board("0000100213409876", None)
MISTAKE = Mistake(BOARD, Direction.UP, collected=1)


def all_blunders(seed, moves=20):
    record = Record.begun(swirled(seed, moves, STANDARD), CLASSIC, 0)
    verdicts = tuple(
        Verdict(turn.direction, Direction.UP, Grade.BLUNDER, 2048, None, None, loss=number / 100)
        for number, turn in enumerate(record.game.history.turns())
    )
    return record, Report(verdicts, moves, 0.5, (3,), None, None, None)


def ask(session):
    session.apply(Drill(session, judge, drill.due(session)[0]).begin())
    return card(session)


def test_a_real_review_leaves_its_serious_mistakes_once(session):
    record = Record.begun(swirled(3, 1000, STANDARD), CLASSIC, 0)
    report = review_game(record.game)
    for _ in range(2):
        drill.collect(session, record, report)
    serious = {
        (record.game.history.position(index).board, move.played)
        for index, move in enumerate(report.moves)
        if move.grade.serious
    }
    kept = [(mistake.board, mistake.played) for mistake in drill.due(session)]
    assert 0 < len(kept) <= drill.FROM_A_GAME and set(kept) <= serious


def test_the_deciding_moves_come_first_and_the_coachs_moves_never(session):
    record, report = all_blunders(1)
    record.info.coach_move = 11
    drill.collect(session, record, report)
    boards = {record.game.history.position(number - 1).board for number in (3, 10, 9, 8, 7)}
    assert {mistake.board for mistake in drill.due(session)} == boards


@pytest.mark.parametrize("mine", [False, True])
def test_a_replay_counts_only_if_it_is_the_players_own(session, mine):
    record, report = all_blunders(1)
    replay = Record.imported(record.game.history, None)
    replay.info = replace(replay.info, mine=mine)
    drill.collect(session, replay, report)
    assert bool(drill.due(session)) == mine


def test_it_comes_back_at_growing_intervals_until_it_is_solved(session, clock):
    drill.keep(session, MISTAKE)
    for wait in drill.WAITS:
        assert ask(session).text == "You went up here. Find a better move."
        assert f"again in {wait} day" in make(session, [hint(BOARD).best]).text
        clock.time += (wait - 1) * DAY
        assert not drill.due(session)
        clock.time += DAY
    ask(session)
    assert "fixed for good" in make(session, [hint(BOARD).best]).text
    drill.keep(session, MISTAKE)
    assert not drill.unsolved(session) and session.best == 0


def test_a_wrong_answer_starts_it_over_and_a_second_try_does_not_count(session, clock):
    drill.keep(session, MISTAKE._replace(right_answers=3))
    ask(session)
    shown = make(session, [Direction.UP])
    assert not shown.solved and "corner" in shown.text
    choose(session, shown, "Try again")
    assert make(session, [hint(BOARD).best]).solved
    clock.time += DAY
    assert [mistake.right_answers for mistake in drill.due(session)] == [0]


def test_the_oldest_make_way(session):
    for seed in range(12):
        drill.collect(session, *all_blunders(seed))
    assert len(session.progress(drill.TOPIC)) == drill.MOST_OPEN
    first_game = {board for board, _, _ in all_blunders(0)[0].game.history.steps()}
    assert not first_game & {mistake.board for mistake in drill.due(session)}


def test_stored_mistakes_read_as_they_were_written_and_others_are_passed_over(session):
    stored = {
        "4x4:0000100213409876": ProgressEntry(7, "up 5 2"),
        "4x4:1000000000000000": ProgressEntry(7, "up 5 2"),
        "4x4:12": ProgressEntry(7, "up 5 2"),
        "3x3:000010000": ProgressEntry(7, "sideways"),
    }
    for key, entry in stored.items():
        session.apply(NoteProgress(drill.TOPIC, key, entry))
    assert drill.mistakes(session) == [Mistake(BOARD, Direction.UP, collected=5, answered=7, right_answers=2)]


def test_a_backup_carries_the_drill_and_the_later_answer_wins():
    here, there = Device(), Device()
    drill.keep(here.session, MISTAKE)
    old_backup = here.export()
    there.merge(old_backup)
    assert drill.due(there.session) == [MISTAKE]
    drill.keep(there.session, MISTAKE.after_answer(there.session.clock.now(), right=True))
    there.merge(old_backup)
    assert not drill.due(there.session)


def test_the_drill_counts_off_the_mistakes_that_a_review_kept(session, clock):
    assert drill.collect(session, *all_blunders(1)) == 5
    for place in (1, 2):
        title = SAY("drill.place", place=place, last=5)
        assert ask(session).title == make(session, [hint(session.game.board).best]).title == title
    assert drill.collect(session, *all_blunders(1)) == 3
    clock.time += DAY
    assert ask(session).title == SAY("drill.place", place=1, last=5)
