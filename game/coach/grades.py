"""How much a move gave away, in a word."""

from __future__ import annotations

from game.coach.evaluator import Evaluator

GRADES = ("forced", "best", "good", "inaccuracy", "mistake", "blunder")
_LIMITS = (("good", 0.015), ("inaccuracy", 0.05), ("mistake", 0.15))
"""The largest share of the outlook that a move of each grade loses."""
_HALF_CREDIT = 0.0075
_HEURISTIC_LENIENCE = 3
"""The heuristic is rougher, so a move must lose this many times as much to earn the same grade."""


def _loss(cost: float, outlook: float, evaluator: Evaluator) -> float:
    """The share of the outlook that a move lost, which lets early and late moves compare."""
    if not cost:
        return 0.0
    return cost / outlook / (1 if evaluator.learned else _HEURISTIC_LENIENCE)


def grade(cost: float, outlook: float, evaluator: Evaluator) -> str:
    """The grade of an unforced move that is worth `cost` less than the best one's `outlook`."""
    if not cost:
        return "best"
    if cost <= evaluator.noise:
        return "good"
    lost = _loss(cost, outlook, evaluator)
    return next((name for name, limit in _LIMITS if lost <= limit), "blunder")


def credit(cost: float, outlook: float, evaluator: Evaluator) -> float:
    """What a move adds to accuracy: 1 for the best, falling towards 0."""
    return 1 / (1 + (_loss(cost, outlook, evaluator) / _HALF_CREDIT) ** 2)
