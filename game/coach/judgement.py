"""The one judgement of a board that hints, reviews and second tries all come from.

How far it looks depends on the board alone, never on the clock, so it is the same on every device.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

from game.coach.evaluator import Evaluator
from game.coach.formation import held_corners
from game.coach.late_table import LateTable
from game.coach.search import SAMPLED_CELLS, Tree, cells_for, options, risk
from game.coach.table import Table
from game.core.sliding import face
from game.rules.board import STANDARD, Board, Cells, Direction

CROWDED = 2
"""With this few empty cells, every move gets a second look."""
_ROOMY = 5
"""With more empty cells than this, one look is enough."""
_CONTENDER = 0.9
"""A move below this share of the best gets no further look."""
_CHEAP_PASS = 6
_CHEAP_PASS_SMALL = 16
_CHEAP_PASS_DESPERATE = 150
"""The search goes one move deeper for as long as its last pass tried at most this many landing cells."""
_DESPERATE = 5
"""On a small board, the end is near once less than this many times the table's noise is to come."""
_DEEPEST = 10
_NOISE_SHARE = 0.15
_CORNER_PRICE = 2
_CROWDED_CORNER_PRICE = 1.25
"""Leaving the corner must be worth this many times as much as keeping it, unless keeping it is riskier."""
_JUST_BELOW = 0.9999
_MOST_LIKELY = 0.99
_DIGITS = 7
"""Worths are rounded, so that moves which mirror each other tie whatever order they were added up in."""


class Choice(NamedTuple):
    after: Cells
    points: int
    worth: float
    risk: float
    """The chance that the next tile ends the game."""


class Judgement(NamedTuple):
    board: Board
    evaluator: Evaluator
    choices: dict[Direction, Choice]
    """Every legal move, the best first."""
    noise: float
    """A smaller gap than this between two worths means nothing."""

    @property
    def sure(self) -> bool:
        return isinstance(self.evaluator, Table) and self.evaluator.knows(self.board.cells)

    @property
    def mass(self) -> int:
        return sum(map(face, self.board.cells))

    def chances(self) -> dict[Direction, float]:
        """Each move's chance of the goal or, on 4x4 from 2048 on, of getting through the stretch.

        None is above a better move's. Empty where there is no figure.
        """
        table, board = self.evaluator, self.board
        late = isinstance(table, LateTable)
        if not (isinstance(table, Table) and self.sure and (late or board.top < board.size.goal)):
            return {}
        mass, limit = self.mass, _MOST_LIKELY
        chances = {}
        for direction, choice in self.choices.items():
            if not late and face(max(choice.after)) >= board.size.goal:
                chances[direction] = 1.0
            else:
                value = max(choice.worth - choice.points * table.point_value, 0.0)
                limit = min(table.chance(value, mass), 1 - choice.risk, limit)
                chances[direction] = round(limit, 3)
        return chances


def judged(board: Board, evaluator: Evaluator) -> Generator[None, None, Judgement]:
    size = board.size
    moves = {way: (after, points) for way, after, points in options(size, board.cells)}
    cells = cells_for(board, evaluator)
    seen = moves if cells is board.cells else {way: (a, p) for way, a, p in options(size, cells)}
    worths = yield from _worths(seen, cells.count(0), evaluator)
    choices = {
        way: Choice(after, points, round(worths[way], _DIGITS), risk(size, after))
        for way, (after, points) in moves.items()
    }
    _put_first(_taught_choices(board, choices), choices)
    _put_first(_winning_choices(board, choices, evaluator), choices)
    ranked = sorted(choices.items(), key=lambda item: item[1].worth, reverse=True)
    # Near the end of a small game the search sees most of what is left, so smaller gaps count.
    noise = min(evaluator.noise, _NOISE_SHARE * ranked[0][1].worth) if ranked else 0.0
    return Judgement(board, evaluator, dict(ranked), noise if evaluator.point_value else evaluator.noise)


def _worths(
    moves: dict[Direction, tuple[Cells, int]], empty: int, evaluator: Evaluator
) -> Generator[None, None, dict[Direction, float]]:
    """Each move's worth. Those that could be best are searched deeper, and no other overtakes them."""
    small = isinstance(evaluator, Table) and not evaluator.plan.taught
    tree, desperate = Tree(evaluator, thorough=small), False
    worths: dict[Direction, float] = {}
    contenders = list(moves)
    for depth in range(1, _DEEPEST + 1):
        tried_before = tree.landings_tried
        for way in contenders:
            after, points = moves[way]
            worths[way] = points * evaluator.point_value + (yield from tree.value(after, depth - 1, 1.0))
        best = max((worths[way] for way in contenders), default=0.0)
        for way in worths.keys() - contenders:
            worths[way] = min(worths[way], best * _JUST_BELOW)
        # A table may overrate a doomed board that it never met, so one bad outlook counts for good.
        desperate |= small and best < _DESPERATE * evaluator.noise
        if depth == 1 and empty <= CROWDED:
            continue
        if not desperate:
            contenders = [way for way in contenders if worths[way] >= best * _CONTENDER - evaluator.noise]
        if len(contenders) < 2 or empty > _roomy(evaluator):
            break
        if tree.landings_tried - tried_before > _cheap_pass(evaluator, desperate):
            break
    return worths


def _roomy(evaluator: Evaluator) -> int:
    return _ROOMY if evaluator.size.area <= STANDARD.area else SAMPLED_CELLS


def _cheap_pass(evaluator: Evaluator, desperate: bool) -> int:
    if not isinstance(evaluator, Table):
        return 0
    if evaluator.plan.taught:
        return _CHEAP_PASS
    return _CHEAP_PASS_DESPERATE if desperate else _CHEAP_PASS_SMALL


def _taught_choices(board: Board, choices: dict[Direction, Choice]) -> list[Direction]:
    """On 4x4, the moves that keep the corner, unless the game hangs on leaving it."""
    corners = held_corners(board.size, board.cells) if board.size == STANDARD else []
    top = max(board.cells)
    keepers = [way for way, choice in choices.items() if any(choice.after[cell] >= top for cell in corners)]
    if not keepers:
        return []
    keeping = max((choices[way] for way in keepers), key=lambda choice: choice.worth)
    best = max(choices.values(), key=lambda choice: choice.worth)
    price = _CROWDED_CORNER_PRICE if board.cells.count(0) <= CROWDED else _CORNER_PRICE
    return [] if keeping.risk > best.risk or best.worth > price * keeping.worth else keepers


def _winning_choices(board: Board, choices: dict[Direction, Choice], evaluator: Evaluator) -> list[Direction]:
    """The moves that make the goal, where that is all that the table values."""
    if evaluator.point_value or board.top >= board.size.goal:
        return []
    return [way for way, choice in choices.items() if face(max(choice.after)) >= board.size.goal]


def _put_first(favoured: list[Direction], choices: dict[Direction, Choice]) -> None:
    """Let no other move be worth as much as the best of these."""
    if favoured:
        limit = max(choices[way].worth for way in favoured) * _JUST_BELOW
        for way, choice in choices.items():
            if way not in favoured and choice.worth > limit:
                choices[way] = choice._replace(worth=limit)
