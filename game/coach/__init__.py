"""The coach: which move is best, and by how much. docs/coach.md explains it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol, runtime_checkable

from game.coach.assessment import Step
from game.coach.evaluator import Evaluator
from game.coach.findings import Grade, Hint, Report, Verdict
from game.coach.grades import verdict_from
from game.coach.hints import hint_from
from game.coach.judgement import Judgement, judged
from game.coach.review import Review
from game.coach.search import DEPTHS, Advice, look_ahead
from game.coach.toolkit import Toolkit, strongest_file, teaching_file
from game.rules.board import Board, Direction, checked_direction
from game.work import finished

__all__ = ["Advice", "Grade", "Hint", "Report", "Verdict", "advise", "hint", "judge", "review_game"]

_toolkit = Toolkit()


class _History(Protocol):
    def steps_back(self, stop: int) -> Iterable[Step]: ...


@runtime_checkable
class _Game(Protocol):
    """All that the coach may see of a game, which leaves out its seed."""

    @property
    def moves(self) -> int: ...
    @property
    def history(self) -> _History: ...


def advise(board: Board, depth: int = 2) -> Advice:
    """The best move and every legal move's value, looking `depth` moves ahead: 1 is the four slides only."""
    _check(board)
    if type(depth) is not int or depth not in DEPTHS:
        raise ValueError(f"a depth is a whole number from {DEPTHS[0]} to {DEPTHS[-1]}, not {depth!r}")
    return finished(look_ahead(board, _evaluator(strongest_file(board), board), depth))


def hint(board: Board) -> Hint:
    """The move that serves a person best, with its reason. The same board always gives the same hint."""
    return hint_from(_judgement(board))


def judge(board: Board, direction: Direction) -> Verdict:
    """The verdict that a review would give on this move. Raises ValueError if the move is blocked."""
    return verdict_from(_judgement(board), checked_direction(direction))


def review_game(game: _Game, on_progress: Callable[[float], object] | None = None) -> Report:
    """Every move that led to the game's current board, graded, and what they add up to."""
    if not isinstance(game, _Game):
        raise ValueError(f"a review needs a Game, not {game!r}")
    review = Review(game.moves)
    for number, step in enumerate(game.history.steps_back(game.moves), 1):
        finished(review.add(step, _evaluator(teaching_file(step[0]), step[0])))
        if on_progress:
            on_progress(number / game.moves)
    return review.report()


def _check(board: object) -> None:
    if not isinstance(board, Board):
        raise ValueError(f"advice needs a Board, such as Board.from_rows(...), not {board!r}")


def _judgement(board: Board) -> Judgement:
    _check(board)
    return finished(judged(board, _evaluator(teaching_file(board), board)))


def _evaluator(name: str | None, board: Board) -> Evaluator:
    """Reads the file from the package on first use. The page fetches it instead: see `app/ask_coach.py`."""
    if name and name not in _toolkit:
        finished(_toolkit.load(name, Path(__file__).with_name(name).read_bytes()))
    return _toolkit.evaluator(name, board)
