"""Seed and turn give the new tile.

`random` promises no stable sequence across Python versions, so this is SplitMix64, written out.
Links and saves depend on every bit of it.
"""

from __future__ import annotations

SEEDS = 1 << 64
_MASK = SEEDS - 1
_STARTING_TILES = 2


def opening_cells(area: int, seed: int) -> tuple[int, ...]:
    """The exponents that this seed starts with."""
    cells = [0] * area
    for turn in range(-_STARTING_TILES, 0):
        cell, power = new_tile(tuple(cells), seed, turn)
        cells[cell] = power
    return tuple(cells)


def new_tile(cells: tuple[int, ...], seed: int, turn: int) -> tuple[int, int]:
    """The cell and exponent of the tile that follows move `turn`, counted from 0."""
    # Scrambling the seed first keeps neighbouring seeds from sharing a shifted stream.
    bits = _scramble(_scramble(seed) + (turn + _STARTING_TILES + 1) * 0x9E3779B97F4A7C15)
    empty = [cell for cell, power in enumerate(cells) if not power]
    place = (bits >> 32) * len(empty) >> 32
    is_four = (bits & 0xFFFFFFFF) % 10 == 0
    return empty[place], 2 if is_four else 1


def _scramble(bits: int) -> int:
    bits &= _MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return bits ^ bits >> 31
