"""Tries each move, and takes the one that leaves the tidiest board."""

from functools import cache
from itertools import pairwise

from game import Board, Direction


def move(board: Board) -> Direction:
    return max(board.legal_moves, key=lambda way: worth(board.slide(way).board))


def worth(board: Board) -> int:
    """Higher where each row and column runs one way, neighbours are close in size, and tiles are few."""
    rows = board.rows
    return -sum(map(disorder, [*rows, *zip(*rows, strict=True)]))


@cache
def disorder(line: tuple[int, ...]) -> int:
    """A whole number, because sums of floats differ a little between versions of Python."""
    weights = [tile.bit_length() ** 2 for tile in line]  # a large tile out of place matters more
    rises = sum(max(right - left, 0) for left, right in pairwise(weights))
    falls = sum(max(left - right, 0) for left, right in pairwise(weights))
    tiles = [weight for weight in weights if weight]
    gaps = sum(abs(left - right) for left, right in pairwise(tiles))
    return 10 * min(rises, falls) + 3 * gaps + 80 * len(tiles)
