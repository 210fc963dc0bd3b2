"""Seed and turn give the new tile.

`random` promises no stable sequence across Python versions, so this is SplitMix64, written out.
Links and saves depend on every bit of it.
"""

import os

from game.rules.board import Board, Cells, Size

SEEDS = 1 << 64
_MASK = SEEDS - 1
_STARTING_TILES = 2


def checked_seed(seed: object) -> int:
    if type(seed) is not int or not 0 <= seed < SEEDS:
        raise ValueError(f"a seed is a whole number from 0 to {SEEDS - 1}, not {seed!r}")
    return seed


def random_seed() -> int:
    """A seed short enough to read in a link."""
    return int.from_bytes(os.urandom(5))


def opening(size: Size, seed: int) -> Board:
    """The board that this seed starts with."""
    board = Board(size, (0,) * size.area)
    for turn in range(-_STARTING_TILES, 0):
        board = board.placed(*new_tile(board.cells, seed, turn))
    return board


def new_tile(cells: Cells, seed: int, turn: int) -> tuple[int, int]:
    """The cell and exponent of the tile that follows move `turn`, counted from 0."""
    # Scrambling the seed first keeps neighbouring seeds from sharing a shifted stream.
    bits = _scramble(_scramble(seed) + (turn + _STARTING_TILES + 1) * 0x9E3779B97F4A7C15)
    empty = [cell for cell, power in enumerate(cells) if not power]
    return empty[(bits >> 32) * len(empty) >> 32], 2 if (bits & 0xFFFFFFFF) % 10 == 0 else 1


def _scramble(bits: int) -> int:
    bits &= _MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return bits ^ bits >> 31
