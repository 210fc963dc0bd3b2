"""How much a move gave away: in a word, and as a verdict."""

from __future__ import annotations

from game.coach.findings import Grade, Verdict
from game.coach.judgement import Judgement
from game.coach.reasons import reason
from game.coach.search import danger
from game.coach.toolkit import goal_of
from game.rules.board import STANDARD, Direction

_TAUGHT_LIMITS = ((Grade.GOOD, 0.06), (Grade.INACCURACY, 0.16), (Grade.MISTAKE, 0.4))
_POINTS_LIMITS = ((Grade.GOOD, 0.025), (Grade.INACCURACY, 0.08), (Grade.MISTAKE, 0.2))
"""The largest share of the best move's worth that a move of each grade loses."""
_PLAIN_RISK = 0.9
"""Running this risk of losing at once, where the best move runs none, takes no table to judge."""
_PLAIN_DANGER = 0.1
_DANGER_TILES = 3


def loss(judgement: Judgement, played: Direction) -> float:
    """The share of the best move's worth that a move gives away, which lets early and late moves compare."""
    most = next(iter(judgement.choices.values())).worth
    return 1 - judgement.choices[played].worth / most if most else 0.0


def grade(judgement: Judgement, played: Direction) -> Grade:
    if len(judgement.choices) == 1:
        return Grade.FORCED
    best, choice = next(iter(judgement.choices.values())), judgement.choices[played]
    if choice.risk >= _PLAIN_RISK and not best.risk:
        return Grade.BLUNDER
    if not judgement.sure:
        return Grade.MISTAKE if _plainly_dangerous(judgement, played) else Grade.UNSURE
    if choice.worth == best.worth:
        return Grade.BEST
    if best.worth - choice.worth <= judgement.noise and choice.risk <= best.risk:
        return Grade.GOOD
    limits = _POINTS_LIMITS if judgement.evaluator.point_value else _TAUGHT_LIMITS
    lost = loss(judgement, played)
    return next((name for name, limit in limits if lost <= limit), Grade.BLUNDER)


def _plainly_dangerous(judgement: Judgement, played: Direction) -> bool:
    """Whether the move may well lose within a few tiles, however they are played, and the best cannot."""
    size, choices = judgement.board.size, judgement.choices
    # With fewer cells, a safe move may only put off the end, and an expert rightly takes the risk.
    if size.area <= STANDARD.area or danger(size, choices[played].after, _DANGER_TILES) < _PLAIN_DANGER:
        return False
    return not danger(size, next(iter(choices.values())).after, _DANGER_TILES)


def verdict_from(judgement: Judgement, played: Direction) -> Verdict:
    """Raises ValueError if the move is blocked."""
    board = judgement.board
    if played not in judgement.choices:
        raise ValueError(f"{played!r} does not move {board!r}")
    best, graded, chances = next(iter(judgement.choices)), grade(judgement, played), judgement.chances()
    return Verdict(
        played,
        best,
        graded,
        goal_of(board),
        chances.get(played),
        chances.get(best),
        round(loss(judgement, played), 3),
        reason(board, best, played) if graded.faulty else None,
    )
