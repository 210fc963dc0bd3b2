"""Grades a game move by move, and sums it up: accuracy, the moves that decided it, a habit, and luck."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Generator
from typing import NamedTuple

from game.coach.evaluator import Evaluator
from game.coach.findings import Grade, Habit, Point, Reason, Report, Verdict
from game.coach.grades import loss, verdict_from
from game.coach.judgement import Judgement, judged
from game.coach.search import NEW_TILES, landing_cells
from game.rules.board import Board, Cells, Direction

Step = tuple[Board, Direction, Board]
"""A board, the direction played, and the board with its new tile."""

_MOMENTS = 5
_CRISIS_MOVES = 10
"""Errors this close together count as one crisis."""
_RANDOM_ACCURACY = 0.25
_HABIT_TILE = 16
_TIGHT = 3
"""Luck is measured where a slide leaves at most this many empty cells. With more, one tile hardly matters."""


class _Error(NamedTuple):
    number: int
    cost: float
    prospect: float
    """What the best move promised. The error was survived if the game comes to promise as much again."""
    serious: bool


def _shows_habit(reason: Reason) -> bool:
    """Almost any two moves differ in some pair of small tiles, so that tells nothing about the player."""
    small = reason.point is Point.MORE_PAIRS or reason.tile < _HABIT_TILE
    return not (reason.habit is Habit.MERGING and small)


class Review:
    """Fills up as each `add` is driven, and can report at any moment."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._moves: list[Verdict] = []
        self._standing: list[_Error] = []
        self._survived: list[_Error] = []
        self._habit_costs: defaultdict[Habit, float] = defaultdict(float)
        self._loss = self._random_loss = 0.0
        self._luck = self._luck_variance = 0.0
        self._score = 0
        self._over = False

    def add(self, step: Step, evaluator: Evaluator) -> Generator[None, None, None]:
        board, played, following = step
        judgement = yield from judged(board, evaluator)
        verdict = verdict_from(judgement, played)
        self._moves.append(verdict)
        self._note_error(judgement, verdict)
        if max(following.cells) > max(board.cells):
            self._survive(math.inf)
        self._score += judgement.choices[played].points
        self._over = len(self._moves) == self._total and following.stuck
        if judgement.sure:
            self._loss += loss(judgement, played)
            for way in judgement.choices:
                self._random_loss += loss(judgement, way) / len(judgement.choices)
            self._note_luck(judgement.choices[played].after, following.cells, judgement)
        yield None

    def report(self) -> Report:
        deciding = self._deciding()
        lost = self._over and any(error.number in deciding[:1] for error in self._standing)
        unsure = [number for number, move in enumerate(self._moves, 1) if move.grade is Grade.UNSURE]
        # The game may have been lost at any later move that could not be judged.
        lost = lost and max(unsure, default=0) < deciding[0]
        mostly_judged = 2 * len(unsure) < len(self._moves)
        habit = max(self._habit_costs, key=self._habit_costs.__getitem__, default=None)
        return Report(
            tuple(self._moves),
            self._total,
            self._accuracy(),
            tuple(deciding),
            deciding[0] if lost else None,
            habit if mostly_judged else None,
            self._luck_rank() if mostly_judged else None,
        )

    def _note_error(self, judgement: Judgement, verdict: Verdict) -> None:
        best, played = judgement.choices[verdict.best], judgement.choices[verdict.played]
        banked = self._score * judgement.evaluator.point_value
        self._survive(banked + played.worth)
        if verdict.grade.faulty:
            cost = (best.worth - played.worth) / judgement.scale
            self._standing.append(_Error(len(self._moves), cost, banked + best.worth, verdict.grade.serious))
            if verdict.reason and _shows_habit(verdict.reason):
                self._habit_costs[verdict.reason.habit] += cost

    def _survive(self, prospect: float) -> None:
        self._survived += [error for error in self._standing if error.prospect <= prospect]
        self._standing = [error for error in self._standing if error.prospect > prospect]

    def _deciding(self) -> list[int]:
        """One move for each crisis: those never made good first, and within each kind the costliest."""
        standing = sorted(self._standing, key=lambda error: error.cost, reverse=True)
        survived = sorted(self._survived, key=lambda error: error.cost, reverse=True)
        candidates = [error.number for error in standing if error.serious]
        if self._over and not candidates:
            # A game can slip away with no serious mistake.
            candidates = [error.number for error in standing[:1]]
        candidates += [error.number for error in survived if error.serious]
        chosen: list[int] = []
        for number in candidates:
            if len(chosen) < _MOMENTS and all(abs(number - other) > _CRISIS_MOVES for other in chosen):
                chosen.append(number)
        fatal = self._fatal_move()
        if fatal and fatal not in chosen:
            chosen.insert(1, fatal)
        return chosen[:_MOMENTS]

    def _fatal_move(self) -> int | None:
        """The last choice of a lost game, if it was an error."""
        for number in range(len(self._moves) if self._over else 0, 0, -1):
            grade = self._moves[number - 1].grade
            if grade is not Grade.FORCED:
                return number if grade.faulty else None
        return None

    def _accuracy(self) -> float | None:
        """1 for no loss, and `_RANDOM_ACCURACY` for what random moves would lose on these boards."""
        if not self._random_loss:
            return 1.0 if any(move.grade is Grade.BEST for move in self._moves) else None
        return round(1 / (1 + (1 / _RANDOM_ACCURACY - 1) * self._loss / self._random_loss), 3)

    def _note_luck(self, after: Cells, following: Cells, judgement: Judgement) -> None:
        """Adds how the tile that came compares with all that could have."""
        if after.count(0) > _TIGHT:
            return
        evaluator, scale, landings = judgement.evaluator, judgement.scale, landing_cells(after)
        mean = mean_square = 0.0
        for cell in landings:
            for power, chance in NEW_TILES:
                outlook = evaluator.outlook((*after[:cell], power, *after[cell + 1 :])) / scale
                mean += chance * outlook / len(landings)
                mean_square += chance * outlook * outlook / len(landings)
        self._luck += evaluator.outlook(following) / scale - mean
        self._luck_variance += max(mean_square - mean * mean, 0.0)

    def _luck_rank(self) -> float | None:
        """Where the summed luck stands in a normal distribution of its own variance."""
        if self._luck_variance < 1e-9:
            return None
        return round((1 + math.erf(self._luck / math.sqrt(2 * self._luck_variance))) / 2, 2)
