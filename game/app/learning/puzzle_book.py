"""Which puzzle a date has. Shared results name only the date, so none of this may ever change."""

from __future__ import annotations

import pkgutil
from datetime import date
from typing import NamedTuple

from game.app.learning.initials import initials_of, spelled
from game.formats.links import board_text, parse_board
from game.rules.board import STANDARD, Board, Direction

FIRST_DAY = "2026-01-01"
PUZZLES = 157 * 7
"""After the last comes the first again. Whole weeks keep each puzzle on its weekday."""
_FIRST_SEED = 2_048_000_000


class Puzzle(NamedTuple):
    """Double the largest tile within `limit` moves."""

    board: Board
    seed: int
    limit: int
    solution: tuple[Direction, ...]

    @property
    def goal(self) -> int:
        return 2 * self.board.top

    @property
    def par(self) -> int:
        return len(self.solution)

    def line(self) -> str:
        """As the book has it."""
        return f"{board_text(self.board)} {self.limit} {initials_of(self.solution)}"


def seed_of(number: int) -> int:
    return _FIRST_SEED + number


def puzzle_of(day: str) -> Puzzle:
    number = (date.fromisoformat(day) - date.fromisoformat(FIRST_DAY)).days % PUZZLES
    book = (pkgutil.get_data("game.app.learning", "puzzles.txt") or b"").decode("ascii")
    cells, limit, initials = book.splitlines()[number].split()
    return Puzzle(parse_board(cells, STANDARD), seed_of(number), int(limit), spelled(initials))
