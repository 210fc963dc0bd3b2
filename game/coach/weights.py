"""Reads the weights files, a little at a time.

A file starts with `2048coach` and a version byte. One zlib stream follows, whose checksum catches damage.
Numbers are little-endian, and within a group of cells the first is the highest digit of a weight's index.

Version 2 is a table of `plans.py`. First come its curves: for each of 48 bands, 12 values and then their
12 chances, as 32-bit floats. Then come pages of signed 16-bit weights, in the plan's unit.

Version 1 is `weights.bin`. First come 256 signed 16-bit levels: what each byte of a block stands for.
Then, for each shape in `layout.py`, come pages of up to 256 blocks: their signed 16-bit coarse weights,
their lengths as bytes, and the blocks without trailing zeros.
"""

from __future__ import annotations

import sys
import zlib
from array import array
from collections.abc import Generator
from struct import unpack

from game.coach.layout import BLOCK_COUNTS, BLOCK_WIDTHS
from game.coach.network import Network
from game.coach.plans import BANDS, KNOTS, Plan
from game.coach.table import Contents

FILE_NAME = "weights.bin"
MAGIC = b"2048coach"
VERSION = 1
TABLE_VERSION = 2
LEVELS = 256
PAGE = 256
"""Blocks stored together, and read between two pauses."""
TABLE_PAGE = 1 << 16
"""The same, in weights, for a table."""
_GULP = 16384


def load(data: bytes) -> Generator[float, None, Network]:
    """Yields progress from 0 to 1 and returns the network. Raises ValueError if the file is not sound."""
    stream = _Stream(data, VERSION)
    levels = unpack(f"<{LEVELS}h", stream.read(2 * LEVELS))
    coarse = array("h")
    blocks: list[bytes] = []
    for total, width in zip(BLOCK_COUNTS, BLOCK_WIDTHS, strict=True):
        # Most blocks are empty, and sharing one is what keeps the tables small in memory.
        empty = bytes(width)
        for first in range(0, total, PAGE):
            yield stream.progress
            count = min(PAGE, total - first)
            coarse.extend(unpack(f"<{count}h", stream.read(2 * count)))
            lengths = stream.read(count)
            page, end = stream.read(sum(lengths)), 0
            for length in lengths:
                end += length
                blocks.append(page[end - length : end].ljust(width, b"\0") if length else empty)
    stream.check_finished()
    yield stream.progress
    # The garbage collector learns to skip a tuple of bytes, but would walk a list again and again.
    frozen = tuple(blocks)
    yield stream.progress
    del blocks  # Freeing so long a list is a slice of work by itself.
    yield 1.0
    return Network(levels, coarse, frozen)


def load_table(plan: Plan, data: bytes) -> Generator[float, None, Contents]:
    """Like `load`, for the file of one of the plans."""
    stream = _Stream(data, TABLE_VERSION)
    figures = 2 * KNOTS * BANDS
    curves = unpack(f"<{figures}f", stream.read(4 * figures))
    weights = array("h", [0]) * plan.weight_count
    # Each page holds its low bytes and then its high ones, which packs smaller than taking turns.
    halves = (0, 1) if sys.byteorder == "little" else (1, 0)
    with memoryview(weights).cast("B") as place:
        for first in range(0, plan.weight_count, TABLE_PAGE):
            yield stream.progress
            count = min(TABLE_PAGE, plan.weight_count - first)
            page = bytearray(2 * count)
            for half in halves:
                page[half::2] = stream.read(count)
            place[2 * first : 2 * (first + count)] = page
    stream.check_finished()
    yield 1.0
    return Contents(plan, curves, weights)


class _Stream:
    """The file's contents, inflated as they are asked for."""

    def __init__(self, data: bytes, expected: int) -> None:
        self._data = memoryview(data)
        self._offset = len(MAGIC) + 1
        if len(data) < self._offset or self._data[: len(MAGIC)] != MAGIC:
            raise ValueError("this is not a file of coach weights")
        if (version := data[len(MAGIC)]) != expected:
            raise ValueError(f"these weights are in format {version}, but should be in format {expected}")
        self._inflater = zlib.decompressobj()

    @property
    def progress(self) -> float:
        return self._offset / len(self._data)

    def read(self, count: int) -> bytes:
        contents = b""
        while len(contents) < count:
            contents += self._inflated(count - len(contents))
        return contents

    def check_finished(self) -> None:
        """Reading to the very end is what makes zlib compare its checksum."""
        surplus = b""
        while not (self._inflater.eof or surplus):
            surplus = self._inflated(1)
        if surplus or self._inflater.unused_data or self._offset < len(self._data):
            raise ValueError("the weights file is damaged: it goes on past its end")

    def _inflated(self, limit: int) -> bytes:
        gulp: bytes | memoryview = self._inflater.unconsumed_tail
        if not gulp:
            gulp = self._data[self._offset : self._offset + _GULP]
            self._offset += len(gulp)
        if not gulp or self._inflater.eof:
            raise ValueError("the weights file is cut off")
        try:
            return self._inflater.decompress(gulp, limit)
        except zlib.error as error:
            raise ValueError(f"the weights file is damaged: {error}") from None
