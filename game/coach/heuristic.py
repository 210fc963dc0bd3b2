"""A hand-made value for sizes with no table: the tidier the rows and columns, the more is still to come."""

from __future__ import annotations

from itertools import pairwise
from math import fsum
from operator import itemgetter

from game.coach.evaluator import Memo
from game.rules.board import DIRECTIONS, Cells, Direction, Size, lines, slid

_TOLERANCE = 10.0
"""The clutter for each cell at which half of the prospects are gone."""
_FURTHEST_PROSPECTS = 50_000
_REMEMBERED = 4096


class Heuristic:
    point_value = 1
    ceiling = 30

    def __init__(self, size: Size) -> None:
        self.size = size
        # About what building the board's largest tile scores. On a large board that is too far to look.
        self._prospects = min(size.area << size.area, _FURTHEST_PROSPECTS)
        self.noise = self._prospects / 100
        self._tolerance = _TOLERANCE * size.area
        self._clutter = Memo(clutter, _REMEMBERED)
        self._readers = [
            itemgetter(*line) for way in (Direction.LEFT, Direction.UP) for line in lines(size, way)
        ]

    def value(self, after: Cells) -> float:
        total = fsum([self._clutter[read(after)] for read in self._readers])  # `sum` varies by version
        return self._prospects / (1 + total / self._tolerance)

    def outlook(self, cells: Cells) -> float:
        best = 0.0
        for direction in DIRECTIONS:
            after, points = slid(self.size, cells, direction)
            if after != cells:
                best = max(best, points + self.value(after))
        return best


def clutter(line: Cells) -> float:
    """What counts against one row or column. The weights were tuned by play on 3x3, 3x4 and 4x4."""
    tiles = [power for power in line if power]
    gaps = [abs(first - second) for first, second in pairwise(tiles)]
    missing_merges = len(line) - 1 - gaps.count(0)
    rises = sum([second**2 - first**2 for first, second in pairwise(line) if second > first])
    falls = rises + line[0] ** 2 - line[-1] ** 2
    return 2 * len(tiles) + 3 * missing_merges + 0.5 * sum(gaps) + 0.3 * min(rises, falls)
