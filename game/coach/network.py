"""The learned value of a 4x4 board: a sum of table entries, read in all eight symmetries.

A board's 32 block numbers and 32 places within those blocks are the fields of one big integer, and each
cell adds its own share to it. So a slid line's share is worked out once, a slid board is the sum of four
shares, and every table is read without a Python loop.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from operator import getitem, itemgetter
from struct import Struct

from game.coach.evaluator import Memo
from game.coach.layout import BLOCK_COUNTS, COARSE_CELLS, RADIX, SHAPES, UNIT, patterns
from game.rules.board import STANDARD, Cells, Direction, lines, slide_line

_FEATURES = 8 * len(SHAPES)
_BLOCK_NUMBERS = Struct(f"<{_FEATURES}I")
_PLACES_START = _BLOCK_NUMBERS.size
_PACKED_BYTES = _PLACES_START + _FEATURES
_REMEMBERED = 1024
_POWERS = range(24)
"""Enough for any board fitted to the ceiling, and for all that a search can merge on it."""

_Line = tuple[int, int, int, int]
"""A line's shares once slid forwards and backwards, its points, and which of the two slides move it."""
FORWARDS, BACKWARDS = 1, 2


class Network:
    size = STANDARD
    point_value = 1
    ceiling = 14
    noise = 500.0

    def __init__(self, levels: Sequence[int], coarse: Sequence[int], blocks: Sequence[bytes]) -> None:
        """A block holds one byte for each fine weight, and `levels` says what each byte stands for."""
        self._levels, self._coarse, self._blocks = levels, coarse, blocks
        self._cell_shares = _cell_shares()
        self._totals = Memo(self._total, _REMEMBERED)
        self._lines = [
            Memo(partial(slid_line, [self._cell_shares[cell] for cell in line]), _REMEMBERED)
            for direction in (Direction.LEFT, Direction.UP)
            for line in lines(STANDARD, direction)
        ]

    def value(self, after: Cells) -> float:
        return self._totals[sum(map(getitem, self._cell_shares, after))]

    def outlook(self, cells: Cells) -> float:
        # Nearly all of a search's time is spent here, which is why the lines are spelled out.
        row0, row1, row2, row3, column0, column1, column2, column3 = self._lines
        totals = self._totals
        best = 0.0
        for a, b, c, d in (
            (row0[cells[:4]], row1[cells[4:8]], row2[cells[8:12]], row3[cells[12:]]),
            (column0[cells[::4]], column1[cells[1::4]], column2[cells[2::4]], column3[cells[3::4]]),
        ):
            points = a[2] + b[2] + c[2] + d[2]
            moves = a[3] | b[3] | c[3] | d[3]
            if moves & FORWARDS and (worth := points + totals[a[0] + b[0] + c[0] + d[0]]) > best:
                best = worth
            if moves & BACKWARDS and (worth := points + totals[a[1] + b[1] + c[1] + d[1]]) > best:
                best = worth
        return best

    def _total(self, packed: int) -> float:
        fields = packed.to_bytes(_PACKED_BYTES, "little")
        pick = itemgetter(*_BLOCK_NUMBERS.unpack_from(fields))
        pick_levels = itemgetter(*map(getitem, pick(self._blocks), fields[_PLACES_START:]))
        total: int = UNIT * sum(pick_levels(self._levels), sum(pick(self._coarse)))
        # Hopeless boards can add up to less than nothing. They keep their order, and still beat a lost game.
        return float(total) if total > 0 else 1 / (2 - total)


def slid_line(shares: list[list[int]], line: Cells) -> _Line:
    forwards, points, _ = slide_line(line)
    backwards = slide_line(line[::-1])[0][::-1]
    moves = FORWARDS * (forwards != line) | BACKWARDS * (backwards != line)
    return sum(map(getitem, shares, forwards)), sum(map(getitem, shares, backwards)), points, moves


def _cell_shares() -> list[list[int]]:
    """What each exponent in each cell adds to the packed fields."""
    steps = [0] * 16
    first_blocks = 0
    for table, shape in enumerate(SHAPES):
        for feature, view in enumerate(_symmetries(), 8 * table):
            first_blocks += sum(BLOCK_COUNTS[:table]) << 32 * feature
            for cells, shift in (
                (shape[:COARSE_CELLS], 32 * feature),
                (shape[COARSE_CELLS:], 8 * (_PLACES_START + feature)),
            ):
                for place, cell in enumerate(cells, 1):
                    steps[view[cell]] += patterns(cells[place:]) << shift
    shares = [[step * min(power, RADIX[cell] - 1) for power in _POWERS] for cell, step in enumerate(steps)]
    # Every board has exactly one share from cell 0, so that one carries where each table starts.
    shares[0] = [share + first_blocks for share in shares[0]]
    return shares


def _symmetries() -> list[list[int]]:
    """The cells in each of the eight orders that turning and mirroring give."""
    return [
        [cell for line in lines(STANDARD, direction)[::step] for cell in line]
        for direction in Direction
        for step in (1, -1)
    ]
