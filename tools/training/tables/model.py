"""A plan's weights while they are learned, and the compiled steps that every way of learning shares."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.coach.plans import Plan, readings
from tools.training.bitboard import lean

Floats = NDArray[np.float32]
Indexes = NDArray[np.uint32]
Boards = NDArray[np.int64]
LONGEST_GAME = 8192


class Table(NamedTuple):
    weights: Floats
    errors: Floats
    """Each weight's summed error and summed absolute error. Their ratio is its learning rate."""
    shares: Indexes
    """What each byte of a board, which is two cells, adds to the index of each weight that it reads."""
    found: Indexes


def untrained(plan: Plan) -> Table:
    found = readings(plan, plan.size)
    by_cell = np.zeros((16, 16, len(found)), np.uint32)
    powers = np.minimum(np.arange(16), plan.radix - 1)
    for feature, (start, steps) in enumerate(found):
        for cell, step in steps.items():
            row, column = divmod(cell, plan.size.columns)
            by_cell[4 * row + column, :, feature] = step * powers
        by_cell[0, :, feature] += start
    by_byte = (by_cell[1::2, :, None] + by_cell[::2, None, :]).reshape(8 * 256, len(found))
    errors = np.full((plan.weight_count, 2), plan.unit / 1000, np.float32)
    return Table(np.zeros(plan.weight_count, np.float32), errors, by_byte, np.empty(len(found), np.uint32))


@lean
def _row(board: int, byte: int) -> int:
    return 256 * byte + (board >> 8 * byte & 255)


@lean
def value(table: Table, board: int) -> float:
    """What the table makes of a board that a slide has left. Leaves the indexes that it read in `found`."""
    weights, _, shares, found = table
    # Spelled out, so that the compiler adds many indexes at once.
    a, b, c, d = _row(board, 0), _row(board, 1), _row(board, 2), _row(board, 3)
    e, f, g, h = _row(board, 4), _row(board, 5), _row(board, 6), _row(board, 7)
    for at in range(len(found)):
        upper = shares[a, at] + shares[b, at] + shares[c, at] + shares[d, at]
        found[at] = upper + shares[e, at] + shares[f, at] + shares[g, at] + shares[h, at]
    total = np.float32(0)
    for feature in range(len(found)):
        total += weights[found[feature]]
    return float(total)


@lean
def nudge(table: Table, board: int, target: float, rate: float) -> float:
    """Pull the board's value towards the target, each weight at its own rate. Gives the value before."""
    weights, errors, _, found = table
    before = value(table, board)
    error = np.float32(target - before)
    step = error * np.float32(rate / len(found))
    for feature in range(len(found)):
        index = found[feature]
        summed, absolute = errors[index, 0], errors[index, 1]
        weights[index] += step * abs(summed) / absolute
        errors[index, 0], errors[index, 1] = summed + error, absolute + abs(error)
    return before


@lean
def learn_game(table: Table, trail: Boards, rewards: Floats, moves: int, ending: float, rate: float) -> None:
    """Walk a game backwards, pulling each slide's value towards what followed it: TD(0.5)."""
    target = ending
    for move in range(moves - 1, -1, -1):
        estimate = nudge(table, trail[move], target, rate)
        target = rewards[move] + (target + estimate) / 2
