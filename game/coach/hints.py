"""A judgement, as the player is told it before moving."""

from __future__ import annotations

from game.coach.findings import Grade, Hint
from game.coach.formation import uncorners
from game.coach.grades import grade
from game.coach.judgement import Judgement
from game.coach.reasons import reason
from game.coach.toolkit import goal_of

_AS_GOOD = 0.99
"""A move worth this share of the best is about as good."""


def hint_from(judgement: Judgement) -> Hint:
    board, choices = judgement.board, judgement.choices
    if not choices:
        return Hint(None, goal_of(board), {})
    best, *rivals = choices
    equals = [
        way
        for way in rivals
        if choices[way].worth >= _AS_GOOD * choices[best].worth
        and grade(judgement, way) in (Grade.BEST, Grade.GOOD)
        and not uncorners(board.size, board.cells, choices[way].after)
    ]
    # The reason is about the most tempting move that is really worse.
    rival = next((way for way in rivals if way not in equals), None)
    return Hint(
        best,
        goal_of(board),
        judgement.chances(),
        reason=reason(board, best, rival) if rival else None,
        equals=tuple(equals),
        risk=choices[best].risk,
        uncornered=board.top if uncorners(board.size, board.cells, choices[best].after) else 0,
        sure=judgement.sure,
        only_move=not rivals,
    )
