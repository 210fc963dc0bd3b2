"""Rounds the fine weights to one byte each, and drops those that matter least, so that the file is small."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from game.coach.layout import UNIT
from tools.training.learning import FINE_WEIGHTS, Floats, Model

_STEPS = np.arange(-128, 128)
LEVELS = (UNIT * np.rint(250 * np.sinh(_STEPS / 22) / UNIT)).astype(np.float32)
"""The values that a fine weight can take: close together near zero, where most of them lie."""
_UNUSED = 1
_FROZEN = np.inf
"""A learning rate is divided by its weight's use, so this stops it."""
_STRIDES = (2, 4, 8, 16, 32)
_DROPPING_GAIN = 4
"""Leaving a weight out saves several times the bits that halving its precision does."""


def nearest_codes(weights: Floats, stride: int = 1) -> NDArray[np.intp]:
    """The place in LEVELS of each weight's nearest level, using only every `stride`th."""
    levels = LEVELS[::stride]
    return stride * np.searchsorted((levels[1:] + levels[:-1]) / 2, weights)


def settle(model: Model, tolerance: float, keep_learning: int) -> None:
    """Round and freeze the fine weights, but for the `keep_learning` busiest, which make up for the rest.

    A weight's summed error measures how much it is used. The less that is, the rougher its rounding,
    down to zero: each takes the roughest whose squared error times its use is within the tolerance.
    """
    weights, use = model.weights[:FINE_WEIGHTS], model.errors[:FINE_WEIGHTS, 1]
    weights[use < _UNUSED], use[use < _UNUSED] = 0, _FROZEN
    free = np.flatnonzero(use != _FROZEN)
    chosen = free[np.argsort(-use[free], kind="stable")[keep_learning:]]
    exact, allowed = weights[chosen], tolerance / use[chosen]
    rounded = LEVELS[nearest_codes(exact)]
    for stride in _STRIDES:
        rough = LEVELS[nearest_codes(exact, stride)]
        rounded = np.where((rough - exact) ** 2 <= allowed, rough, rounded)
    weights[chosen] = np.where(exact**2 <= _DROPPING_GAIN * allowed, 0, rounded)
    use[chosen] = _FROZEN
