"""Rounds a table until its file is small enough, and writes the format that game.coach.weights reads."""

from __future__ import annotations

import zlib

import numpy as np

from game.coach.plans import Plan
from game.coach.weights import MAGIC, TABLE_PAGE, TABLE_VERSION
from tools.training.tables.model import Floats, Table

_FROZEN = np.inf
"""A learning rate is divided by its weight's use, so this stops it."""
_LEAST_STEP_BITS = (0, 3, 6, 8, 9, 10, 11)
_DROPPING_GAIN = 4
"""Leaving a weight out saves several times the bits that halving its precision does."""


def table_file(plan: Plan, weights: Floats, curves: Floats) -> bytes:
    steps = np.rint(weights / plan.unit).clip(-(2**15), 2**15 - 1).astype("<i2")
    halves = steps.view(np.uint8).reshape(-1, 2)
    packer = zlib.compressobj(9, strategy=zlib.Z_RLE)
    parts = [MAGIC, bytes([TABLE_VERSION]), packer.compress(curves.astype("<f4").tobytes())]
    for first in range(0, len(halves), TABLE_PAGE):
        parts.append(packer.compress(halves[first : first + TABLE_PAGE].T.tobytes()))
    return b"".join([*parts, packer.flush()])


def rounded(plan: Plan, table: Table, tolerance: float) -> Floats:
    """The weights, each so rough that its squared error times its use is just within the tolerance."""
    weights = np.zeros_like(table.weights)
    used = np.flatnonzero(table.weights)
    exact, allowed = table.weights[used] / plan.unit, tolerance / table.errors[used, 1]
    steps = np.rint(exact)
    for bits in _LEAST_STEP_BITS:
        # A step's mean squared error is a twelfth of its square.
        steps = np.where(4**bits / 12 <= allowed, np.rint(exact / 2**bits) * 2**bits, steps)
    weights[used] = np.where(exact**2 <= _DROPPING_GAIN * allowed, 0, steps) * plan.unit
    return weights


def least_tolerance(plan: Plan, table: Table, limit: int) -> float:
    """Nearly the least that brings the file within this many bytes."""
    low, high = -10.0, 40.0
    for _ in range(9):
        middle = (low + high) / 2
        fits = len(table_file(plan, rounded(plan, table, 2**middle), np.zeros(0, np.float32))) <= limit
        low, high = (low, middle) if fits else (middle, high)
    return float(2**high)


def freeze(plan: Plan, table: Table, tolerance: float, keep_learning: int) -> None:
    """Round and freeze all but the `keep_learning` busiest weights, which then make up for the rest."""
    use = table.errors[:, 1]
    free = np.flatnonzero(use != _FROZEN)
    chosen = free[np.argsort(-use[free], kind="stable")[keep_learning:]]
    table.weights[chosen] = rounded(plan, table, tolerance)[chosen]
    use[chosen] = _FROZEN
