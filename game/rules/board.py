"""Slide and merge: a board and a direction give a board, points and motions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from game.core import sliding
from game.core.sliding import face

SIDES = range(2, 9)

Cells = tuple[int, ...]
"""Exponents, row by row: 0 is an empty cell, 1 is a 2, 11 is a 2048."""


class Direction(Enum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"

    # Enum hashes its name in Python code, which would be a large share of every slide.
    __hash__ = object.__hash__


DIRECTIONS = tuple(Direction)


class Size(NamedTuple):
    rows: int
    columns: int

    @classmethod
    def checked(cls, rows: object, columns: object) -> Size:
        if type(rows) is not int or rows not in SIDES:
            raise ValueError(f"a board has 2 to 8 rows, not {rows!r}")
        if type(columns) is not int or columns not in SIDES:
            raise ValueError(f"a board has 2 to 8 columns, not {columns!r}")
        return cls(rows, columns)

    @property
    def area(self) -> int:
        return self.rows * self.columns

    @property
    def goal(self) -> int:
        return sliding.goal(self.area)

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"


STANDARD = Size(4, 4)


class Motion(NamedTuple):
    """Where one tile went, as cell indexes. Both tiles of a merge share a target."""

    source: int
    target: int
    merged: bool


class Slide(NamedTuple):
    board: Board
    points: int
    motions: tuple[Motion, ...]


class Board:
    """An immutable grid of tiles. Build one with `from_rows`; the constructor trusts its arguments."""

    __slots__ = ("_cells", "_size")

    def __init__(self, size: Size, cells: Cells) -> None:
        self._size = size
        self._cells = cells

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[int]]) -> Board:
        """The board with these face values; 0 is an empty cell."""
        try:
            grid = [list(row) for row in rows]
        except TypeError:
            raise ValueError(f"a board is a list of rows of tiles, not {rows!r}") from None
        size = Size.checked(len(grid), len(grid[0]) if grid else 0)
        for number, row in enumerate(grid, 1):
            if len(row) != size.columns:
                raise ValueError(f"row {number} has {len(row)} cells, but row 1 has {size.columns}")
        return cls(size, tuple(_power(value) for row in grid for value in row))

    @property
    def size(self) -> Size:
        return self._size

    @property
    def cells(self) -> Cells:
        return self._cells

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """Face values, row by row."""
        values, width = tuple(map(face, self._cells)), self._size.columns
        return tuple(values[start : start + width] for start in range(0, len(values), width))

    @property
    def top(self) -> int:
        """The face value of the largest tile."""
        return face(max(self._cells))

    @property
    def stuck(self) -> bool:
        """Whether no direction changes the board."""
        return all(slid(self._size, self._cells, direction)[0] == self._cells for direction in DIRECTIONS)

    @property
    def legal_moves(self) -> tuple[Direction, ...]:
        """The directions that change the board."""
        return tuple(way for way in DIRECTIONS if slid(self._size, self._cells, way)[0] != self._cells)

    def slide(self, direction: Direction) -> Slide:
        """What sliding does, before any new tile."""
        cells, points = slid(self._size, self._cells, checked_direction(direction))
        motions = tuple(
            Motion(line[source], line[target], merged)
            for line in lines(self._size, direction)
            for source, target, merged in slide_line(tuple(self._cells[cell] for cell in line))[2]
        )
        return Slide(Board(self._size, cells), points, motions)

    def placed(self, cell: int, power: int) -> Board:
        """This board with one cell set."""
        return Board(self._size, (*self._cells[:cell], power, *self._cells[cell + 1 :]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._cells == other._cells and self._size == other._size

    def __hash__(self) -> int:
        return hash((self._size, self._cells))

    def __repr__(self) -> str:
        return f"Board.from_rows({[list(row) for row in self.rows]})"

    def __str__(self) -> str:
        width = len(str(self.top))
        return "\n".join(" ".join(f"{value or '.':>{width}}" for value in row) for row in self.rows)

    def _repr_svg_(self) -> str:
        """Notebooks call this to draw the board."""
        from game.rules.notebook import svg

        return svg(self.rows)


def checked_direction(direction: object) -> Direction:
    if not isinstance(direction, Direction):
        raise ValueError(f"a direction is one of Direction.UP, DOWN, LEFT and RIGHT, not {direction!r}")
    return direction


def slid(size: Size, cells: Cells, direction: Direction) -> tuple[Cells, int]:
    """The cells and points after a slide: the fast path for replaying and searching."""
    readers, in_row_order = _geometry(size, direction)
    joined: Cells = ()
    points = 0
    for read in readers:
        line, gained, _ = slide_line(read(cells))
        joined += line
        points += gained
    return in_row_order(joined), points


@lru_cache(maxsize=4096)
def slide_line(line: Cells) -> tuple[Cells, int, tuple[Motion, ...]]:
    """The line after sliding towards index 0, its points and its motions."""
    packed, points, motions = sliding.slide_line(line)
    return packed, points, tuple(Motion(*motion) for motion in motions)


@cache
def lines(size: Size, direction: Direction) -> tuple[tuple[int, ...], ...]:
    """The cell indexes of each line, starting from the edge that tiles slide towards."""
    return tuple(map(tuple, sliding.lines(size.rows, size.columns, direction.value)))


_Picker = Callable[[Cells], Cells]


@cache
def _geometry(size: Size, direction: Direction) -> tuple[list[_Picker], _Picker]:
    order = [cell for line in lines(size, direction) for cell in line]
    readers: list[_Picker] = [itemgetter(*line) for line in lines(size, direction)]
    return readers, itemgetter(*map(order.index, range(size.area)))


def _power(value: object) -> int:
    if type(value) is not int or value < 0 or value == 1 or value & (value - 1):
        raise ValueError(f"a tile is 0 or a power of two from 2 up, not {value!r}")
    return max(value.bit_length() - 1, 0)
