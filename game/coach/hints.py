"""A judgement, as the player is told it before moving."""

from __future__ import annotations

from game.coach.findings import Grade, Hint, Reason
from game.coach.formation import uncorners
from game.coach.grades import grade
from game.coach.judgement import Judgement
from game.coach.reasons import reason, slight_reason
from game.coach.stretches import moves_to_last
from game.coach.toolkit import goal_of
from game.rules.board import Board, Direction

_AS_GOOD = 0.99
"""A move worth this share of the best is about as good."""
_FEW_EMPTY = 4
"""With more empty cells than this, slight reasons mean little and take long to find."""


def hint_from(judgement: Judgement) -> Hint:
    board, choices = judgement.board, judgement.choices
    if not choices:
        return Hint(None, goal_of(board), {})
    best, *rivals = choices
    leaving = [way for way in choices if uncorners(board.size, board.cells, choices[way].after)]
    equals = [
        way
        for way in rivals
        if choices[way].worth >= _AS_GOOD * choices[best].worth
        and grade(judgement, way) in (Grade.BEST, Grade.GOOD)
        and way not in leaving
    ]
    chances, late = judgement.chances(), board.top >= board.size.goal
    return Hint(
        best,
        goal_of(board),
        {} if late else chances,
        reason=_first_reason(board, best, [way for way in rivals if way not in equals]),
        equals=tuple(equals),
        risk=choices[best].risk,
        uncornered=board.top if best in leaving else 0,
        sure=judgement.sure,
        only_move=not rivals,
        corner_lost=len(leaving) == len(choices),
        survival=chances if late else {},
        moves_to_last=moves_to_last(judgement.mass) if late and chances else 0,
    )


def _first_reason(board: Board, best: Direction, worse: list[Direction]) -> Reason | None:
    """About the most tempting of the worse moves that there is something to say of."""
    finders = (reason, slight_reason) if board.cells.count(0) <= _FEW_EMPTY else (reason,)
    return next(filter(None, (find(board, best, rival) for rival in worse for find in finders)), None)
