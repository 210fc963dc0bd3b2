"""What waits for a player who comes back: today's puzzle, and the mistakes that are due."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.core.protocols import Achievements, RecordLike

PUZZLES_TRIED = "puzzles"
TRIES = 3
SOLVED_ON_ITS_DAY = TRIES + 2
"""A puzzle's rank. Below it come one that was solved late, and the count of failed tries."""
MISTAKES_KEPT = "drill"
WAITS = (1, 3, 7)
"""Days until a mistake comes back, after each right answer in a row. The next right answer solves it."""
_HOUR = 3_600_000
AWAY_MS = 4 * _HOUR
"""After this long, a player is coming back rather than playing on."""
_EARLY_HOURS = 8
"""So that what was answered one evening is due the next morning."""


def is_left_behind(record: RecordLike, idle: int) -> bool:
    """Whether this game ended so long ago that its result is no news. A marathon's lasts all its day."""
    return idle > AWAY_MS and record.mode.sets_records and not record.mode.day and record.over


def what_waits(achievements: Achievements, today: str, now: int) -> tuple[bool, bool]:
    """Whether today's puzzle is open, and whether any mistake is due."""
    puzzle = achievements.read(PUZZLES_TRIED).get(today)
    answers = [(rank, text.split(" ")[-1]) for rank, text in achievements.read(MISTAKES_KEPT).values()]
    counts = [str(count) for count in range(len(WAITS) + 1)]
    due = any(right in counts and now >= due_at(answered, int(right)) for answered, right in answers)
    return not puzzle or puzzle[0] < TRIES, due


def days_to_wait(right_answers: int) -> int:
    """From a mistake's last answer to its return. A wrong answer counts as the first right one does."""
    return WAITS[max(right_answers, 1) - 1]


def due_at(answered: int, right_answers: int) -> int:
    return answered + (24 * days_to_wait(right_answers) - _EARLY_HOURS) * _HOUR
