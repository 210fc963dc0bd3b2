"""An embed that names a game keeps to it, and still saves with the player's other games."""

import pytest

from game.app.library import Library
from game.app.play.commands import CatchUp, GoBack, NewGame
from game.app.play.session import Session
from game.rules.board import Size
from tests.helpers import Device, follow, play, reloaded, run, state


def embed(device, fragment):
    session = Session(device.store, device.clock, embedded=True)
    follow(session, fragment)
    return session


def test_two_embeds_and_a_tab_each_keep_their_game_and_an_embed_resumes_from_its_link():
    device = Device()
    play(device.session, 5)
    own = state(device.session)[:4]
    first, second = embed(device, "#embed&seed=7"), embed(device, "#embed&size=3x3")
    for session in (first, second, first):
        play(session, 4)
    for session in (device.session, first, second):
        session.apply(CatchUp())
    assert (first.game.seed, first.game.moves) == (7, 8)
    assert (second.record.size, second.game.moves) == (Size(3, 3), 4)
    assert state(device.session)[:4] == state(reloaded(device.store))[:4] == own
    follow(device.session, "#daily")
    device.session.apply(GoBack())
    assert state(device.session)[:4] == own
    assert embed(device, "#embed&seed=7").game.moves == 8 and device.lengths() == [4, 5, 8]


def test_an_embed_that_comes_first_leads_no_later_tab(store, clock):
    session = Session(store, clock, embedded=True)
    follow(session, "#embed&seed=7")
    play(session, 3)
    assert reloaded(store).mode.ordinary and reloaded(store).game.moves == 0


@pytest.mark.parametrize("sweeper", ["tab", "embed"])
def test_neither_side_sweeps_the_others_moves_away(sweeper):
    device = Device()
    play(device.session, 5)
    follow(device.session, "#board=1100")
    embedded = embed(device, "#embed&seed=7")
    for _ in range(8):
        play(embedded, 3)
        embedded.apply(NewGame())
    play(embedded, 2)
    run((device.library if sweeper == "tab" else Library(embedded, device.archive)).sweep())
    play(embedded, 2)
    assert embedded.game.moves == 4 and reloaded(device.store).record.size == Size(2, 2)
    assert device.lengths() == [*[3] * 8, 4, 5]
