"""Finds a day's puzzle: the first lifelike board that is fair, and as hard as its weekday asks."""

from __future__ import annotations

from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from game.app.learning.puzzle_book import FIRST_DAY, Puzzle, seed_of
from game.rules.board import DIRECTIONS, STANDARD, Board
from tools.puzzles.players import (
    AT_RANDOM,
    CAREFUL,
    HASTY,
    Deal,
    attempt,
    deal,
    lifelike_boards,
    share_solved,
)
from tools.training.bitboard import packed


class Level(NamedTuple):
    goal: int
    limit: int
    hasty_solves: tuple[float, float]
    """The least and the greatest share of tries in which a hasty player solves it."""


WEEK = (
    Level(256, 18, (0.2, 0.8)),
    Level(256, 20, (0.1, 0.35)),
    Level(512, 22, (0.06, 0.22)),
    Level(512, 24, (0.03, 0.13)),
    Level(1024, 26, (0.015, 0.07)),
    Level(1024, 28, (0.0, 0.035)),
    Level(2048, 30, (0.0, 0.01)),
)
SPARE_MOVES = range(3, 8)
"""From par to the limit."""
MOST_EMPTY = 3
MOST_AT_RANDOM = 0.03
"""Far enough below 5% to allow for the luck of the sample."""
# A few tries turn most boards down cheaply.
_RANDOM_TRIES = (50, 2000)
_HASTY_TRIES = (10, 100)
_SLIPS = 0.1
_BOARDS_FROM_A_GAME = 12
_OTHER_DEALS = [deal(seed) for seed in range(12)]
_MOST_OTHER_DEALS_FAILED = 2


def puzzle_numbered(number: int) -> Puzzle:
    """It depends on nothing but the number, counted from 0."""
    level = WEEK[(date.fromisoformat(FIRST_DAY) + timedelta(number)).weekday()]
    seed, limit = seed_of(number), level.limit
    tiles, chance = deal(seed), np.random.default_rng(seed)
    while True:
        boards = lifelike_boards(level.goal, MOST_EMPTY, chance)
        for index in chance.permutation(len(boards))[:_BOARDS_FROM_A_GAME]:
            board = boards[index]
            if not _solved_as_often(board, tiles, limit, HASTY, level.hasty_solves, _HASTY_TRIES, chance):
                continue
            solution = attempt(board, tiles, limit, CAREFUL, 0.0, chance)
            if (
                limit - len(solution) in SPARE_MOVES
                and _solved_as_often(
                    board, tiles, limit, AT_RANDOM, (0, MOST_AT_RANDOM), _RANDOM_TRIES, chance
                )
                and _needs_no_luck(board, limit, chance)
            ):
                cells = tuple(board >> 4 * cell & 15 for cell in range(STANDARD.area))
                return Puzzle(Board(STANDARD, cells), seed, limit, tuple(DIRECTIONS[way] for way in solution))


def _solved_as_often(
    board: int,
    tiles: Deal,
    limit: int,
    player: int,
    shares: tuple[float, float],
    rounds: tuple[int, ...],
    chance: np.random.Generator,
) -> bool:
    """Whether the player's share of solved tries is between these, to within one try, in every round."""
    least, most = shares
    return all(
        least - 1 / tries
        < share_solved(board, tiles, limit, player, _SLIPS, chance, tries)
        < most + 1 / tries
        for tries in rounds
    )


def share_of_deals_solved(puzzle: Puzzle, seeds: range) -> float:
    """How the careful player does with other tiles than the day's."""
    board, chance = packed(puzzle.board.cells), np.random.default_rng(0)
    solved = [bool(attempt(board, deal(seed), puzzle.limit, CAREFUL, 0.0, chance)) for seed in seeds]
    return sum(solved) / len(solved)


def _needs_no_luck(board: int, limit: int, chance: np.random.Generator) -> bool:
    """Among many boards, some are solved by a fluke of the day's tiles. Those fail with other tiles."""
    failed = 0
    for tiles in _OTHER_DEALS:
        failed += not attempt(board, tiles, limit, CAREFUL, 0.0, chance)
        if failed > _MOST_OTHER_DEALS_FAILED:
            return False
    return True
