"""Expectimax: the best over moves of the mean over new tiles, with an evaluator at the leaves."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import NamedTuple

from game.coach.evaluator import Evaluator, fitted
from game.coach.formation import neighbours, touching
from game.rules.board import DIRECTIONS, STANDARD, Board, Cells, Direction, Size, slid

DEPTHS = range(1, 7)
NEW_TILES = ((1, 0.9), (2, 0.1))
"""Each new tile's exponent and chance."""
SAMPLED_CELLS = 4
"""On a board larger than 4x4, at most this many empty cells stand in for all of them."""
_UNLIKELY = 0.002
"""A line of play less likely than this is not followed further. Depths up to 3 never meet it."""
_REMEMBERED = 10_000


class Advice(NamedTuple):
    best: Direction | None
    """None where no move is left."""
    values: dict[Direction, float]
    """Each legal move's points plus those expected after it."""
    depth: int


def look_ahead(board: Board, evaluator: Evaluator, depth: int) -> Generator[None, None, Advice]:
    """Advice from looking `depth` moves ahead."""
    tree = Tree(evaluator)
    values = {}
    for direction, after, points in options(board.size, cells_for(board, evaluator)):
        values[direction] = points + (yield from tree.value(after, depth - 1, 1.0))
    return Advice(max(values, key=values.__getitem__, default=None), values, depth)


def cells_for(board: Board, evaluator: Evaluator) -> Cells:
    """The board as this evaluator can take it."""
    if board.size != evaluator.size:
        raise ValueError(f"this evaluator is for {evaluator.size} boards, not {board.size}")
    return fitted(board.cells, evaluator.ceiling)


def options(size: Size, cells: Cells) -> Iterator[tuple[Direction, Cells, int]]:
    """Each legal move, with the cells it leaves and its points."""
    for direction in DIRECTIONS:
        after, points = slid(size, cells, direction)
        if after != cells:
            yield direction, after, points


def landing_cells(after: Cells) -> list[int]:
    """Where a new tile can land; on a large board, an evenly spaced sample of that."""
    empty = [cell for cell, power in enumerate(after) if not power]
    if len(after) <= STANDARD.area:
        return empty
    stride = -(-len(empty) // SAMPLED_CELLS)
    return empty[::stride]


def _mean_outlook(evaluator: Evaluator, after: Cells, landings: list[int]) -> Generator[None, None, float]:
    """The outlook after a new tile, averaged over every tile on each of these cells."""
    outlook = evaluator.outlook
    cells = list(after)
    total = 0.0
    for cell in landings:
        for power, chance in NEW_TILES:
            cells[cell] = power
            total += chance * outlook(tuple(cells))
        cells[cell] = 0
        yield None
    return total / len(landings)


def risk(size: Size, after: Cells) -> float:
    """The chance that the new tile ends the game, once a slide has left these cells."""
    if after.count(0) != 1:
        return 0.0
    cell = after.index(0)
    if any(after[first] == after[second] for first, second in touching(size)):
        return 0.0
    around = [after[other] for other in neighbours(size)[cell]]
    return sum((chance for power, chance in NEW_TILES if power not in around), 0.0)


def danger(size: Size, after: Cells, tiles: int) -> float:
    """The exact chance that one of the next so many tiles ends the game, however carefully it is played."""
    if after.count(0) > tiles:
        return 0.0
    if tiles == 1:
        return risk(size, after)
    empty = [cell for cell, power in enumerate(after) if not power]
    total = 0.0
    for cell in empty:
        for power, chance in NEW_TILES:
            least = 1.0
            for _, cells, _ in options(size, (*after[:cell], power, *after[cell + 1 :])):
                if not (least := min(least, danger(size, cells, tiles - 1))):
                    break
            total += chance * least
    return total / len(empty)


class Tree:
    """One search, which remembers the boards that different orders of play both reach."""

    def __init__(self, evaluator: Evaluator, *, thorough: bool = False) -> None:
        """A `thorough` search follows even the least likely lines."""
        self._unlikely = 0.0 if thorough else _UNLIKELY
        self._evaluator = evaluator
        self._known: dict[tuple[Cells, int], float] = {}
        self.landings_tried = 0
        """A measure of the work done that is the same on every device."""

    def value(self, after: Cells, moves: int, likelihood: float) -> Generator[None, None, float]:
        """What is to come after a slide, looking this many more moves ahead."""
        if not moves:
            return self._evaluator.value(after)
        value = self._known.get((after, moves))
        if value is None:
            value = yield from self._mean(after, moves, likelihood)
            if len(self._known) < _REMEMBERED:
                self._known[after, moves] = value
        return value

    def _mean(self, after: Cells, moves: int, likelihood: float) -> Generator[None, None, float]:
        landings = landing_cells(after)
        self.landings_tried += len(landings)
        if moves == 1:
            return (yield from _mean_outlook(self._evaluator, after, landings))
        total = 0.0
        for cell in landings:
            for power, chance in NEW_TILES:
                cells = (*after[:cell], power, *after[cell + 1 :])
                total += chance * (yield from self._best(cells, moves, likelihood * chance / len(landings)))
            yield None
        return total / len(landings)

    def _best(self, cells: Cells, moves: int, likelihood: float) -> Generator[None, None, float]:
        if likelihood < self._unlikely:
            return self._evaluator.outlook(cells)
        best = 0.0
        for _, after, points in options(self._evaluator.size, cells):
            value = yield from self.value(after, moves - 1, likelihood)
            best = max(best, points * self._evaluator.point_value + value)
        return best
