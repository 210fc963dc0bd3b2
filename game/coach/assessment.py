"""One move of a game, judged by itself. `review.py` adds these up."""

from __future__ import annotations

from collections.abc import Generator
from statistics import fmean
from typing import NamedTuple

from game.coach.evaluator import Evaluator
from game.coach.findings import Verdict
from game.coach.grades import loss, verdict_from
from game.coach.judgement import judged
from game.coach.search import NEW_TILES, landing_cells
from game.rules.board import Board, Cells, Direction

Step = tuple[Board, Direction, Board]
"""A board, the direction played, and the board with its new tile."""

_TIGHT = 3
"""Luck is measured where a slide leaves at most this many empty cells. With more, one tile hardly matters."""


class Assessment(NamedTuple):
    verdict: Verdict
    best_worth: float
    worth: float
    """Of the move that was played."""
    banked: int
    """How much of that worth the move scored at once."""
    # The rest stay zero where the coach is unsure.
    loss: float = 0.0
    random_loss: float = 0.0
    """The share that a random move would have given away."""
    luck: float = 0.0
    """The outlook with the tile that came, less the mean over all that could have."""
    luck_variance: float = 0.0


def assessed(step: Step, evaluator: Evaluator) -> Generator[None, None, Assessment]:
    board, played, following = step
    judgement = yield from judged(board, evaluator)
    verdict = verdict_from(judgement, played)
    best, choice = judgement.choices[verdict.best], judgement.choices[played]
    worths = best.worth, choice.worth, choice.points * evaluator.point_value
    if not judgement.sure:
        return Assessment(verdict, *worths)
    random_loss = fmean([loss(judgement, way) for way in judgement.choices])
    luck = _luck(choice.after, following.cells, evaluator)
    return Assessment(verdict, *worths, loss(judgement, played), random_loss, *luck)


def _luck(after: Cells, following: Cells, evaluator: Evaluator) -> tuple[float, float]:
    """How the tile that came compares with all that could have, and the variance of that."""
    if after.count(0) > _TIGHT:
        return 0.0, 0.0
    landings = landing_cells(after)
    mean = mean_square = 0.0
    for cell in landings:
        for power, chance in NEW_TILES:
            outlook = evaluator.outlook((*after[:cell], power, *after[cell + 1 :]))
            mean += chance * outlook / len(landings)
            mean_square += chance * outlook * outlook / len(landings)
    return evaluator.outlook(following) - mean, max(mean_square - mean * mean, 0.0)
