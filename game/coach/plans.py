"""The tables behind hints and reviews: which cells pick which weight. The trainer reads this too."""

from __future__ import annotations

from typing import NamedTuple

from game.coach.stretches import stretch_band
from game.rules.board import STANDARD, Cells, Direction, Size, lines

PROGRESS = 0.4
"""What getting all the way to the goal adds to a win's worth of 1. It keeps hopeless boards in order."""
SPARE_MASS = 0.15
"""The tiles add up to about this share more than the goal by the time that it is made."""
BANDS = 48
KNOTS = 12
"""A table's chances are a curve of this many knots for each band of the tiles' sum."""


class Plan(NamedTuple):
    file_name: str
    size: Size
    """With no more rows than columns. A board that stands on end is read on its side."""
    shapes: tuple[Cells, ...]
    """Groups of cells, numbered row by row. Each has a weight for everything that its cells can show."""
    radix: int
    """How many exponents a cell tells apart, counting the empty cell."""
    unit: float
    """The value that one step of a stored weight stands for."""
    noise: float
    """A gap this small between two values means nothing."""
    judges: bool = True
    """False for a table that plays well but knows only its own style, so its grades and chances mislead."""

    @property
    def weight_count(self) -> int:
        return sum(self.radix ** len(shape) for shape in self.shapes)

    @property
    def taught(self) -> bool:
        """Whether a value is a fallible player's prospects, rather than the points to come."""
        return self.size == STANDARD


_FIVES = ((0, 1, 2, 3, 4), (4, 5, 6, 7, 8), (0, 1, 2, 4, 5), (4, 5, 6, 8, 9))
TO_2048 = Plan("to-2048.bin", STANDARD, _FIVES, 11, unit=2**-15, noise=0.01)
PAST_2048 = Plan("past-2048.bin", STANDARD, _FIVES, 12, unit=2**-15, noise=0.01)

_SIXES_3X4 = ((0, 1, 2, 3, 4, 5), (0, 1, 2, 4, 5, 6), (0, 1, 4, 5, 8, 9))
_SHAPES_3X4 = (*_SIXES_3X4, (0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5), (1, 2, 5, 6, 9))
_SHAPES_3X3 = ((0, 1, 2, 3, 4, 5), (0, 1, 2, 3, 4, 6), (0, 1, 2, 3, 5, 8), (0, 1, 3, 4), (0, 1, 2, 3))
_SHAPES_2X4 = ((0, 1, 2, 3, 4, 5), (0, 1, 2, 4, 5, 6), (0, 1, 2, 3, 4, 7), (0, 1, 4, 5))
SMALL = {
    plan.size: plan
    for plan in (
        Plan("2x2.bin", Size(2, 2), ((0, 1, 2, 3),), 6, unit=2**-10, noise=0.01),
        Plan("2x3.bin", Size(2, 3), ((0, 1, 2, 3, 4, 5),), 8, unit=2**-7, noise=0.05),
        Plan("2x4.bin", Size(2, 4), _SHAPES_2X4, 10, unit=2**-3, noise=10),
        Plan("3x3.bin", Size(3, 3), _SHAPES_3X3, 11, unit=2**-2, noise=30),
        Plan("3x4.bin", Size(3, 4), _SHAPES_3X4, 13, unit=1, noise=400, judges=False),
    )
}
PLANS = {plan.file_name: plan for plan in (TO_2048, PAST_2048, *SMALL.values())}


def band(plan: Plan, mass: int) -> int:
    """Which curve serves a board whose tiles add up to this."""
    if plan is PAST_2048:
        return stretch_band(mass)
    return min(mass * BANDS * 4 // (plan.size.goal * 5), BANDS - 1)


def symmetries(size: Size) -> list[list[int]]:
    """The cells in each order that turning and mirroring give: eight on a square, and otherwise four.

    Each order runs along the longer side first.
    """
    return [
        [cell for line in lines(size, direction)[::step] for cell in line]
        for direction in Direction
        if len(lines(size, direction)) == min(size)
        for step in (1, -1)
    ]


def readings(plan: Plan, size: Size) -> list[tuple[int, dict[int, int]]]:
    """Each shape in each symmetry: where its weights start, and how far each of its cells steps on."""
    found = []
    start = 0
    for shape in plan.shapes:
        for view in symmetries(size):
            steps = {view[cell]: plan.radix**place for place, cell in enumerate(reversed(shape))}
            found.append((start, steps))
        start += plan.radix ** len(shape)
    return found
