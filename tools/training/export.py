"""Writes a model in the format that game.coach.weights reads."""

from __future__ import annotations

import zlib

import numpy as np
from numpy.typing import NDArray

from game.coach.layout import BLOCK_WIDTHS, RADIX, SHAPES, UNIT
from game.coach.weights import MAGIC, PAGE, VERSION
from tools.training.learning import STARTS, TABLES, Floats
from tools.training.rounding import LEVELS, nearest_codes


def encoded(weights: Floats) -> bytes:
    """The weights file. Weights that training has not yet rounded go to their nearest level."""
    # Each level's byte is its distance from the level of zero, so that an empty block is all zero bytes.
    zero = int(np.flatnonzero(LEVELS == 0)[0])
    parts = [(np.roll(LEVELS, -zero) / UNIT).astype("<i2").tobytes()]
    for table, width in enumerate(BLOCK_WIDTHS):
        blocks = (nearest_codes(_in_shipped_order(weights, table)) - zero).astype(np.uint8).reshape(-1, width)
        coarse = np.rint(_in_shipped_order(weights, len(SHAPES) + table) / UNIT).clip(-(2**15), 2**15 - 1)
        lengths = ((blocks != 0) * np.arange(1, width + 1, dtype=np.uint8)).max(axis=1)
        for first in range(0, len(blocks), PAGE):
            page = slice(first, first + PAGE)
            kept: NDArray[np.uint8] = blocks[page][np.arange(width) < lengths[page, None]]
            parts += [coarse[page].astype("<i2").tobytes(), lengths[page].tobytes(), kept.tobytes()]
    # The codes hardly ever repeat, so looking only for runs packs them smaller.
    packer = zlib.compressobj(9, strategy=zlib.Z_RLE)
    return MAGIC + bytes([VERSION]) + packer.compress(b"".join(parts)) + packer.flush()


def _in_shipped_order(weights: Floats, table: int) -> Floats:
    """A table with its first cell as the highest digit, and without the exponents that are clamped away."""
    cells = TABLES[table]
    digits = sorted(cells, reverse=True)
    grid = weights[STARTS[table] : STARTS[table + 1]].reshape((16,) * len(cells))
    grid = grid.transpose([digits.index(cell) for cell in cells])
    return grid[tuple(slice(RADIX[cell]) for cell in cells)].ravel()
