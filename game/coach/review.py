"""Grades a game move by move, and tells what the moves cost from what the tiles gave or took."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple

from game.coach.evaluator import Evaluator
from game.coach.grades import GRADES, credit, grade
from game.coach.search import SAMPLED_CELLS, cells_for, landing_cells, mean_outlook, options, risk
from game.rules.board import STANDARD, Board, Cells, Direction

__all__ = ["GRADES", "Review", "Verdict", "judge"]

_SERIOUS = ("mistake", "blunder")
_CRISIS_MOVES = 10
"""Serious errors this close together count as one crisis."""
_CONTENDER = 0.98
"""Unless the board is crowded, a move below this share of the best at a glance gets no second look."""
_CROWDED = 2


class Verdict(NamedTuple):
    played: Direction
    best: Direction
    grade: str
    cost: float
    """The best move's value minus this one's, in points."""
    luck: float
    """The outlook with the tile that came minus the mean over those that could have, in points."""
    outlook: float
    """The points expected from here on, before the move."""
    risk: float = 0.0
    """The chance of losing on the next tile, where another move had none; otherwise 0."""


def judge(board: Board, direction: Direction, evaluator: Evaluator) -> Generator[None, None, Verdict]:
    """The verdict on one move, before any new tile. Raises ValueError if the move is blocked."""
    return _verdict(board, direction, None, evaluator)


class Review:
    """Fills up while `run` is driven, and can be read at any moment."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.moves: list[Verdict] = []
        self.counts = dict.fromkeys(GRADES, 0)
        self.luck = 0.0
        self.evaluator = evaluator
        self._credit = 0.0
        self._clear_cost = 0.0
        self._crises: list[int] = []

    def run(self, steps: Iterable[tuple[Board, Direction, Board]]) -> Iterator[None]:
        """Review these moves: each is a board, the direction played, and the board with its new tile."""
        for board, direction, following in steps:
            self._add((yield from _verdict(board, direction, following, self.evaluator)))
            yield None

    @property
    def accuracy(self) -> float | None:
        """From 0 to 1, or None until a move has offered a choice."""
        choices = len(self.moves) - self.counts["forced"]
        return self._credit / choices if choices else None

    @property
    def luck_share(self) -> float:
        """The tiles' part in the result, from -1 (they took) to 1 (they gave). The moves' is the rest."""
        swing = abs(self.luck) + self._clear_cost
        return self.luck / swing if swing else 0.0

    def deciding(self, limit: int = 5) -> list[int]:
        """The indexes of the costliest mistakes, one for each crisis, in game order."""
        costliest = sorted(self._crises, key=lambda index: self.moves[index].cost, reverse=True)
        return sorted(costliest[:limit])

    def _add(self, verdict: Verdict) -> None:
        index = len(self.moves)
        self.moves.append(verdict)
        self.counts[verdict.grade] += 1
        self.luck += verdict.luck
        if verdict.grade != "forced":
            self._credit += credit(verdict.cost, verdict.outlook, self.evaluator)
        # The cost of a good move is mostly noise, which over thousands of moves would drown the luck.
        if verdict.grade != "good":
            self._clear_cost += verdict.cost
        if verdict.grade in _SERIOUS:
            if not self._crises or index - self._crises[-1] > _CRISIS_MOVES:
                self._crises.append(index)
            elif verdict.cost > self.moves[self._crises[-1]].cost:
                self._crises[-1] = index


def _verdict(
    board: Board, played: Direction, following: Board | None, evaluator: Evaluator
) -> Generator[None, None, Verdict]:
    size, cells = board.size, cells_for(board, evaluator)
    moves = {direction: (after, points) for direction, after, points in options(size, cells)}
    if played not in moves:
        raise ValueError(f"{played!r} does not move {board!r}")
    values = yield from _values(moves, played, cells.count(0), evaluator)
    best = max(values, key=lambda direction: (values[direction], direction is played))
    cost = values[best] - values[played]
    name = grade(cost, values[best], evaluator) if len(moves) > 1 else "forced"

    after, points = moves[played]
    danger = risk(size, after)
    if danger and all(risk(size, other) for other, _ in moves.values()):
        danger = 0.0
    if danger and name not in _SERIOUS and not risk(size, moves[best][0]):
        name = "mistake"

    luck = 0.0
    if following is not None:
        expected = values[played] - points if size.area <= STANDARD.area else None
        luck = yield from _luck(after, following.cells, expected, evaluator)
    return Verdict(played, best, name, cost, luck, values[best], danger)


def _values(
    moves: dict[Direction, tuple[Cells, int]], played: Direction, empty: int, evaluator: Evaluator
) -> Generator[None, None, dict[Direction, float]]:
    """The depth 2 values of the played move and of all that could be best."""
    glance = {direction: points + evaluator.value(after) for direction, (after, points) in moves.items()}
    if evaluator.size.area > STANDARD.area and empty > SAMPLED_CELLS:
        # A large board with room to spare is in no danger, and looking further would be slow.
        return glance
    hopeless = max(glance.values()) * _CONTENDER if evaluator.learned and empty > _CROWDED else 0.0
    values = {}
    for direction, (after, points) in moves.items():
        if direction is played or glance[direction] >= hopeless:
            values[direction] = points + (yield from mean_outlook(evaluator, after, landing_cells(after)))
    return values


def _luck(
    after: Cells, following: Cells, expected: float | None, evaluator: Evaluator
) -> Generator[None, None, float]:
    cell = next(cell for cell, power in enumerate(after) if not power and following[cell])
    if expected is None:
        # A sample that holds the tile's own cell keeps luck at zero on average.
        expected = yield from mean_outlook(evaluator, after, landing_cells(after, including=cell))
    return evaluator.outlook((*after[:cell], following[cell], *after[cell + 1 :])) - expected
