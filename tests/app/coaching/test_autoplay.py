import asyncio
from dataclasses import replace

import pytest

from game import Direction
from game.app.coaching import autoplay
from game.app.play.commands import ChangeSettings, Move, TakeBackAutoplay
from game.app.play.events import Moved
from game.rules.board import Size
from game.rules.record import Outcome
from game.storage.settings import Pace
from tests.helpers import Device, follow, heard, play


@pytest.fixture
def device():
    device = Device()
    device.session.apply(ChangeSettings(replace(device.session.settings, autoplay=Pace.FASTEST)))
    return device


async def leftwards(board):
    return Direction.LEFT if Direction.LEFT in board.legal_moves else board.legal_moves[0]


def test_it_pauses_at_the_goal_and_one_take_back_leaves_the_win_to_the_player(device):
    session = device.session
    half = format(Size(2, 3).goal.bit_length() - 2, "x")
    follow(session, f"#size=2x3&board={half}{half}0000")
    start, events = session.game.board, heard(session)
    asyncio.run(autoplay.play(session, leftwards))
    assert (session.outcome, session.game.moves) == (Outcome.WON, 1)
    asyncio.run(autoplay.play(session, leftwards))
    assert session.record.over and session.record.autoplay_run == session.game.moves > 1
    session.apply(TakeBackAutoplay())
    assert (session.game.board, session.record.info.undos) == (start, 1)
    session.apply(Move(Direction.LEFT))
    celebrated = [event.celebrate for event in events if isinstance(event, Moved)]
    assert celebrated[-1] and not any(celebrated[:-1])


def test_it_makes_no_move_in_a_strict_game(device):
    follow(device.session, "#strict")
    asyncio.run(autoplay.play(device.session, leftwards))
    assert device.session.game.moves == 0


def test_it_stops_when_another_tab_moves_while_it_thinks(device):
    other = device.tab().session

    async def slowly(board):
        play(other, 1)
        return await leftwards(board)

    asyncio.run(autoplay.play(device.session, slowly))
    assert device.session.game.moves == 1 and not device.session.record.info.autoplayed
