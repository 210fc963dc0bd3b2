"""Compiled players that try a puzzle. A move is chosen from the board alone: no player sees the deal.

All sums are of whole numbers, so every machine chooses the same moves.
"""

from __future__ import annotations

from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from game.core.tiles import new_tile
from game.rules.board import STANDARD, Cells
from tools.training.bitboard import compiled, mass, slid, top_power, transposed, with_new_tile

Deal = NDArray[np.int64]
"""For each turn and each count of empty cells: which of them gets the new tile, and its exponent."""

AT_RANDOM, HASTY, CASUAL, CAREFUL = 0, 1, 2, 3
"""How many moves a player looks ahead."""
LONGEST = 40
_STUCK = -1
_WON = 10**9
_LOST = -(10**6)
_SLIPS_TIMES_GOAL = 64
"""Boards come from a player for whom the goal is hard: the lower it is, the more often they slip."""


def deal(seed: int) -> Deal:
    """The tiles that the game itself deals from this seed."""
    counts = range(STANDARD.area + 1)
    return np.array(
        [[new_tile((0,) * max(empty, 1), seed, turn) for empty in counts] for turn in range(LONGEST)]
    )


def _line_worth(line: Cells) -> int:
    """A line is good when it has room, pairs and few tiles, and runs one way."""
    tiles = [power for power in line if power]
    pairs = sum(first == second for first, second in pairwise(tiles))
    steps = [second**3 - first**3 for first, second in pairwise(line)]
    disorder = min(sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0))
    return 30 * line.count(0) + 40 * pairs - 4 * sum(power**2 for power in tiles) - disorder


# A line is worth the same from either end, so the order of its four cells in the index is no matter.
_LINE_WORTH = np.array([_line_worth(line) for line in product(range(16), repeat=4)], np.int32)


@compiled
def _worth(board: int) -> int:
    columns, total = transposed(board), 0
    for shift in range(0, 64, 16):
        total += int(_LINE_WORTH[board >> shift & 0xFFFF]) + int(_LINE_WORTH[columns >> shift & 0xFFFF])
    return total


@compiled
def _prospect(after: int, points: int, goal: int, depth: int) -> int:
    """What a slide leads to, on average over the tiles that could follow. An earlier win is worth more."""
    if points >= goal and 1 << top_power(after) >= goal:
        return _WON * depth
    if depth == 1:
        return _worth(after)
    total = weights = 0
    for cell in range(16):
        if after >> 4 * cell & 15:
            continue
        for power, weight in ((1, 9), (2, 1)):
            board, best = after | power << 4 * cell, _LOST
            for direction in range(4):
                following, gained = slid(board, direction)
                if following != board:
                    best = max(best, _prospect(following, gained, goal, depth - 1))
            total += weight * best
            weights += weight
    return total // weights


@compiled
def _choice(board: int, goal: int, depth: int, slips: float, chance: np.random.Generator) -> int:
    """The player's direction. On a slip it is their second choice."""
    first = second = _STUCK
    most = next_most = 2 * _LOST
    for direction in range(4):
        after, points = slid(board, direction)
        if after == board:
            continue
        liking = _prospect(after, points, goal, depth) if depth else int(chance.random() * _WON)
        if liking > most:
            first, most, second, next_most = direction, liking, first, most
        elif liking > next_most:
            second, next_most = direction, liking
    return second if second != _STUCK and chance.random() < slips else first


@compiled
def _empty_cells(board: int) -> int:
    count = 0
    for cell in range(16):
        count += board >> 4 * cell & 15 == 0
    return count


@compiled
def _with_dealt_tile(board: int, tiles: Deal, turn: int) -> int:
    empty = _empty_cells(board)
    place, power = int(tiles[turn, empty, 0]), int(tiles[turn, empty, 1])
    for cell in range(16):
        if board >> 4 * cell & 15 == 0:
            if place == 0:
                return board | power << 4 * cell
            place -= 1
    return board


@compiled
def attempt(
    board: int, tiles: Deal, limit: int, depth: int, slips: float, chance: np.random.Generator
) -> list[int]:
    """The directions with which the player doubled the largest tile, or none if they ran out of moves."""
    goal, moves = 2 << top_power(board), []
    for turn in range(limit):
        direction = _choice(board, goal, depth, slips, chance)
        if direction == _STUCK:
            break
        moves.append(direction)
        board = _with_dealt_tile(slid(board, direction)[0], tiles, turn)
        if 1 << top_power(board) >= goal:
            return moves
    return moves[:0]


@compiled
def share_solved(
    board: int, tiles: Deal, limit: int, depth: int, slips: float, chance: np.random.Generator, tries: int
) -> float:
    solved = 0
    for _ in range(tries):
        solved += len(attempt(board, tiles, limit, depth, slips, chance)) > 0
    return solved / tries


@compiled
def lifelike_boards(goal: int, most_empty: int, chance: np.random.Generator) -> list[int]:
    """From one game of a casual player: the crowded boards on which the goal was within reach."""
    board, boards = with_new_tile(with_new_tile(0, chance), chance), []
    while 1 << top_power(board) < goal:
        within_reach = 2 << top_power(board) == goal and mass(board) >= goal - LONGEST
        if within_reach and _empty_cells(board) <= most_empty:
            boards.append(board)
        direction = _choice(board, goal, CASUAL, _SLIPS_TIMES_GOAL / goal, chance)
        if direction == _STUCK:
            break
        board = with_new_tile(slid(board, direction)[0], chance)
    return boards
