"""Finds the chance that each value stands for, by counting how games went on from it."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from game.coach.plans import BANDS, KNOTS, Plan, band
from game.coach.stretches import stretch_end
from game.core.sliding import WINNING_POWER
from tools.training.bitboard import compiled, mass, top_power
from tools.training.tables import late_game
from tools.training.tables.model import LONGEST_GAME, Floats, Table, value
from tools.training.tables.self_play import play_on
from tools.training.tables.small_board import Frame, dealt_within
from tools.training.tables.teaching import Course, play

Samples = NDArray[np.float64]
"""A row for each board met: the sum of its tiles, its value, and whether the chance came true."""
_SHARES = (0.004, 0.012, 0.03, 0.07, 0.14, 0.26, 0.44, 0.64, 0.82, 0.93, 0.985)
"""Where a band's boards, in order of value, are cut into knots. Bad boards are rare, and matter most."""
_FEWEST_SAMPLES = 2000
_TAKEN_OVER = 0.7
_LONGEST_STRETCH = stretch_end(0) // 2
"""In moves."""
_stretch_end = compiled(stretch_end)


@compiled
def _record(table: Table, trail: NDArray[np.int64], goal: int, samples: Samples, filled: int) -> int:
    won = top_power(trail[-1]) >= goal
    for after in trail:
        if filled < len(samples) and top_power(after) < goal:
            sample = samples[filled]
            sample[0], sample[1], sample[2] = mass(after), value(table, after), won
            filled += 1
    return filled


@compiled
def pupils_samples(table: Table, course: Course, count: int, chance: np.random.Generator) -> Samples:
    trail, samples, filled = np.empty(LONGEST_GAME, np.int64), np.empty((count, 3)), 0
    while filled < count:
        length = play(table, course, trail, chance)
        filled = _record(table, trail[:length], WINNING_POWER, samples, filled)
    return samples


@compiled
def late_samples(table: Table, course: Course, count: int, chance: np.random.Generator) -> Samples:
    trail, samples, filled = np.empty(late_game.LONGEST_LESSON, np.int64), np.empty((count, 3)), 0
    while filled < count:
        length = late_game.play(table, course, trail, chance)
        reached = mass(trail[length - 1])
        # Later boards are left out, lost or not: the game may be broken off before their stretch ends.
        for after in trail[: min(length, len(trail) - _LONGEST_STRETCH - 1, count - filled)]:
            sample = samples[filled]
            sample[0], sample[1] = mass(after), value(table, late_game.as_read(after))
            sample[2] = reached >= _stretch_end(mass(after))
            filled += 1
    return samples


@compiled
def own_samples(table: Table, frame: Frame, goal: int, count: int, chance: np.random.Generator) -> Samples:
    """From the table's own games, some of which it takes over from careless play."""
    trail, rewards = np.empty(LONGEST_GAME, np.int64), np.empty(LONGEST_GAME, np.float32)
    samples, filled = np.empty((count, 3)), 0
    while filled < count:
        start = dealt_within(frame, 0, chance)
        if chance.random() < _TAKEN_OVER:
            length = play_on(table, frame, start, 0.5 * chance.random() ** 2, trail, rewards, chance)
            start = trail[int((1 - chance.random() ** 3) * (length - 1))]
        length = play_on(table, frame, start, 0.0, trail, rewards, chance)
        filled = _record(table, trail[:length], goal, samples, filled)
    return samples


def curves(plan: Plan, samples: Samples) -> Floats:
    """For each band, the knots' values and their chances. A band with few samples borrows the nearest."""
    masses, places = np.unique(samples[:, 0].astype(int), return_inverse=True)
    bands = np.array([band(plan, int(total)) for total in masses])[places]
    filled = np.flatnonzero(np.bincount(bands) >= _FEWEST_SAMPLES)
    knots = {number: _knots(samples[bands == number]) for number in filled}
    return np.array([knots[filled[np.abs(filled - number).argmin()]] for number in range(BANDS)], np.float32)


def _knots(samples: Samples) -> NDArray[np.float64]:
    ranked = samples[np.argsort(samples[:, 1], kind="stable")]
    groups = np.split(ranked, [int(share * len(ranked)) for share in _SHARES])
    assert len(groups) == KNOTS
    values = np.array([group[:, 1].mean() for group in groups]).clip(1e-6)
    chances = np.array([group[:, 2].mean() for group in groups])
    # Halfway between the rising curve above the counts and the one below them.
    rising = (np.maximum.accumulate(chances) + np.minimum.accumulate(chances[::-1])[::-1]) / 2
    return np.array([np.maximum.accumulate(values), rising])
