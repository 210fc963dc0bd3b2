import json
from pathlib import Path

import pytest

from game.app.play.commands import NewGame
from game.app.play.handover import take_over
from game.app.play.session import Session
from game.app.play.spares import recover, spares_of
from game.core.presses import SINGLE
from tests.helpers import Device, follow, go_another_way, play, state, undo
from tests.quick_start.visits import Tab, opened
from tools.samples import SWIRL, MemoryStore


def spares(session):
    return list(spares_of(session, session.saves.games.ids())[0].values())


def restarted(values, clock, texts):
    session = Session(MemoryStore(values), clock)
    recover(session, texts)
    take_over(session, "")
    return session


def lengths(session):
    return sorted(record.length for record in session.saves.games.records() if record.touched)


@pytest.fixture
def playing(session):
    follow(session, "#size=6x6")
    play(session, 250)
    return session


SINCE = [
    lambda session: play(session, 10),
    lambda session: undo(session, 3),
    lambda session: (undo(session, 3), go_another_way(session)),
    lambda session: (undo(session, 30), go_another_way(session)),
    lambda session: (session.apply(NewGame()), play(session, 25)),
    lambda session: (play(session, 10), session.apply(NewGame()), play(session, 25)),
    lambda session: (follow(session, "#daily"), play(session, 5)),
]


@pytest.mark.parametrize("since", SINCE)
def test_what_a_crash_took_from_local_storage_comes_back(playing, store, clock, since):
    on_disk = dict(store.values)
    since(playing)
    session = restarted(on_disk, clock, spares(playing))
    assert state(session) == state(playing) and lengths(session) == lengths(playing)
    assert session.saves.navigation.slots == playing.saves.navigation.slots


@pytest.mark.parametrize("since", SINCE)
def test_a_spare_that_is_behind_changes_nothing(playing, store, clock, since):
    behind = spares(playing)
    since(playing)
    assert restarted(store.values, clock, behind).saves.store._store.values == store.values


@pytest.mark.parametrize("since", SINCE)
def test_play_outlasts_a_full_local_storage(playing, store, clock, since):
    store.writes_left = 0
    since(playing)
    store.writes_left = None
    assert state(restarted(store.values, clock, spares(playing))) == state(playing)


def test_a_clock_that_was_set_back_does_not_let_a_spare_take_moves_away(playing, store, clock):
    behind = spares(playing)
    clock.time -= 3_600_000
    play(playing, 5)
    assert state(restarted(store.values, clock, behind)) == state(playing)


def test_a_long_line_that_was_undone_needs_no_spare_of_its_own(playing, store, clock):
    on_disk = dict(store.values)
    undo(playing, 30)
    go_another_way(playing)
    texts = list(spares_of(playing, [playing.record.id])[0].values())
    assert lengths(restarted(on_disk, clock, texts)) == lengths(playing) == [220, 250]


def test_a_crash_on_a_first_visit_loses_nothing(playing, clock):
    assert restarted({}, clock, spares(playing)).game.board == playing.game.board


@pytest.mark.parametrize("kind", ["game", "page"])
@pytest.mark.parametrize("harm", [lambda text: text[:-40], lambda text: "junk"])
def test_a_damaged_game_comes_back_whole(playing, store, clock, kind, harm):
    play(playing, 20)
    damaged = {
        key: harm(text) if f":{kind}:{playing.record.id}" in key else text
        for key, text in store.values.items()
    }
    session = restarted(damaged, clock, spares(playing))
    assert state(session)[:4] == state(playing)[:4]


def test_where_the_quick_start_played_on_from_the_stale_board_both_lines_are_kept(playing, store, clock):
    on_disk, ways = dict(store.values), playing.game.board.legal_moves
    play(playing, 10)
    other = next(way for way in ways if way is not playing.game.history.turn(250).direction)
    opened(Tab(on_disk)).play(other.value, SINGLE, 200)
    assert lengths(restarted(on_disk, clock, spares(playing))) == [251, 260]


@pytest.mark.parametrize(("on_disk", "in_spare"), [(0, 8), (3, 8), (8, 3)])
def test_the_quick_starts_moves_outlast_a_crash_too(clock, on_disk, in_spare):
    tab, copies = Tab({}, "#seed=7&size=6x6"), []
    early = opened(tab)
    for way in SWIRL * 3:
        copies.append(dict(tab.values))
        early.play(way.value, SINGLE, 200)
    session = restarted(copies[on_disk], clock, list(copies[in_spare].values()))
    assert lengths(session) == [session.game.moves] == [8]


def test_a_game_that_was_put_away_does_not_come_back():
    device = Device()
    play(device.session, 5)
    old = spares(device.session)
    device.finish_games(7)
    before = lengths(device.session)
    assert lengths(restarted(device.store.values, device.clock, [*old, "junk"])) == before


def test_a_game_that_was_deleted_while_local_storage_was_full_stays_deleted():
    device = Device()
    play(device.session, 5)
    game_id, device.store.writes_left = device.session.record.id, 0
    device.set_deleted(game_id)
    session = restarted(device.store.values, device.clock, spares(device.session))
    assert session.record.id != game_id and session.saves.games.get(game_id).info.deleted


def test_a_journal_that_full_storage_kept_does_not_lead_back_to_its_game(playing, store, clock):
    opened(Tab(store.values)).play(playing.game.board.legal_moves[0].value, SINGLE, 200)
    store.writes_left = 0
    take_over(playing, "")
    playing.apply(NewGame())
    play(playing, 25)
    assert state(restarted(store.values, clock, spares(playing))) == state(playing)


def test_the_sample_opens(clock):
    texts = json.loads((Path(__file__).parents[2] / "samples/v3/spares.json").read_bytes())
    assert restarted({}, clock, list(texts.values())).game.moves == 20
