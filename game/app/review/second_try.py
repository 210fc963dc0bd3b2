"""Try again: one move from a reviewed game, as an exercise. Its origin holds all that a reload needs."""

from __future__ import annotations

import re
from typing import NamedTuple

from game.app.play.commands import Practise
from game.rules import modes
from game.rules.board import Direction
from game.rules.modes import Mode
from game.rules.record import Record

_ORIGIN = re.compile(r"retry:(.+):([0-9]{1,9}):(up|down|left|right)")


class SecondTry(NamedTuple):
    game_id: str
    number: int
    """Of the move, counted from 1."""
    played: Direction

    @classmethod
    def of(cls, mode: Mode) -> SecondTry | None:
        found = _ORIGIN.fullmatch(mode.origin)
        return cls(found[1], int(found[2]), Direction(found[3])) if found else None


def begin(record: Record, number: int) -> Practise:
    history = record.game.history
    origin = f"retry:{record.info.id}:{number}:{history.turn(number - 1).direction.value}"
    return Practise(
        history.position(number - 1), mode=modes.exercise(origin, move_limit=1, allows_help=False)
    )
