"""Which puzzle a date has. Shared results name only the date, so none of this may ever change."""

from __future__ import annotations

import pkgutil
from datetime import date, timedelta
from typing import NamedTuple

from game.formats.links import board_text, parse_board
from game.rules.board import STANDARD, Board, Direction

FIRST_DAY = "2026-01-01"
PUZZLES = 157 * 7
"""After the last comes the first again. Whole weeks keep each puzzle on its weekday."""
_LEVELS = ("easy", "easy", "medium", "medium", "hard", "hard", "very_hard")
"""From Monday to Sunday."""
_FIRST_SEED = 2_048_000_000
_BY_INITIAL = {direction.value[0]: direction for direction in Direction}


class Puzzle(NamedTuple):
    """A board on which to double the largest tile within `limit` moves."""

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
        """The puzzle as a line of puzzles.txt."""
        initials = "".join(direction.value[0] for direction in self.solution)
        return f"{board_text(self.board)} {self.limit} {initials}"


def seed_of(number: int) -> int:
    return _FIRST_SEED + number


def puzzle_of(day: str) -> Puzzle:
    number = (date.fromisoformat(day) - date.fromisoformat(FIRST_DAY)).days % PUZZLES
    book = (pkgutil.get_data("game.app.learning", "puzzles.txt") or b"").decode("ascii")
    cells, limit, initials = book.splitlines()[number].split()
    return Puzzle(parse_board(cells, STANDARD), seed_of(number), int(limit), spelled(initials))


def level_of(day: str) -> str:
    return _LEVELS[date.fromisoformat(day).weekday()]


def easy_day_before(day: str) -> str | None:
    """The last Monday before this day, whose puzzle is of the easiest. None where the book has none."""
    last = date.fromisoformat(day)
    monday = (last - timedelta(last.weekday() or 7)).isoformat()
    return monday if monday >= FIRST_DAY else None


def spelled(initials: str) -> tuple[Direction, ...]:
    """Moves from their initials, as puzzles and lessons are written: "lld" is left, left, down."""
    return tuple(_BY_INITIAL[initial] for initial in initials)
