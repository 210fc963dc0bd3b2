"""Seeds, and the tiles that they deal. `core/tiles.py` has the generator."""

import os
import re

from game.core.tiles import SEEDS, new_tile, opening_cells
from game.errors import Cause, ReadError
from game.rules.board import Board, Cells, Size


def checked_seed(seed: object) -> int:
    if type(seed) is not int or not 0 <= seed < SEEDS:
        raise ValueError(f"a seed is a whole number from 0 to {SEEDS - 1}, not {seed!r}")
    return seed


def parse_seed(text: str) -> int:
    """A seed as links and saves write it."""
    if not re.fullmatch(r"[0-9]{1,20}", text) or int(text) >= SEEDS:
        raise ReadError(Cause.SEED, text=text[:30], limit=str(SEEDS - 1))
    return int(text)


def random_seed() -> int:
    """A seed short enough to read in a link."""
    return int.from_bytes(os.urandom(5))


def opening(size: Size, seed: int) -> Board:
    """The board that this seed starts with."""
    return Board(size, opening_cells(size.area, seed))


def next_tile(cells: Cells, seed: int, turn: int) -> tuple[int, int]:
    """The cell and exponent of the tile that follows move `turn`, counted from 0."""
    cell, power = new_tile(cells, seed, turn)
    if power not in (1, 2):
        raise ValueError(
            f"core/tiles.py dealt {2**power}, but a turn has one bit for its new tile, a 2 or a 4. "
            "Widen Turn.bits in rules/timeline.py first; saves and links are made of those bits."
        )
    return cell, power
