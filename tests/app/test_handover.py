"""From the opening's forecast, through its journal, to the session."""

import json
from pathlib import Path

import pytest
from game.opening.forecast import forecast

from game import Direction, Game
from game.app.commands import Move, NewGame, Practise, Race
from game.app.handover import FEW_ACTIONS, Handover, early_actions, take_over
from game.app.session import Session
from game.opening.sketch import Sketch
from game.rules import modes, move_time
from game.rules.board import Size
from game.rules.record import Rival
from game.rules.timeline import Position
from game.storage.picture import Picture
from game.storage.store import Trouble
from game.work import finished
from tests.helpers import follow, play, undo
from tools.samples import SWIRL, MemoryStore, SteadyClock, swirled

LINKS = [
    *("#seed=7", "#seed=007&size=3x5&strict", "#daily", "#embed&daily", "#seed=7&beat=40"),
    *("#board=1100000000000z00&seed=3&score=12", "#size=2x3&board=110000&seed=1"),
]


def opened(store, fragment="", chance="a" * 22):
    saved = {key.removeprefix("py2048:"): text for key, text in store.values.items()}
    journal = forecast(saved, fragment, SteadyClock().today(), chance)
    return journal and Sketch(journal)


def moved(sketch, directions, store=None, name="1"):
    for direction in directions:
        sketch.move(direction.value, 200)
    if store:
        store.values[f"py2048:journal:{name}"] = sketch.text()
    return sketch


def started(store, sketch=None):
    session = Session(store, SteadyClock())
    take_over(session, sketch.text() if sketch else "")
    return session


def pictured(session):
    game = session.game
    session.keep_picture(Picture(game.board, game.score, "", 0, "", "", undo=True, redo=False))


def shows(session, sketch):
    moves = sketch.journal["turn"] + len(sketch.journal["moves"])
    game = session.game
    assert (game.board.cells, game.score, game.moves) == (sketch.cells, sketch.score, moves)


@pytest.fixture
def returning(session):
    follow(session, "#seed=1")
    play(session, 12)
    pictured(session)
    return session


@pytest.mark.parametrize("fragment", LINKS)
def test_a_link_gives_the_game_that_the_session_would(store, fragment):
    sketch = moved(opened(store, fragment), SWIRL * 2, store)
    session, plain = started(store, sketch), Session(MemoryStore(), SteadyClock())
    follow(plain, fragment)
    for direction in SWIRL * 2:
        plain.apply(Move(direction))
    shows(session, sketch)
    shows(plain, sketch)
    assert (session.mode, session.best, session.record.rival) == (plain.mode, plain.best, plain.record.rival)
    assert session.saves.navigation.slots.keys() == plain.saves.navigation.slots.keys()
    assert session.game.history.turn(1).pause == move_time.code(200)
    assert not any("journal" in key for key in store.values)


@pytest.mark.parametrize(
    "fragment",
    [
        *("#seed=x", f"#seed={2**64}", "#seed=1&seed=1", "#size=9x9", "#daily&size=4x4", "#beat=4", "#seed="),
        *(
            "#board=11",
            "#board=" + "0" * 16,
            "#strict&board=" + "1" * 16,
            "#lesson=1",
            "#puzzle",
            "#replay=a",
        ),
        *("#continue=a", "#seed=1&rival=a", "#Seed=1", "#seed=%37", "#seed=٣"),
    ],
)
def test_any_other_link_waits_for_pyodide(store, fragment):
    assert opened(store, fragment) is None


@pytest.mark.parametrize("moves", [(), SWIRL])
def test_a_first_deal_becomes_the_only_game(store, moves):
    sketch = moved(opened(store), moves)
    session = started(store, sketch)
    shows(session, sketch)
    assert session.saves.games.ids() == {session.record.facts.id} and session.way_back is None


def test_the_opening_goes_on_only_where_it_is_sure(store, returning):
    assert opened(store).cells == returning.game.board.cells
    assert opened(store, "#seed=2") and not opened(store, "#seed=1") and not opened(store, "#size=3x3")
    play(returning, 1)
    assert not opened(store) and not opened(store, "#seed=2")
    returning.apply(Practise(Position(Game(1).board), 1, modes.exercise("lesson:1")))
    pictured(returning)
    assert not opened(store)


def test_moves_survive_reloads_and_count_once_however_often_they_are_taken(store, returning):
    moved(opened(store), SWIRL, store)
    sketch = moved(opened(store), SWIRL, store)
    assert len(sketch.journal["moves"]) > 4 and not opened(store, "#seed=2")
    shows(started(store), sketch)
    moved(sketch, SWIRL, store)
    shows(started(store, sketch), sketch)
    session = started(store, sketch)
    shows(session, sketch)
    play(session, 2)
    assert started(store, sketch).game.moves == session.game.moves


def test_where_another_tab_went_another_way_both_games_are_kept(store, returning):
    ours, theirs = returning.game.board.legal_moves[:2]
    sketch = moved(opened(store), [ours, *SWIRL], store)
    returning.apply(Move(theirs))
    games = started(store).saves.games.ids()
    session = started(store, sketch)
    shows(session, sketch)
    assert session.saves.games.ids() == games and session.record.facts.id != returning.record.facts.id
    assert session.saves.games.get(returning.record.facts.id).game.board == returning.game.board


def test_moves_never_land_in_the_game_that_another_tab_turned_to(store, returning):
    sketch = moved(opened(store), SWIRL)
    returning.apply(NewGame())
    session = started(store, sketch)
    shows(session, sketch)
    assert session.saves.games.get(returning.record.facts.id).game.moves == 0


def test_where_the_start_is_gone_the_board_that_was_reached_stays(store, returning):
    sketch = moved(opened(store), SWIRL)
    undo(returning, 12)
    returning.apply(Move(Direction.UP))
    assert started(store, sketch).game.board.cells == sketch.cells


def test_two_first_visits_at_once_keep_both_games(store):
    first, second = opened(store, chance="b" * 22), opened(store)
    moved(first, SWIRL, store, "1"), moved(second, SWIRL * 2, store, "2")
    assert opened(store) is None
    shows(started(store, second), second)
    session = started(store, first)
    shows(session, first)
    assert sum(record.touched for record in session.saves.games.records()) == 2


def test_a_journal_stays_until_its_moves_are_saved_and_a_damaged_one_is_set_aside(store):
    sketch = moved(opened(store), SWIRL, store)
    store.writes_left = 0
    shows(started(store, sketch), sketch)
    store.writes_left = None
    store.values["py2048:journal:2"] = sketch.text()[:-9]
    session = started(store)
    shows(session, sketch)
    assert Trouble.DAMAGED in session.troubles
    assert [key.split(":")[1] for key in store.values if "journal" in key] == ["damaged"]


def test_a_win_is_passed_on(store):
    sketch = moved(opened(store, "#board=aa00000000000000"), [Direction.LEFT, Direction.DOWN])
    assert take_over(Session(store, SteadyClock()), sketch.text()).won


def test_the_sample_of_version_1_opens():
    values = json.loads((Path(__file__).parents[1] / "samples/v2/opening.json").read_bytes())
    session, game = started(MemoryStore(values)), Game(7)
    for direction in SWIRL * 2:
        game.move(direction)
    assert (session.game.board, session.game.moves) == (game.board, game.moves)


@pytest.mark.parametrize("rounds", [0, 1, 100])
def test_a_challenge_is_played_at_once_and_its_game_is_checked_afterwards(store, rounds):
    theirs = swirled(7, 4, Size(2, 2))
    sketch = moved(opened(store, f"#size=2x2&seed=7&beat={theirs.score}&rival=a"), SWIRL * rounds)
    session = Session(store, SteadyClock())
    assert take_over(session, sketch.text()).opened_link is None
    shows(session, sketch)
    assert not session.record.rival.checked and session.record.over == (rounds == 100)
    session.apply(Race(theirs.history.start, 7, finished(Rival.of(theirs))))
    shows(session, sketch)
    assert session.record.rival.checked


def test_input_that_waited_never_makes_moves_that_are_unseen_and_final():
    def actions(mode, *, playable=False, linked=True, elsewhere=False):
        return early_actions(Handover(playable), mode, linked=linked, elsewhere=elsewhere)

    strict = modes.CLASSIC.strictly()
    assert actions(strict) == actions(modes.exercise("lesson:1")) == 0
    assert actions(modes.CLASSIC, elsewhere=True) == 0
    assert actions(modes.DAILY, playable=True, linked=False, elsewhere=True) == 0
    assert (
        actions(modes.LINKED)
        == actions(strict, linked=False)
        == actions(strict, playable=True)
        == FEW_ACTIONS
    )
    assert actions(modes.LINKED, playable=True, elsewhere=True) > 100


@pytest.mark.parametrize(("fragment", "seen"), [("#seed=7", True), ("#puzzle", False)])
def test_a_link_that_came_after_the_opening_began_was_not_seen(session, fragment, seen):
    sketch = opened(MemoryStore(), "#seed=7")
    assert take_over(session, sketch.text(), fragment).was_playable is seen
