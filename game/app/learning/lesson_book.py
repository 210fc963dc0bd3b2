"""The lessons, as data. Their sentences are in the catalogue, under `lesson.NAME`."""

from __future__ import annotations

from typing import NamedTuple

from game.app.learning.puzzle_book import spelled
from game.coach.findings import Habit
from game.formats.links import parse_board
from game.rules.board import STANDARD, Board, Direction


class Lesson(NamedTuple):
    """A board on which to double the largest tile, and every way to do it."""

    name: str
    habit: Habit
    board: Board
    seed: int
    solutions: list[tuple[Direction, ...]]
    """The coach's own comes first. The others are as short, and keep the habits."""

    @property
    def goal(self) -> int:
        return 2 * self.board.top

    @property
    def limit(self) -> int:
        return len(self.solutions[0])

    def right_moves(self, moves: tuple[Direction, ...]) -> int:
        """How many of these moves come before the first wrong one."""
        return max(
            count
            for count in range(len(moves) + 1)
            for line in self.solutions
            if line[:count] == moves[:count]
        )

    def next_move(self, right_moves: tuple[Direction, ...]) -> Direction:
        count = len(right_moves)
        return next(line[count] for line in self.solutions if line[:count] == right_moves)


def _lesson(name: str, habit: Habit, rows: str, seed: int, solutions: str) -> Lesson:
    """A lesson from rows that are written as in a link: 1 is a 2, 2 is a 4, and a is 1024."""
    board = parse_board(rows.replace(" ", ""), STANDARD)
    return Lesson(name, habit, board, seed, [spelled(solution) for solution in solutions.split()])


LESSONS = (
    _lesson("merging", Habit.MERGING, "0000 0202 0003 4000", 3, "luu lud ldu ldd ruu rud rdu rdd"),
    _lesson("corner", Habit.CORNER, "0000 0000 1003 5304", 1, "ldll"),
    _lesson("full_row", Habit.FULL_ROW, "0000 0130 0123 6540", 5, "drdlll"),
    _lesson("chain", Habit.CHAIN, "0000 0313 2002 7654", 2, "rrddlll"),
    _lesson("wall", Habit.WALL, "2000 1014 3140 8765", 5, "drdlll rddlll"),
    _lesson("trapped", Habit.TRAPPED_TILE, "0000 0022 2550 8762", 8, "drdll"),
    _lesson("recovery", Habit.CORNER, "2000 2002 6610 0987", 6, "ldrdll"),
    _lesson("finish", Habit.ROOM, "2132 2133 2456 a987", 3, "dldrrdlll dldrrdllr dldrrdlrl dldrrdlrr"),
)


def lesson_on(habit: Habit) -> int:
    """The number, from 1, of the first lesson that teaches this habit."""
    # The lesson on merging only gives the rules. It is a chain that lines merges up.
    habit = Habit.CHAIN if habit is Habit.MERGING else habit
    return next(number for number, lesson in enumerate(LESSONS, 1) if lesson.habit is habit)
