"""Keeps the large tiles in the bottom left corner, by moving up only when nothing else is left."""

from game import Board, Direction

PREFERENCE = [Direction.DOWN, Direction.LEFT, Direction.RIGHT, Direction.UP]


def move(board: Board) -> Direction:
    return min(board.legal_moves, key=PREFERENCE.index)
