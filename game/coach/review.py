"""Sums a game up: accuracy, the moves that decided it, a habit, and luck.

A review works back from the last move, so even a very long game is soon told where it was lost.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Generator
from typing import NamedTuple

from game.coach.assessment import Assessment, Step, assessed
from game.coach.ending import LONGEST_ENDING, Ending, ending_of
from game.coach.evaluator import Evaluator
from game.coach.findings import Grade, Habit, Point, Reason, Report, Verdict

_MOMENTS = 5
_CRISIS_MOVES = 10
"""Errors this close together count as one crisis."""
_RANDOM_ACCURACY = 0.25
_HABIT_TILE = 16


class _Error(NamedTuple):
    """A mistake or a blunder. The greater of two is the more important."""

    standing: bool
    """Whether the game never made it good, by a new largest tile or by a board as promising."""
    cost: float
    number: int


def _shows_habit(reason: Reason) -> bool:
    """Almost any two moves differ in some pair of small tiles, so that tells nothing about the player."""
    small = reason.point is Point.MORE_PAIRS or reason.tile < _HABIT_TILE
    return not (reason.habit is Habit.MERGING and small)


class Review:
    """Takes a game's moves from the last to the first, and can report at any moment."""

    def __init__(self, total: int) -> None:
        self.ending: Ending | None = None
        """Of a lost game, once the review has come back far enough to tell."""
        self._total = total
        self._verdicts: list[Verdict] = []
        self._last_moves: dict[int, Assessment] = {}
        self._lost = False
        self._errors: list[_Error] = []
        self._later_promise = 0.0
        """The most that the moves added so far promised, seen from before them."""
        self._unsure: list[int] = []
        self._habit_costs: defaultdict[Habit, float] = defaultdict(float)
        self._loss = self._random_loss = self._luck = self._luck_variance = 0.0

    def add(self, step: Step, evaluator: Evaluator) -> Generator[None, None, None]:
        """The move before those added so far."""
        board, _, following = step
        move = yield from assessed(step, evaluator)
        number, made_top = self._total - len(self._verdicts), following.top > board.top
        if number == self._total:
            self._lost = following.stuck
        if self._lost and not self.ending:
            self._note_ending(number, move, made_top=made_top)
        self._note_error(number, move, made_top=made_top)
        self._verdicts.append(move.verdict)
        if move.verdict.grade is Grade.UNSURE:
            self._unsure.append(number)
        self._loss += move.loss
        self._random_loss += move.random_loss
        self._luck += move.luck
        self._luck_variance += move.luck_variance
        yield None

    def report(self) -> Report:
        last_healthy, turning_point = self.ending or (None, None)
        # The game may as well have turned at any move since then that could not be judged.
        blamed = last_healthy is not None and last_healthy >= max(self._unsure[:1], default=0)
        mostly_judged = 2 * len(self._unsure) < len(self._verdicts)
        habit = max(self._habit_costs, key=self._habit_costs.__getitem__, default=None)
        return Report(
            tuple(reversed(self._verdicts)),
            self._total,
            self._accuracy() if mostly_judged else None,
            self._deciding(turning_point),
            turning_point if blamed else None,
            habit if mostly_judged else None,
            self._luck_rank() if mostly_judged else None,
            second_chance=last_healthy,
        )

    def _note_ending(self, number: int, move: Assessment, *, made_top: bool) -> None:
        # The move that made the largest tile is not taken back, unless it also ended the game.
        if not made_top or number == self._total:
            self._last_moves[number] = move
        if made_top or number == 1 or len(self._last_moves) == LONGEST_ENDING:
            self.ending = ending_of(self._last_moves)

    def _note_error(self, number: int, move: Assessment, *, made_top: bool) -> None:
        promise = math.inf if made_top else move.banked + self._later_promise
        verdict, cost = move.verdict, move.best_worth - move.worth
        if verdict.grade.serious:
            self._errors.append(_Error(promise < move.best_worth, cost, number))
        if verdict.reason and _shows_habit(verdict.reason):
            self._habit_costs[verdict.reason.habit] += cost
        self._later_promise = max(promise, move.worth)

    def _deciding(self, turning_point: int | None) -> tuple[int, ...]:
        """The turning point, the error that ended the game, and then one move for each other crisis."""
        chosen = list(dict.fromkeys(filter(None, (turning_point, self._fatal_move()))))
        for *_, number in sorted(self._errors, reverse=True):
            if len(chosen) < _MOMENTS and all(abs(number - other) > _CRISIS_MOVES for other in chosen):
                chosen.append(number)
        return tuple(chosen)

    def _fatal_move(self) -> int | None:
        """The last choice of a lost game, if it was an error."""
        for number, move in self._last_moves.items():
            if move.verdict.grade is not Grade.FORCED:
                return number if move.verdict.grade.faulty else None
        return None

    def _accuracy(self) -> float | None:
        """1 for no loss, and `_RANDOM_ACCURACY` for what random moves would lose on these boards."""
        if not self._random_loss:
            return 1.0 if any(verdict.grade is Grade.BEST for verdict in self._verdicts) else None
        return round(1 / (1 + (1 / _RANDOM_ACCURACY - 1) * self._loss / self._random_loss), 3)

    def _luck_rank(self) -> float | None:
        """Where the summed luck stands in a normal distribution of its own variance."""
        if self._luck_variance < 1e-9:
            return None
        return round((1 + math.erf(self._luck / math.sqrt(2 * self._luck_variance))) / 2, 2)
