"""What is kept of lessons and puzzles, under which topic of the player's progress."""

from __future__ import annotations

import re
from typing import NamedTuple

from game.app.play.session import Session
from game.core.waiting import PUZZLES_TRIED, SOLVED_ON_ITS_DAY, TRIES
from game.storage.progress import ProgressEntry

LESSONS_DONE = "lessons"
OFFERS_MADE = "offers"
EARLY = "-early"
"""Follows the date of a puzzle that was played before its day. That result counts for nothing."""
_ON_ITS_DAY = "on_its_day"
_TEXT = re.compile(rf"([0-{TRIES}]) ([0-9]{{1,3}})( {_ON_ITS_DAY})?")


class PuzzleResult(NamedTuple):
    failed_tries: int = 0
    moves: int = 0
    """Of the try that solved it, or 0."""
    on_its_day: bool = False
    """Whether it was solved in time to count for the streak."""

    @classmethod
    def of(cls, entry: ProgressEntry | None) -> PuzzleResult:
        match = _TEXT.fullmatch(entry.text) if entry else None
        return cls(int(match[1]), int(match[2]), bool(match[3])) if match else cls()

    def entry(self) -> ProgressEntry:
        """The result as it is stored. Between two devices, the one that got further wins."""
        rank = SOLVED_ON_ITS_DAY - (not self.on_its_day) if self.moves else self.failed_tries
        return ProgressEntry(
            rank, f"{self.failed_tries} {self.moves} {_ON_ITS_DAY if self.on_its_day else ''}".strip()
        )

    @property
    def over(self) -> bool:
        return self.moves > 0 or self.failed_tries == TRIES


def puzzle_result(session: Session, day: str) -> PuzzleResult:
    return PuzzleResult.of(session.progress(PUZZLES_TRIED).get(day))


def puzzle_results(session: Session) -> dict[str, PuzzleResult]:
    entries = session.progress(PUZZLES_TRIED)
    return {day: PuzzleResult.of(entry) for day, entry in entries.items() if not day.endswith(EARLY)}
