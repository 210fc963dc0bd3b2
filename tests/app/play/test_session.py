"""Commands in, events and state out."""

from dataclasses import replace

import pytest

from game import Board, Direction
from game.app.play import events
from game.app.play.commands import (
    CatchUp,
    ChangeSettings,
    ChooseSize,
    GoBack,
    Move,
    NewGame,
    NoteHint,
    NoteProgress,
    PageHidden,
    PageShown,
    Practise,
    Race,
    Redo,
    TakeBackAutoplay,
    Undo,
)
from game.app.play.session import Session
from game.core import modes
from game.rules.board import STANDARD, Size
from game.rules.record import Outcome, Rival
from game.rules.ruleset import Ruleset
from game.rules.timeline import Position
from game.storage.progress import ProgressEntry
from game.work import finished
from tests.helpers import follow, heard, play, redo, reloaded, state, undo
from tools.samples import MemoryStore, SteadyClock, swirled

ALMOST_WON = Position(Board.from_rows([[1024, 1024, 0, 0], [512, 512, 1024, 0], [0] * 4, [0] * 4]))


def celebrations(told):
    return sum(event.celebrate for event in told if isinstance(event, events.Moved))


def test_a_reload_resumes_exactly(session, store):
    assert state(reloaded(store)) == state(session)
    play(session, 30)
    undo(session, 3)
    assert state(reloaded(store)) == state(session)


def test_each_step_tells_what_happened(session):
    follow(session, "#seed=7")
    slide, told = session.game.board.slide(Direction.UP), heard(session)
    for command in (Move(Direction.LEFT), Move(Direction.UP), Undo(), Redo(), Redo(), CatchUp()):
        session.apply(command)
    turn = session.game.history.turn(0)
    session.apply(NewGame())
    assert told == [
        events.Blocked(Direction.LEFT),
        events.Moved(slide, turn, by_coach=False, celebrate=False),
        events.Undone(slide),
        events.Redone(slide, turn),
        events.Switched(events.SwitchCause.NEW_GAME),
    ]


def test_a_listeners_own_command_is_told_after_the_one_that_it_heard(session):
    session.listen(lambda event: isinstance(event, events.Moved) and session.apply(Undo()))
    told = heard(session)
    session.apply(Move(session.game.board.legal_moves[0]))
    assert list(map(type, told)) == [events.Moved, events.Undone]


def test_another_tabs_play_and_settings_are_told_once(session, store, clock):
    other, told = Session(store, clock), heard(session)
    play(other, 3)
    other.apply(ChangeSettings(replace(other.settings, sound=True)))
    for _ in range(2):
        session.apply(CatchUp())
    assert told == [events.Refreshed(), events.SettingsChanged()]
    assert (session.game.moves, session.settings.sound) == (3, True)


def test_best_is_written_on_the_move_that_sets_it_and_never_falls(session, store):
    for _ in range(30):
        play(session, 1)
        assert reloaded(store).best == session.game.score
    best = session.best
    assert session.new_best
    undo(session, 20)
    session.apply(NewGame())
    assert session.best == reloaded(store).best == best > 0
    assert not session.new_best


def test_matching_the_best_is_no_new_best(session):
    for is_new in (True, False):
        follow(session, "#size=2x2&seed=7")
        play(session, 100)
        assert (session.game.score, session.new_best) == (session.best, is_new)


def test_a_blocked_move_changes_nothing(session, store):
    follow(session, "#board=1020")
    before = dict(store.values)
    session.apply(Move(Direction.LEFT))
    assert store.values == before


def test_the_win_is_told_on_its_move_and_celebrated_once(session, store):
    session.apply(Practise(ALMOST_WON, 1))
    told = heard(session)
    session.apply(Move(Direction.LEFT))
    assert (session.outcome, reloaded(store).outcome) == (Outcome.WON, Outcome.PLAYING)
    for command in (Undo(), Redo(), Undo(), Move(Direction.LEFT), Move(Direction.LEFT)):
        session.apply(command)
    assert (sum(session.game.board.rows, ()).count(2048), session.outcome) == (2, Outcome.PLAYING)
    assert celebrations(told) == 1


def test_autoplay_leaves_the_celebration_for_the_player(session):
    session.apply(Practise(ALMOST_WON, 1))
    told = heard(session)
    session.apply(Move(Direction.LEFT, by_coach=True))
    assert (session.outcome, celebrations(told)) == (Outcome.WON, 0)
    session.apply(TakeBackAutoplay())
    session.apply(Move(Direction.LEFT))
    assert celebrations(told) == 1


@pytest.mark.parametrize(
    ("board", "outcome"), [("aa34345645675678", Outcome.WON_OVER), ("b993345645675678", Outcome.OVER)]
)
def test_only_a_goal_that_was_made_is_a_win(session, board, outcome):
    follow(session, f"#board={board}&seed=1")
    told = heard(session)
    session.apply(Move(Direction.LEFT))
    assert (session.outcome, celebrations(told)) == (outcome, outcome is Outcome.WON_OVER)


def test_practice_and_autoplay_set_no_records(session, store):
    session.apply(Practise(ALMOST_WON))
    session.apply(Move(Direction.LEFT))
    assert (reloaded(store).game.score, session.best) == (3072, 0)
    follow(session, "#seed=7")
    play(session, 1, by_coach=True)
    play(session, 30)
    assert session.game.score > 0 == reloaded(store).best


def test_a_game_counts_again_once_the_coachs_moves_are_replaced(session):
    follow(session, "#seed=7")
    play(session, 10)
    own = session.best
    play(session, 4, by_coach=True)
    undo(session)
    play(session, 10)
    assert (session.best, session.record.info.autoplayed) == (own, True)
    undo(session, session.game.moves - 10)
    play(session, 20)
    assert session.best == session.game.score > own
    assert (session.record.info.autoplayed, session.record.info.hinted) == (False, True)


def test_the_latest_run_of_autoplay_is_taken_back_as_one_undo_even_after_a_reload(session, store):
    for moves, by_coach in ((3, False), (2, True), (4, False), (5, True)):
        play(session, moves, by_coach=by_coach)
    session = reloaded(store)
    play(session, 6, by_coach=True)
    told = heard(session)
    for _ in range(2):
        session.apply(TakeBackAutoplay())
    assert (session.game.moves, session.record.info.undos, told) == (9, 1, [events.Undone(None, 11)])
    play(session, 3)
    assert session.record.autoplay_run == 0


def test_each_size_keeps_its_game_and_its_best(session, store):
    kept = {}
    for size in (STANDARD, Size(3, 3), Size(7, 7)):
        session.apply(ChooseSize(size))
        assert session.best == 0
        play(session, 12)
        kept[size] = (session.game.board, session.best)
    session = reloaded(store)
    assert (
        session.in_progress() == session.bests() == {Ruleset(size): best for size, (_, best) in kept.items()}
    )
    for size, expected in kept.items():
        session.apply(ChooseSize(size))
        assert (session.game.board, session.best) == expected


@pytest.mark.parametrize("link", ["#strict", "#strict&size=4x4&seed=7"])
def test_a_strict_game_has_no_undo_or_help_and_its_own_best(session, store, link):
    play(session, 5)
    ordinary = state(session)[:5]
    follow(session, link)
    play(session, 30)
    session = reloaded(store)
    before = state(session)
    for command in (Undo(), NoteHint(), *(Move(way, by_coach=True) for way in Direction)):
        session.apply(command)
    assert state(session) == before and not session.switcher.can_undo and not session.record.info.hinted
    assert session.bests()[Ruleset(STANDARD, strict=True)] == session.game.score
    session.apply(NewGame())
    assert (session.mode.strict, session.game.moves) == (True, 0)
    session.apply(ChooseSize(STANDARD))
    assert state(session)[:5] == ordinary


def test_the_daily_game_is_the_same_for_all_and_new_each_day(session, clock):
    other = Session(MemoryStore(), SteadyClock())
    for player in (session, other):
        follow(player, "#daily")
        play(player, 10)
    assert session.game.board == other.game.board
    clock.day = "2026-03-15"
    follow(session, "#daily")
    assert (session.game.moves, session.game.seed) == (0, 20260315)


def test_a_challenge_keeps_its_rival_which_a_move_does_not_write_again(session, store):
    follow(session, "#seed=7&beat=1234")
    rival = reloaded(store).record.rival
    assert (rival.score, rival.checked, rival.scores) == (1234, False, ())
    game = swirled(7, 100, STANDARD)
    session.apply(Race(game.history.start, 7, finished(Rival.of(game))))
    follow(session, f"#seed=7&beat={game.score}")
    [key] = [key for key in store.values if ":rival:" in key]
    text = store.values[key]
    play(session, 5)
    rival = reloaded(store).record.rival
    assert (rival.scores[40], rival.score) == (game.history.position(40).score, game.score)
    assert store.values[key] is text and session.mode.sets_records


def test_an_exercise_ends_at_its_goal_or_its_limit_and_survives_a_reload(session, store):
    play(session, 5)
    own = session.game.board
    puzzle = modes.exercise(
        "puzzle:2026-03-14", goal=2048, move_limit=2, allows_undo=False, allows_help=False
    )
    session.apply(Practise(ALMOST_WON, 1, puzzle))
    session.apply(Move(Direction.DOWN))
    session = reloaded(store)
    session.apply(GoBack())
    session.apply(Practise(ALMOST_WON, 1, puzzle, resume=True))
    assert (session.mode, session.record.moves_left, session.switcher.can_undo) == (puzzle, 1, False)
    for way in (Direction.UP, Direction.LEFT):
        session.apply(Move(way))
    assert (session.game.moves, session.outcome) == (2, Outcome.OVER)
    session.apply(Practise(ALMOST_WON, 1, puzzle, resume=True))
    for way in (Direction.LEFT, Direction.DOWN):
        session.apply(Move(way))
    assert (session.game.moves, session.outcome) == (1, Outcome.WON_OVER)
    assert session.best < 100
    session.apply(GoBack())
    assert session.game.board == own


def test_time_away_is_not_time_played(session, clock):
    play(session, 5)
    clock.time += 86_400_000
    play(session, 1)
    assert 60_000 < session.record.info.played < 65_000


def test_the_clock_starts_with_the_first_move_and_never_runs_back(session, clock):
    clock.time += 28_000
    play(session, 1)
    assert session.record.info.played == session.game.history.turn(0).pause == 0
    play(session, 1)
    for step in (undo, redo):
        clock.time += 9000
        shown = session.elapsed
        step(session)
        assert shown <= session.elapsed < shown + 1000


def test_time_stops_while_the_page_is_hidden(session, clock):
    clock.time += 1000
    assert session.elapsed == 0
    play(session, 1)
    before = session.record.info.played
    clock.time += 5000
    session.apply(PageHidden())
    stopped = session.elapsed
    clock.time += 40_000
    assert session.elapsed == stopped >= before + 5000
    session.apply(PageShown())
    play(session, 1)
    assert 5000 < session.record.info.played - before < 6000


def test_progress_keeps_each_keys_greatest_mark_across_tabs(session, store, clock):
    other = Session(store, clock)
    session.apply(NoteProgress("lessons", "1", ProgressEntry(2, "solved")))
    other.apply(NoteProgress("lessons", "1", ProgressEntry(1, "tried")))
    other.apply(NoteProgress("lessons", "2", ProgressEntry(1)))
    assert session.progress("lessons") == {"1": ProgressEntry(2, "solved"), "2": ProgressEntry(1)}
    session.apply(NoteProgress("lessons", "2", None))
    assert list(reloaded(store).progress("lessons")) == ["1"]
    with pytest.raises(ValueError, match="could not be read back"):
        session.apply(NoteProgress("lessons", "3", ProgressEntry(-1)))


def test_a_fork_can_keep_its_saves_under_another_name(session, store, clock):
    ours = dict(store.values)
    play(Session(store, clock, "fork"), 3)
    assert {key: text for key, text in store.values.items() if not key.startswith("fork:")} == ours
    assert Session(store, clock, "fork").game.moves == 3
