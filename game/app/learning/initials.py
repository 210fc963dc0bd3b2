"""Moves as the books of lessons and puzzles write them: "lld" is left, left, down."""

from collections.abc import Iterable

from game.rules.board import Direction

_BY_INITIAL = {direction.value[0]: direction for direction in Direction}


def spelled(initials: str) -> tuple[Direction, ...]:
    return tuple(_BY_INITIAL[initial] for initial in initials)


def initials_of(moves: Iterable[Direction]) -> str:
    return "".join(direction.value[0] for direction in moves)
