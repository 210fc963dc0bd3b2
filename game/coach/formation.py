"""What a corner player looks at: the corner, the wall, the chain and trapped tiles."""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from game.rules.board import DIRECTIONS, Cells, Direction, Size, lines

NOTABLE_POWER = 5
"""A largest tile below 32 is too small to build round."""
OPPOSITE = {
    Direction.UP: Direction.DOWN,
    Direction.DOWN: Direction.UP,
    Direction.LEFT: Direction.RIGHT,
    Direction.RIGHT: Direction.LEFT,
}
_CHAIN_POWER = 3
"""Tiles below 8 come and go too fast to count as links of a chain."""
_TRAP_GAP = 2
"""A trapped tile's neighbours are all at least four times as large."""


class Wall(NamedTuple):
    """The row or column along which the large tiles run from their corner."""

    cells: Cells
    """The corner first."""
    along: Direction
    """The slide that goes along it, away from the corner."""
    away: Direction
    """The slide that leaves it: the forbidden direction."""


@cache
def corners(size: Size) -> Cells:
    return (0, size.columns - 1, size.area - size.columns, size.area - 1)


def held_corners(size: Size, cells: Cells) -> list[int]:
    """The corners that hold the largest tile, if that is large enough to matter."""
    top = max(cells)
    return [corner for corner in corners(size) if cells[corner] == top] if top >= NOTABLE_POWER else []


def uncorners(size: Size, before: Cells, after: Cells) -> bool:
    """Whether the largest tile was in a corner, and now no corner holds one as large."""
    return bool(held_corners(size, before)) and max(after[cell] for cell in corners(size)) < max(before)


def wall_of(size: Size, cells: Cells) -> Wall | None:
    """The heavier of the two sides that meet at the largest tile's corner."""
    walls = [wall for corner in held_corners(size, cells) for wall in _walls(size, corner)]
    return max(walls, key=lambda wall: sum(1 << cells[cell] for cell in wall.cells), default=None)


def locked(line: Cells) -> bool:
    """Whether a line is full and has nothing to merge, so that no slide along it moves it."""
    return all(line) and all(first != second for first, second in pairwise(line))


def links(size: Size, cells: Cells) -> dict[tuple[int, int], tuple[int, int]]:
    """Touching tiles that are equal, or next in size on this board: their cells by their exponents."""
    next_smaller = dict(pairwise(sorted(set(cells), reverse=True)))
    found = {}
    for pair in touching(size):
        large, small = pair if cells[pair[0]] >= cells[pair[1]] else pair[::-1]
        high, low = cells[large], cells[small]
        if (high == low and low) or (low >= _CHAIN_POWER and next_smaller[high] == low):
            found[high, low] = (large, small)
    return found


def trapped(size: Size, cells: Cells) -> list[int]:
    """The cells of tiles that have a much larger one on every side."""
    return [
        cell
        for cell, around in enumerate(neighbours(size))
        if cells[cell] and min([cells[other] for other in around]) >= cells[cell] + _TRAP_GAP
    ]


def buried(size: Size, cells: Cells, wall: Wall) -> list[tuple[int, int]]:
    """The cells of each tile that lies between the wall and a larger one, with that larger one's."""
    pairs = [pair for line in lines(size, OPPOSITE[wall.away]) for pair in pairwise(line)]
    return [(near, far) for near, far in pairs if 0 < cells[near] < cells[far] and cells[far] >= _CHAIN_POWER]


@cache
def neighbours(size: Size) -> list[list[int]]:
    found: list[list[int]] = [[] for _ in range(size.area)]
    for first, second in touching(size):
        found[first].append(second)
        found[second].append(first)
    return found


@cache
def touching(size: Size) -> list[tuple[int, int]]:
    """Every two cells that share a side."""
    return [
        pair for way in (Direction.LEFT, Direction.UP) for line in lines(size, way) for pair in pairwise(line)
    ]


@cache
def _walls(size: Size, corner: int) -> list[Wall]:
    (first, one), (second, other) = (
        (OPPOSITE[way], line) for way in DIRECTIONS for line in lines(size, way) if line[0] == corner
    )
    return [Wall(other, along=second, away=first), Wall(one, along=first, away=second)]
