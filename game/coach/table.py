"""The value of a board from one of the tables in `plans`, and the chance of the goal that it stands for.

As in `network`, the indexes of a board's weights are the fields of one big integer, to which each cell
adds its own share. So a slid line's share is worked out once, and the weights are read without a Python loop.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from operator import getitem, itemgetter
from struct import Struct
from typing import NamedTuple

from game.coach.evaluator import Memo
from game.coach.network import BACKWARDS, FORWARDS, slid_line
from game.coach.plans import KNOTS, PROGRESS, SPARE_MASS, TO_2048, Plan, band, readings
from game.core.sliding import face
from game.rules.board import DIRECTIONS, Cells, Size, slid

_REMEMBERED = 2048
_POWERS = range(24)
"""Enough for any board fitted to the ceiling, and for all that a search can merge on it."""
_NEVER = 1 << len(_POWERS)


class Contents(NamedTuple):
    plan: Plan
    curves: Sequence[float]
    """For each band: the knots' values, rising, and then their chances."""
    weights: Sequence[int]


class Table:
    def __init__(self, contents: Contents, size: Size) -> None:
        plan, self._curves, self._weights = contents
        self.plan, self.size = plan, size
        self.noise = plan.noise
        self.point_value = 0 if plan.taught else 1
        self._unit = plan.unit
        # One table ends at the goal. The others go on to the end of the game.
        self._last_tile = size.goal if plan is TO_2048 else _NEVER
        self._last_power = self._last_tile.bit_length() - 1
        self._indexes = Struct(f"<{len(readings(plan, size))}I")
        self._cell_shares = _cell_shares(plan, size)
        self._totals = Memo(self._total, _REMEMBERED)
        # `outlook` is fastest with exactly four lines each way, so a smaller board is given empty ones.
        rows = [slice(size.columns * row, size.columns * (row + 1)) for row in range(4)]
        columns = [slice(start, None, size.columns) for start in range(size.columns)]
        columns += [slice(0)] * (4 - size.columns)
        self._axes = [
            (
                itemgetter(*axis),
                [Memo(partial(slid_line, self._cell_shares[line]), _REMEMBERED) for line in axis],
            )
            for axis in (rows, columns)
        ]

    @property
    def ceiling(self) -> int:
        return self.plan.radix - 1

    def knows(self, cells: Cells) -> bool:
        """Whether it was trained on boards like this one."""
        return self.plan.judges and max(cells) <= self.ceiling

    def value(self, after: Cells) -> float:
        if max(after) >= self._last_power:
            return self._prize(after)
        return self._totals[sum(map(getitem, self._cell_shares, after))]

    def outlook(self, cells: Cells) -> float:
        if max(cells) >= self._last_power:
            return self._prize(cells)
        totals = self._totals
        best = 0.0
        for cut, slid_lines in self._axes:
            a, b, c, d = map(getitem, slid_lines, cut(cells))
            points = a[2] + b[2] + c[2] + d[2]
            if points >= self._last_tile:
                return self._outlook_near_goal(cells)
            points *= self.point_value
            moves = a[3] | b[3] | c[3] | d[3]
            if moves & FORWARDS and (worth := points + totals[a[0] + b[0] + c[0] + d[0]]) > best:
                best = worth
            if moves & BACKWARDS and (worth := points + totals[a[1] + b[1] + c[1] + d[1]]) > best:
                best = worth
        return best

    def chance(self, value: float, mass: int) -> float:
        """What a value stands for where the tiles add up to `mass`: see `Judgement.chances`."""
        start = 2 * KNOTS * band(self.plan, mass)
        values = [0.0, *self._curves[start : start + KNOTS]]
        chances = [0.0, *self._curves[start + KNOTS : start + 2 * KNOTS]]
        above = bisect_right(values, value)
        if above > KNOTS:
            return chances[-1]
        share = (value - values[above - 1]) / (values[above] - values[above - 1])
        return chances[above - 1] + share * (chances[above] - chances[above - 1])

    def _total(self, packed: int) -> float:
        indexes = self._indexes.unpack(packed.to_bytes(self._indexes.size, "little"))
        total: float = self._unit * sum(itemgetter(*indexes)(self._weights))
        # Hopeless boards can add up to less than nothing. They keep their order, and still beat a lost game.
        return total if total > self.noise else self.noise * self.noise / (2 * self.noise - total)

    def _prize(self, cells: Cells) -> float:
        return 1 + PROGRESS * max(1 + SPARE_MASS - sum(map(face, cells)) / self.size.goal, 0.0)

    def _outlook_near_goal(self, cells: Cells) -> float:
        afters = [slid(self.size, cells, direction)[0] for direction in DIRECTIONS]
        return max(self.value(after) for after in afters if after != cells)


def _cell_shares(plan: Plan, size: Size) -> list[list[int]]:
    """What each exponent in each cell adds to the packed indexes."""
    steps, starts = [0] * size.area, 0
    for field, (start, reading) in enumerate(readings(plan, size)):
        starts += start << 32 * field
        for cell, step in reading.items():
            steps[cell] += step << 32 * field
    shares = [[step * min(power, plan.radix - 1) for power in _POWERS] for step in steps]
    # Every board has exactly one share from cell 0, so that one carries where each shape's weights start.
    shares[0] = [share + starts for share in shares[0]]
    return shares
