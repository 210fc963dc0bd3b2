"""Seeds, and the boards that they deal. `core/tiles.py` has the generator."""

import os

from game.core.tiles import SEEDS, opening_cells
from game.rules.board import Board, Size


def checked_seed(seed: object) -> int:
    if type(seed) is not int or not 0 <= seed < SEEDS:
        raise ValueError(f"a seed is a whole number from 0 to {SEEDS - 1}, not {seed!r}")
    return seed


def random_seed() -> int:
    """A seed short enough to read in a link."""
    return int.from_bytes(os.urandom(5))


def opening(size: Size, seed: int) -> Board:
    """The board that this seed starts with."""
    return Board(size, opening_cells(size.area, seed))
