"""The players that a bot is compared with."""

import random

from game.coach import advise
from game.rules.board import Board, Direction


def random_move(board: Board) -> Direction:
    return random.choice(board.legal_moves)


def greedy_move(board: Board) -> Direction:
    """The move that scores most at once. Ties are drawn by lot."""
    return max(board.legal_moves, key=lambda way: (board.slide(way).points, random.random()))


def coach_move(board: Board) -> Direction | None:
    return advise(board, depth=1).best
