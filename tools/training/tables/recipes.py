"""How each table is made: rounds of learning, then rounding to its size, then counting its chances."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from game.coach.plans import TO_2048, TO_8192, Plan, symmetries
from game.rules.board import Size
from tools.training.bitboard import promoted, top_power
from tools.training.tables import calibration, exact, packing
from tools.training.tables.fitting import fit
from tools.training.tables.model import LONGEST_GAME, Table, untrained
from tools.training.tables.self_play import self_play
from tools.training.tables.small_board import frame_of
from tools.training.tables.teaching import Course, play, teach

SEED = 2048
ROUND_MOVES = 10_000_000
_SAMPLES = 8_000_000
_HIGH_START = 40_000
"""What 3x4 thinks of every board at first. A high start makes it try what it has not yet seen."""
_STILL_LEARNING = (200_000, 40_000)
"""How many weights go on learning, for one round each, while the rest are rounded."""

BEGINNERS = Course(np.array([1 << 4 * cell for cell in range(16)]), 11, 0.0, 0.4, most_slips=0.06)
_HINTS_WHEN_COUNTING = {TO_2048: (0.0, 0.16), TO_8192: (0.1, 0.4)}
"""Chances are counted among pupils that take fewer hints than those that the table learns from."""

Round = Callable[[Table, float, np.random.Generator], float]
"""Learns from one round of moves at a rate, and gives a figure of how well it goes."""


class Recipe(NamedTuple):
    rounds: tuple[tuple[float, int], ...]
    """Each learning rate with its number of rounds. With none, the table is the exact solution."""
    most_bytes: int


RECIPES = {
    "to-2048.bin": Recipe(((1.0, 20), (0.5, 20), (0.25, 15), (0.1, 10)), 620_000),
    "to-8192.bin": Recipe(((0.5, 6), (0.25, 4), (0.1, 2)), 620_000),
    "2x2.bin": Recipe((), 10_000),
    "2x3.bin": Recipe((), 400_000),
    "2x4.bin": Recipe(((1.0, 2), (0.5, 1)), 500_000),
    "3x3.bin": Recipe(((1.0, 4), (0.5, 1)), 1_700_000),
    "3x4.bin": Recipe(((1.0, 40), (0.5, 20)), 1_850_000),
}


def generator(number: int) -> np.random.Generator:
    """One for each round, so that a resumed run draws the same tiles as an unbroken one."""
    return np.random.default_rng([SEED, number])


def first_table(plan: Plan, beginners: Table | None) -> Table:
    """The table before any round. The one for 8192 starts from the learned one for 2048."""
    table = untrained(plan)
    if plan is TO_8192 and beginners:
        # Each larger tile starts out as a 1024.
        known = np.minimum(np.arange(plan.radix), TO_2048.radix - 1)
        shapes = beginners.weights.reshape(len(plan.shapes), *[TO_2048.radix] * 5)
        table.weights[:] = np.concatenate([shape[np.ix_(*[known] * 5)].ravel() for shape in shapes]) / 2
    elif plan.size == Size(3, 4):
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


def course_for(plan: Plan, beginners: Table | None) -> Course:
    """Games for 4096 start where pupils made 2048, and those for 8192 there too, with that tile doubled."""
    if plan is not TO_8192 or beginners is None:
        return BEGINNERS
    chance, trail = generator(0), np.empty(LONGEST_GAME, np.int64)
    ends = [int(trail[play(beginners, BEGINNERS, trail, chance)[0] - 1]) for _ in range(8000)]
    wins = [board for board in ends if top_power(board) == 11]
    return Course(np.array(wins + [promoted(board, 11) for board in wins]), 12, 0.15, 0.7, most_slips=0.03)


def round_for(plan: Plan, course: Course) -> Round:
    if plan.taught:
        return lambda table, rate, chance: teach(table, course, ROUND_MOVES, rate, chance)
    if plan.size.area > 9:
        return lambda table, rate, chance: self_play(table, frame_of(plan.size), ROUND_MOVES, rate, chance)
    return lambda table, rate, chance: fit(table, _solver(plan.size), ROUND_MOVES, rate, chance)


def finished_file(plan: Plan, table: Table, course: Course) -> bytes:
    """Rounds the learned table, which changes it, and counts its chances."""
    recipe = RECIPES[plan.file_name]
    if recipe.rounds:
        tolerance = packing.least_tolerance(plan, table, recipe.most_bytes)
        for number, count in enumerate(_STILL_LEARNING, 1000):
            packing.freeze(plan, table, tolerance, count)
            round_for(plan, course)(table, recipe.rounds[-1][0], generator(number))
        packing.freeze(plan, table, tolerance, 0)
    return packing.table_file(plan, table.weights, calibration.curves(plan, _samples(plan, table, course)))


def _samples(plan: Plan, table: Table, course: Course) -> calibration.Samples:
    chance = generator(2000)
    if plan.taught:
        fewest, most = _HINTS_WHEN_COUNTING[plan]
        course = course._replace(fewest_hints=fewest, most_hints=most)
        return calibration.pupils_samples(table, course, _SAMPLES, chance)
    goal = plan.goals[0].bit_length() - 1
    return calibration.own_samples(table, frame_of(plan.size), goal, _SAMPLES // 20, chance)


_solver = cache(exact.solver_for)
