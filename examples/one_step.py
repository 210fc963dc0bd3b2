"""Tries each move, and takes the one that leaves the tidiest board."""

from itertools import pairwise

from game import Board, Direction


def move(board: Board) -> Direction:
    return max(board.legal_moves, key=lambda way: worth(board.slide(way).board))


def worth(board: Board) -> float:
    """Higher where each row and column runs one way, and neighbours are close in size."""
    rows = board.rows
    return -sum(map(disorder, [*rows, *zip(*rows, strict=True)]))


def disorder(line: tuple[int, ...]) -> float:
    rises = sum(max(right - left, 0) for left, right in pairwise(line))
    falls = sum(max(left - right, 0) for left, right in pairwise(line))
    tiles = len(line) - line.count(0)
    return 4 * min(rises, falls) + rises + falls + 8 * tiles
