"""The ladder of tiles, the tally of a practice, and the card for a player who comes back."""

import json
from pathlib import Path

import pytest

from game import Direction, coach
from game.app.learning import drill
from game.app.learning.achievements import PuzzleResult
from game.app.play import announcements
from game.app.play.commands import CatchUp, Move, NewGame, NoteProgress, Practise, PractiseAgain
from game.app.play.scenes import scene_of
from game.app.sharing.endgames import ENDGAMES
from game.core import captions, tally
from game.core.goals import PRAISE_MOVES
from game.core.waiting import PUZZLES_TRIED
from game.rules.board import STANDARD, Size
from game.rules.timeline import Position
from game.text.language import Language
from tests.helpers import Device, follow, play, redo, reloaded, undo

SAY = Language()
DAY = 86_400_000
TO_THE_END = 9999
SAMPLES = Path(__file__).parents[2] / "samples"
MAKES_IT = "#board=7700000000000000"
LOSES = "#board=b034345645675678"


def tip(session):
    return captions.tip(SAY, scene_of(session))


def top_tile(session):
    return scene_of(session)["top_tile"]


def play_until(session, tile):
    while session.game.board.top < tile:
        session.apply(Move(coach.hint(session.game.board).best))


def test_the_goal_is_the_next_tile_never_made_and_each_is_marked_once(session, store):
    follow(session, "#seed=7")
    heard = []
    session.listen(lambda event: heard.append(announcements.spoken(SAY, session, event)))
    play_until(session, 64)
    assert (top_tile(session), tip(session)) == (64, SAY("tip.next_tile", tile="128"))
    play_until(session, 128)
    praise = SAY("message.first_tile", tile="128")
    assert scene_of(session)["just_reached"] and tip(session).startswith(praise)
    assert session.outcome.value == ""
    play(session, PRAISE_MOVES)
    assert tip(session) == SAY("tip.next_tile", tile="256")
    undo(session, PRAISE_MOVES + 1)
    assert top_tile(session) == 128
    redo(session)
    follow(session, "#seed=8")
    play_until(session, 128)
    assert " ".join(heard).count(praise) == 1 and top_tile(reloaded(store)) == 128


def test_each_size_has_its_ladder_and_neither_practice_nor_autoplay_climbs_it(session):
    follow(session, "#seed=7")
    play(session, 3)
    made = top_tile(session)
    play(session, 80, by_coach=True)
    play(session, 5)
    follow(session, MAKES_IT)
    session.apply(Move(Direction.LEFT))
    assert top_tile(session) == made
    follow(session, "#size=3x3&strict")
    assert top_tile(session) == 0
    play(session, 20)
    made = session.game.board.top
    follow(session, "#size=3x3")
    assert top_tile(session) == made


def test_another_tab_and_a_backup_add_tiles_and_the_earlier_day_stands():
    here, there = Device(), Device()
    there.clock.time -= 5 * DAY
    follow(there.session, "#seed=7")
    play_until(there.session, 128)
    tab = here.tab()
    follow(here.session, "#seed=7")
    play_until(here.session, 256)
    tab.session.apply(CatchUp())
    assert top_tile(tab.session) == 256
    ours, theirs = (device.session.goals.ladder.dates(STANDARD) for device in (here, there))
    here.merge(there.export())
    there.merge(here.export())
    for device in (here, there):
        assert device.session.goals.ladder.rungs(STANDARD) == [
            (128, theirs[128]),
            (256, ours[256]),
            (512, None),
        ]


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_a_player_who_upgrades_gets_the_ladder_from_their_games_and_no_false_praise(release):
    device = Device(json.loads((SAMPLES / release / "localStorage.json").read_bytes()))
    session = device.session
    follow(session, "#seed=99")
    play_until(session, 128)
    assert session.has_uncounted_games and not scene_of(session)["first_tile"]
    games = device.summaries()
    assert not session.has_uncounted_games
    for size in {game.size for game in games}:
        assert session.goals.ladder.top(size) == max(game.info.top for game in games if game.size == size)


def test_a_backup_with_no_ladder_gives_one_from_its_games():
    here, there = Device(), Device()
    there.finish_games(2, moves=90)
    del there.store.values["py2048:progress:tiles"]
    here.merge(there.export())
    assert top_tile(here.session) == max(game.top for game in there.summaries())


def test_the_smallest_board_runs_out_of_goals(session):
    session.goals.ladder.note(Size(2, 2), 32, 1)
    assert [tile for tile, _ in session.goals.ladder.rungs(Size(2, 2))] == [8, 16, 32]


def test_again_deals_other_tiles_and_a_try_counts_once(session, store):
    follow(session, f"{LOSES}&seed=1&score=40")
    assert tip(session) == SAY("tip.goal", goal="4096")
    start = session.record.start
    play(session, TO_THE_END)
    undo(session)
    play(session, TO_THE_END)
    session.apply(PractiseAgain())
    assert (session.record.start, session.game.moves) == (start, 0) and session.game.seed != 1
    play(session, TO_THE_END)
    standing = SAY("tip.tally", goal="4096", made=0, tries=2)
    assert standing in captions.result(SAY, scene_of(session)).detail and tip(reloaded(store)) == standing
    session.apply(PractiseAgain())
    play(session, TO_THE_END, by_coach=True)
    assert tip(session) == standing


def test_a_target_is_cheered_and_stays_made_and_two_devices_tries_add_up():
    here, there = Device(), Device()
    for session in (here.session, there.session):
        follow(session, MAKES_IT)
        session.apply(Move(Direction.LEFT))
        assert captions.makes_target(scene_of(session))
        assert captions.win(SAY, scene_of(session)).title == SAY("message.made", goal="256")
        play(session, TO_THE_END)
    for _ in range(2):
        here.merge(there.export())
    assert scene_of(here.session)["tally"] == (256, 2, 2)
    follow(here.session, "#board=0077000000000000")
    assert scene_of(here.session)["tally"] == (256, 0, 0)


def test_only_the_latest_tries_are_kept(session, monkeypatch):
    monkeypatch.setattr(tally, "TRIES_KEPT", 3)
    follow(session, MAKES_IT)
    for _ in range(5):
        session.apply(Move(Direction.LEFT))
        session.apply(PractiseAgain())
    assert scene_of(session)["tally"] == (256, 3, 3)


def test_again_does_nothing_outside_a_practice(session):
    record = session.record
    session.apply(PractiseAgain())
    assert session.record is record


@pytest.mark.parametrize("target", [2048, 4096, 8192])
def test_each_classic_endgame_can_be_made_and_takes_some_play(session, target):
    session.apply(Practise(Position(ENDGAMES[target]), seed=1))
    play_until(session, target)
    assert scene_of(session)["tally"] == (target, 1, 1) and session.game.moves > 20


def test_the_next_day_opens_on_what_waits_and_not_on_the_old_result(session, clock):
    play(session, TO_THE_END)
    assert session.new_best and scene_of(session)["waiting"] is None
    clock.time += DAY
    session.apply(CatchUp())
    card = captions.result(SAY, scene_of(session))
    assert (card.title, card.festive, session.outcome.value) == (SAY("message.welcome"), False, "over")
    assert scene_of(session)["waiting"] == (True, False)
    mistake = drill.Mistake(ENDGAMES[2048], Direction.UP, collected=1)
    drill.keep(session, mistake)
    session.apply(NoteProgress(PUZZLES_TRIED, clock.day, PuzzleResult(3).entry()))
    assert scene_of(session)["waiting"] == (False, True)
    drill.keep(session, mistake.after_answer(clock.now(), right=True))
    assert scene_of(session)["waiting"] == (False, False)
    session.apply(NewGame())
    assert captions.result(SAY, scene_of(session)) is None
