"""The course of training: rounds of self-play, with the fine weights rounded in three steps near the end."""

from __future__ import annotations

import numpy as np

from tools.training.learning import Model, practise
from tools.training.rounding import settle

SEED = 2048
ROUND_MOVES = 10_000_000
EARLY_ROUNDS = 55
"""By here play levels off at the 8192 tile, and training turns to the way past it."""
_EARLY, _LATE = (1.0, 0), (0.5, 6)
"""The learning rate and the drills for each game, before and after that."""
FREE_ROUNDS = 110
TOLERANCE = 6e9
"""Higher rounds more roughly and makes a smaller file."""
_STILL_LEARNING = {1: 300_000, 4: 30_000, 6: 0}
"""How many fine weights go on learning, from each of these rounds after the free ones."""
SETTLING_ROUNDS = 6


def train_round(
    model: Model, number: int, *, seed: int, free_rounds: int, tolerance: float, moves: int
) -> list[tuple[int, int]]:
    """Train round `number`, counted from 1. Gives each whole game's score and largest exponent."""
    if number - free_rounds in _STILL_LEARNING:
        settle(model, tolerance, _STILL_LEARNING[number - free_rounds])
    rate, drills = _EARLY if number <= EARLY_ROUNDS else _LATE
    # A generator for each round lets a resumed run draw the same tiles as an unbroken one.
    return practise(model, moves, rate, drills, np.random.default_rng([seed, number]))
