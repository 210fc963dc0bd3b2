"""Try again: one move from a reviewed game, as an exercise. Its origin holds all that a reload needs."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple

from game.app.play.commands import Practise
from game.core import modes
from game.core.modes import Mode
from game.rules.board import Direction
from game.rules.record import Record


class SecondTry(NamedTuple):
    game_id: str
    number: int
    """Of the move, counted from 1."""
    played: Direction

    @classmethod
    def of(cls, mode: Mode) -> SecondTry | None:
        match mode.origin.kind, mode.origin.details:
            case "retry", [game_id, number, way] if game_id and re.fullmatch("[0-9]{1,9}", number):
                with suppress(ValueError):  # not a direction
                    return cls(game_id, int(number), Direction(way))
        return None


def begin(record: Record, number: int) -> Practise:
    history = record.game.history
    played = history.turn(number - 1).direction.value
    mode = modes.exercise("retry", record.id, number, played, move_limit=1, allows_help=False)
    return Practise(history.position(number - 1), mode=mode)
