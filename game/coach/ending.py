"""How a lost game ended: its last healthy board, and the move where it turned."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from game.coach.assessment import Assessment

LONGEST_ENDING = 300
"""An ending is the moves since the largest tile was made, but no more than this."""
_HEALTHY = 0.9
"""A healthy board promises this share of the most that any in the ending did."""
_TELLING = 0.5
"""The turning point is the first error to cost this share of the costliest."""


class Ending(NamedTuple):
    last_healthy: int
    """How many moves had been made at that board."""
    turning_point: int | None
    """The number of a move from there on. None if the tiles alone were to blame."""


def ending_of(moves: Mapping[int, Assessment]) -> Ending:
    """From the moves of an ending, by their numbers."""
    peak = max(move.best_worth for move in moves.values())
    healthy = max(number for number, move in moves.items() if move.best_worth >= _HEALTHY * peak)
    costs = {
        number: move.best_worth - move.worth
        for number, move in moves.items()
        if number >= healthy and move.verdict.grade.faulty
    }
    most = max(costs.values(), default=0.0)
    telling = [number for number, cost in costs.items() if cost >= _TELLING * most]
    return Ending(healthy - 1, min(telling, default=None))
