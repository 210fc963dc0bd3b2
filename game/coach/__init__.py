"""The coach: which move is best, and by how much. docs/coach.md explains it."""

from game.coach.search import DEPTHS, Advice, evaluator_for, look_ahead
from game.coach.weights import packaged
from game.rules.board import STANDARD, Board
from game.work import finished

__all__ = ["Advice", "advise"]


def advise(board: Board, depth: int = 2) -> Advice:
    """The best move and every legal move's value, looking `depth` moves ahead: 1 is the four slides only."""
    if not isinstance(board, Board):
        raise ValueError(f"advice needs a Board, such as Board.from_rows(...), not {board!r}")
    if type(depth) is not int or depth not in DEPTHS:
        raise ValueError(f"a depth is a whole number from {DEPTHS[0]} to {DEPTHS[-1]}, not {depth!r}")
    evaluator = evaluator_for(board.size, packaged() if board.size == STANDARD else None)
    return finished(look_ahead(board, evaluator, depth))
