"""Scripted 4x4 players that are good enough to play past 2048, compiled so that they can play many games.

One builds a snake, and one keeps its rows and columns tidy. Unlike the pupils, they think of the new tile.
"""

from __future__ import annotations

import random
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game import Board, Direction
from game.coach.heuristic import clutter
from game.rules.board import DIRECTIONS
from tools.scripted import Player
from tools.training.bitboard import lean, packed, slid, transposed

Liking = NDArray[np.float64]
"""A score for all that each of the four rows can show, and then each column."""
NAMES = ("snake", "tidy lines")
_SNAKE = ((15, 14, 13, 12), (8, 9, 10, 11), (7, 6, 5, 4), (0, 1, 2, 3))
_SLIPS = 0.02
_CROWDED = 4
_LOST = -1e10


@cache
def veteran(name: str) -> Player:
    """It takes its second choice on 2% of moves. From 4096 on, it looks a move further when crowded."""
    liking = _liking(name)

    def play(board: Board, chance: random.Random) -> Direction | None:
        tiles = 2 if board.top >= 4096 and board.cells.count(0) <= _CROWDED else 1
        first, second = _choices(liking, packed(board.cells), tiles)
        return None if first < 0 else DIRECTIONS[second if chance.random() < _SLIPS else first]

    return play


def _liking(name: str) -> Liking:
    lines = [line[::-1] for line in product(range(16), repeat=4)]
    liking = np.zeros((8, len(lines)))
    if name == "snake":
        liking[:4] = (1 << np.array(_SNAKE)) @ (1 << np.array(lines) & ~1).T
    else:
        liking[:] = [-clutter(line) for line in lines]
    return liking


@lean
def _outlook(liking: Liking, after: int, tiles: int) -> float:
    """How well it likes a slide's board, looking so many new tiles ahead."""
    total, landings = 0.0, 0
    if tiles == 0:
        columns = transposed(after)
        for line in range(4):
            total += liking[line, after >> 16 * line & 65535] + liking[4 + line, columns >> 16 * line & 65535]
        return total
    for shift in range(0, 64, 4):
        if after >> shift & 15 == 0:
            landings += 1
            for power in (1, 2):
                board, best = after | power << shift, _LOST
                for direction in range(4):
                    following = slid(board, direction)[0]
                    if following != board:
                        best = max(best, _outlook(liking, following, tiles - 1))
                total += best * (0.9 if power == 1 else 0.1)
    return total / landings


@lean
def _choices(liking: Liking, board: int, tiles: int) -> tuple[int, int]:
    """Its first and second choice. With one legal move both are that, and with none both are -1."""
    first = second = -1
    most = next_most = -np.inf
    for direction in range(4):
        after = slid(board, direction)[0]
        if after != board:
            liked = _outlook(liking, after, tiles)
            if liked > most:
                first, most, second, next_most = direction, liked, first, most
            elif liked > next_most:
                second, next_most = direction, liked
    return first, first if second < 0 else second
