"""What the coach tells: plain values, with no search or table behind them."""

from __future__ import annotations

from collections import Counter
from enum import StrEnum, auto
from typing import NamedTuple

from game.rules.board import STANDARD, Direction

COACH = "3"
"""Kept with every review. Change it with the tables or the grading, so that old reviews are made anew."""


class Grade(StrEnum):
    FORCED = auto()
    BEST = auto()
    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()
    UNSURE = auto()

    @property
    def serious(self) -> bool:
        """Whether the guard warns of it."""
        return self is Grade.MISTAKE or self is Grade.BLUNDER

    @property
    def faulty(self) -> bool:
        """Whether another move was clearly better."""
        return self is Grade.INACCURACY or self.serious


class Habit(StrEnum):
    CORNER = auto()
    FULL_ROW = auto()
    WALL = auto()
    CHAIN = auto()
    TRAPPED_TILE = auto()
    MERGING = auto()
    ROOM = auto()


class Point(StrEnum):
    """The kinds of fact that a reason can state. The catalogue words each as `why.NAME`."""

    RISKS_LOSS = auto()
    LEAVES_CORNER = auto()
    SLIDES_OPEN_ROW = auto()
    TAKES_CORNER = auto()
    FORCED_OFF = auto()
    LEAVES_WALL = auto()
    FILLS_ROW = auto()
    MERGES = auto()
    PARTS_CHAIN = auto()
    JOINS_CHAIN = auto()
    PARTS_PAIR = auto()
    JOINS_PAIR = auto()
    TRAPS = auto()
    BURIES = auto()
    MORE_ROOM = auto()
    MORE_PAIRS = auto()
    OPENS_ROW = auto()
    ROOM_AHEAD = auto()
    CLOSER_SIZES = auto()

    @property
    def habit(self) -> Habit:
        return _HABITS[self]


_HABITS = {
    Point.RISKS_LOSS: Habit.ROOM,
    Point.LEAVES_CORNER: Habit.CORNER,
    Point.SLIDES_OPEN_ROW: Habit.FULL_ROW,
    Point.TAKES_CORNER: Habit.CORNER,
    Point.FORCED_OFF: Habit.WALL,
    Point.LEAVES_WALL: Habit.WALL,
    Point.FILLS_ROW: Habit.FULL_ROW,
    Point.MERGES: Habit.MERGING,
    Point.PARTS_CHAIN: Habit.CHAIN,
    Point.JOINS_CHAIN: Habit.CHAIN,
    Point.PARTS_PAIR: Habit.MERGING,
    Point.JOINS_PAIR: Habit.MERGING,
    Point.TRAPS: Habit.TRAPPED_TILE,
    Point.BURIES: Habit.TRAPPED_TILE,
    Point.MORE_ROOM: Habit.ROOM,
    Point.MORE_PAIRS: Habit.MERGING,
    Point.OPENS_ROW: Habit.FULL_ROW,
    Point.ROOM_AHEAD: Habit.ROOM,
    Point.CLOSER_SIZES: Habit.CHAIN,
}


class Reason(NamedTuple):
    """A fact that sets the best move apart from a rival."""

    point: Point
    rival: Direction
    cells: tuple[int, ...] = ()
    """The tiles that it speaks of, on the board before the move."""
    tile: int = 0
    """The tile that it names; for `MORE_ROOM` and `MORE_PAIRS`, the best move's count."""
    other: int = 0
    """A second tile, a chance in percent, or the rival's count."""

    @property
    def habit(self) -> Habit:
        return self.point.habit


class Hint(NamedTuple):
    best: Direction | None
    """None where no move is left."""
    goal: int
    """The tile that the chances are about."""
    chances: dict[Direction, float]
    """For each legal move, from 0 to 1. Empty where the coach gives no figure."""
    reason: Reason | None = None
    equals: tuple[Direction, ...] = ()
    """The other moves that are about as good."""
    risk: float = 0.0
    """The chance that the best move loses on the next tile."""
    uncornered: int = 0
    """The tile that the best move takes out of its corner, or 0."""
    sure: bool = True
    only_move: bool = False
    corner_lost: bool = False
    """Whether every move takes that tile out of its corner."""
    survival: dict[Direction, float] = {}  # noqa: RUF012
    """On 4x4 from 2048 on, each legal move's chance of getting through the stretch: see `stretches.py`."""
    moves_to_last: int = 0
    """About how many moves that takes."""


class Verdict(NamedTuple):
    played: Direction
    best: Direction
    grade: Grade
    goal: int
    chance: float | None
    """After the played move: of reaching the goal or, if the move is `late`, of surviving the stretch."""
    best_chance: float | None
    loss: float
    """The share of the best move's worth that was given away."""
    reason: Reason | None = None
    """What was wrong with a faulty move, where that can be put in words."""

    @property
    def late(self) -> bool:
        """Whether the board held 2048 or more."""
        return self.goal > STANDARD.goal


class Report(NamedTuple):
    moves: tuple[Verdict, ...]
    total: int
    """The moves in the game. A review that is under way has graded only the last ones."""
    accuracy: float | None
    deciding: tuple[int, ...]
    """Move numbers, counted from 1, the most important first."""
    lost_at: int | None
    """The first of those, if it is the turning point of a lost game."""
    habit: Habit | None
    """The one that cost most."""
    luck: float | None
    """The share of games that have worse tiles."""
    coach: str = COACH
    second_chance: int | None = None
    """Of a lost game: how many moves had been made at its last healthy board. A kept review leaves it out."""

    @property
    def numbers(self) -> range:
        """Those of the graded moves, counted from 1."""
        return range(self.total - len(self.moves) + 1, self.total + 1)

    def verdict(self, number: int) -> Verdict | None:
        return self.moves[number - self.numbers.start] if number in self.numbers else None

    @property
    def complete(self) -> bool:
        return len(self.moves) == self.total

    @property
    def current(self) -> bool:
        """Whether today's coach made it."""
        return self.coach == COACH

    @property
    def counts(self) -> dict[Grade, int]:
        counted = Counter(move.grade for move in self.moves)
        return {grade: counted[grade] for grade in Grade}
