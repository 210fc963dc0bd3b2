"""How each table is made: rounds of learning, then rounding to its size, then counting its chances."""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from game.coach.plans import PAST_2048, Plan, symmetries
from game.rules.board import Size
from tools.training.tables import calibration, exact, late_game, packing
from tools.training.tables.fitting import fit
from tools.training.tables.model import Table, untrained
from tools.training.tables.self_play import self_play
from tools.training.tables.small_board import frame_of
from tools.training.tables.teaching import Course, teach

SEED = 2048
ROUND_MOVES = 10_000_000
_SAMPLES = 8_000_000
_HIGH_START = 12_000
"""What 3x4 thinks of every board at first, so that it tries new ones. From 40,000 it stalls a third lower."""
_STILL_LEARNING = (200_000, 40_000)
"""How many weights go on learning, for one round each, while the rest are rounded."""

LEARNING = Course(most_hints=0.4, most_slips=0.06)
COUNTING = Course(most_hints=0.1, most_slips=0.06)
"""Chances are counted among pupils that take fewer hints than those that the table learns from."""
CORNER_BUILDERS = Course(most_hints=0.5, most_slips=0.04)
SEASONED = Course(most_hints=0.3, most_slips=0.04, tidy_share=0.3, wary=(2, 2))
LATE_COUNTING = SEASONED._replace(wary=(1, 2))
"""Those who have made 4096 get out of more tight spots than those who have not."""
_CORNER_ROUNDS = 10
"""The table past 2048 learns from corner builders first, which is quick, and then from seasoned pupils."""


class Recipe(NamedTuple):
    rounds: tuple[tuple[float, int], ...]
    """Each learning rate with its number of rounds. With none, the table is the exact solution."""
    most_bytes: int
    fitting_rounds: int = 0
    """How many of them fit the exact values. Self-play follows, since a table that is only close to those
    values walks into its own errors: on 3x3 it scored under half of what exact play does."""


RECIPES = {
    "to-2048.bin": Recipe(((1.0, 20), (0.5, 20), (0.25, 15), (0.1, 10)), 620_000),
    "past-2048.bin": Recipe(((1.0, 10), (0.5, 2), (0.25, 1)), 500_000),
    "2x2.bin": Recipe((), 10_000),
    "2x3.bin": Recipe((), 400_000),
    "2x4.bin": Recipe(((1.0, 2), (0.5, 3), (0.25, 1)), 500_000, fitting_rounds=3),
    "3x3.bin": Recipe(((1.0, 4), (0.5, 4), (0.25, 2)), 1_700_000, fitting_rounds=5),
    "3x4.bin": Recipe(((1.0, 45), (0.5, 15), (0.25, 5)), 1_850_000),
}


def generator(number: int) -> np.random.Generator:
    """One for each round, so that a resumed run draws the same tiles as an unbroken one."""
    return np.random.default_rng([SEED, number])


def first_table(plan: Plan) -> Table:
    table = untrained(plan)
    if plan.size == Size(3, 4):
        coarse = [shape for shape in plan.shapes if len(shape) < 6]
        count = sum(plan.radix ** len(shape) for shape in coarse)
        table.weights[-count:] = _HIGH_START / (len(coarse) * len(symmetries(plan.size)))
    elif not RECIPES[plan.file_name].rounds:
        # One shape covers the whole board, and each of its symmetries holds an equal part.
        boards = product(range(plan.radix), repeat=plan.size.area)
        values = [
            exact.exact_value(_solver(plan.size), plan.size, b) if 0 in b and any(b) else 0 for b in boards
        ]
        table.weights[:] = np.array(values) / len(symmetries(plan.size))
    return table


def train_round(plan: Plan, table: Table, number: int, rate: float) -> float:
    """Learn from round `number`, counted from 1. Gives its share of wins, mean error or mean score."""
    chance, fitting = generator(number), RECIPES[plan.file_name].fitting_rounds
    if plan is PAST_2048:
        if number == _CORNER_ROUNDS + 1:
            _learn_afresh(table)
        course = SEASONED if number > _CORNER_ROUNDS else CORNER_BUILDERS
        return late_game.teach(table, course, ROUND_MOVES, rate, chance)
    if plan.taught:
        return teach(table, LEARNING, ROUND_MOVES, rate, chance)
    if number <= fitting:
        return fit(table, _solver(plan.size), ROUND_MOVES, rate, chance)
    if fitting and number == fitting + 1:
        _learn_afresh(table)
    return self_play(table, frame_of(plan.size), ROUND_MOVES, rate, chance)


def _learn_afresh(table: Table) -> None:
    """The target has changed, so every weight learns at the full rate again."""
    table.errors[:] = table.errors[:, 1:] / 100


def finished_file(plan: Plan, table: Table) -> bytes:
    """Rounds the learned table, which changes it, and counts its chances."""
    recipe = RECIPES[plan.file_name]
    if recipe.rounds:
        tolerance = packing.least_tolerance(plan, table, recipe.most_bytes)
        for number, count in enumerate(_STILL_LEARNING, 1000):
            packing.freeze(plan, table, tolerance, count)
            train_round(plan, table, number, recipe.rounds[-1][0])
        packing.freeze(plan, table, tolerance, 0)
    return packing.table_file(plan, table.weights, calibration.curves(plan, _samples(plan, table)))


def _samples(plan: Plan, table: Table) -> calibration.Samples:
    chance = generator(2000)
    if plan is PAST_2048:
        return calibration.late_samples(table, LATE_COUNTING, _SAMPLES // 2, chance)
    if plan.taught:
        return calibration.pupils_samples(table, COUNTING, _SAMPLES, chance)
    goal = plan.size.goal.bit_length() - 1
    return calibration.own_samples(table, frame_of(plan.size), goal, _SAMPLES // 4, chance)


_solver = cache(exact.solver_for)
