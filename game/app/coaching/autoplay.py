"""The coach plays the game on the screen."""

import asyncio
from collections.abc import Awaitable, Callable
from time import perf_counter

from game.app.coaching.when_to_help import can_help
from game.app.play.commands import CatchUp, Move
from game.app.play.session import Session
from game.rules.board import Board, Direction
from game.rules.record import Outcome
from game.storage.settings import Pace

_MOVE_SECONDS = {Pace.SLOW: 0.8, Pace.STEADY: 0.25, Pace.FAST: 0.08, Pace.FASTEST: 0.004}


async def play(session: Session, choose: Callable[[Board], Awaitable[Direction | None]]) -> None:
    """Play until the goal is made, the game ends, or someone else changes it. Cancel the task to stop."""
    game_id, board = session.record.info.id, session.game.board
    while can_help(session):
        began = perf_counter()
        direction = await choose(board)
        session.apply(CatchUp())
        if direction is None or (session.record.info.id, session.game.board) != (game_id, board):
            return
        session.apply(Move(direction, by_coach=True))
        if session.outcome is not Outcome.PLAYING:
            return
        board = session.game.board
        await asyncio.sleep(max(began + _MOVE_SECONDS[session.settings.autoplay] - perf_counter(), 0))
