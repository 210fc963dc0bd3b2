"""Which table or network serves which board, and those that have been loaded so far."""

from __future__ import annotations

from collections.abc import Generator

from game.coach import weights
from game.coach.evaluator import Evaluator
from game.coach.heuristic import Heuristic
from game.coach.late_table import LateTable
from game.coach.network import Network
from game.coach.plans import PAST_2048, PLANS, SMALL, TO_2048
from game.coach.table import Contents, Table
from game.rules.board import STANDARD, Board, Size

STRONGEST = weights.FILE_NAME
FILES = (*PLANS, STRONGEST)


def goal_of(board: Board) -> int:
    """The tile that wins, or once the board holds it, the next one."""
    return max(board.size.goal, 2 * board.top)


def strongest_file(board: Board) -> str | None:
    """The file that plays this board best, or None where there is only the heuristic."""
    if board.size == STANDARD:
        return STRONGEST
    plan = SMALL.get(Size(*sorted(board.size)))
    return plan.file_name if plan else None


def teaching_file(board: Board) -> str | None:
    """The file that hints and grades come from."""
    if board.size == STANDARD:
        return (TO_2048 if board.top < STANDARD.goal else PAST_2048).file_name
    return strongest_file(board)


class Toolkit:
    def __init__(self) -> None:
        self._loaded: dict[str, Contents | Network] = {}
        self._evaluators: dict[tuple[str | None, Size], Evaluator] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._loaded

    def load(self, name: str, data: bytes) -> Generator[float, None, None]:
        """Yields progress from 0 to 1. Raises ValueError if the file is not sound."""
        if name == STRONGEST:
            self._loaded[name] = yield from weights.load(data)
        else:
            self._loaded[name] = yield from weights.load_table(PLANS[name], data)

    def evaluator(self, name: str | None, board: Board) -> Evaluator:
        """What values this board by that file, which has been loaded."""
        loaded = self._loaded[name] if name else None
        if isinstance(loaded, Network):
            return loaded
        key = (name, board.size)
        if key not in self._evaluators:
            kind = LateTable if name == PAST_2048.file_name else Table
            self._evaluators[key] = kind(loaded, board.size) if loaded else Heuristic(board.size)
        return self._evaluators[key]
