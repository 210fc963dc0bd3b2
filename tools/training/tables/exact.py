"""Solves boards of up to nine cells: the mean points to come under perfect play, from any board."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.rules.board import Cells, Size
from tools.training.bitboard import lean
from tools.training.tables.small_board import Frame, canonical, embedded, frame_of, slid_within

_SLOT_BITS = {4: 12, 6: 19, 8: 24, 9: 26}
"""By the number of cells: room for every board that a slide can leave. 3x3 takes 0.8 GB and a minute."""
_SCATTER = 0x2545F4914F6CDD1D


class Solver(NamedTuple):
    """A hash table of the boards solved so far."""

    frame: Frame
    boards: NDArray[np.int64]
    values: NDArray[np.float32]


def solver_for(size: Size) -> Solver:
    slots = 1 << _SLOT_BITS[size.area]
    return Solver(frame_of(size), np.zeros(slots, np.int64), np.zeros(slots, np.float32))


@lean
def _slot(boards: NDArray[np.int64], board: int) -> int:
    last = len(boards) - 1
    slot = board * _SCATTER >> 36 & last
    while boards[slot] != 0 and boards[slot] != board:
        slot = slot + 1 & last
    return slot


@lean
def solved(solver: Solver, after: int) -> float:
    """The points to come once a slide has left this board, which holds at least one tile."""
    frame, boards, values = solver
    after = canonical(frame, after)
    slot = _slot(boards, after)
    if boards[slot] == after:
        return np.float64(values[slot])
    total, landings = 0.0, 0
    for shift in range(0, 48, 4):
        if frame.mask >> shift & 1 and not after >> shift & 15:
            landings += 1
            for power in (1, 2):
                board, best = after | power << shift, 0.0
                for direction in range(4):
                    following, points = slid_within(frame, board, direction)
                    if following != board:
                        best = max(best, points + solved(solver, following))
                total += best * (0.9 if power == 1 else 0.1)
    # Solving the boards that follow may have filled the slot.
    slot = _slot(boards, after)
    boards[slot], values[slot] = after, total / max(landings, 1)
    return np.float64(values[slot])


def exact_value(solver: Solver, size: Size, after: Cells) -> float:
    return float(solved(solver, embedded(size, after)))


def mean_score(solver: Solver, size: Size) -> float:
    """What perfect play scores in a whole game, on average. The second tile is like any later one."""
    firsts = [
        (chance, tuple(power * (cell == place) for cell in range(size.area)))
        for place in range(size.area)
        for power, chance in ((1, 0.9), (2, 0.1))
    ]
    return sum(chance * exact_value(solver, size, cells) for chance, cells in firsts) / size.area
