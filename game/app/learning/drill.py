"""The player's own serious mistakes: which are kept, and when each comes back."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from game.app.play.commands import NoteProgress
from game.app.play.session import Session
from game.coach.findings import Report
from game.core.waiting import MISTAKES_KEPT, WAITS, days_to_wait, due_at
from game.errors import ReadError
from game.formats.game_json import parse_size
from game.formats.links import board_text, parse_board
from game.rules.board import Board, Direction
from game.rules.record import Record
from game.storage.progress import ProgressEntry

TOPIC = MISTAKES_KEPT
FROM_A_GAME = 5
MOST_OPEN = 50
MOST_SOLVED = 150
"""Solved ones are remembered, so that a second review or an old backup does not bring them back."""
_SITTING_MS = 3_600_000


class Mistake(NamedTuple):
    board: Board
    played: Direction
    collected: int
    answered: int = 0
    """When it was last asked, or 0. Times are milliseconds since 1970."""
    right_answers: int = 0

    @classmethod
    def parse(cls, key: str, entry: ProgressEntry) -> Mistake:
        """A stored mistake. Raises ReadError or ValueError for what this release did not write."""
        size, cells = key.split(":")
        played, collected, right_answers = entry.text.split()
        board = parse_board(cells, parse_size(size))
        if Direction(played) not in board.legal_moves:
            raise ValueError(f"{played} does not move {key}")
        return cls(board, Direction(played), int(collected), entry.rank, max(int(right_answers), 0))

    @property
    def key(self) -> str:
        return f"{self.board.size}:{board_text(self.board)}"

    def entry(self) -> ProgressEntry:
        """The mistake as it is stored. Between two devices, the later answer wins."""
        return ProgressEntry(self.answered, f"{self.played.value} {self.collected} {self.right_answers}")

    @property
    def solved(self) -> bool:
        return self.right_answers > len(WAITS)

    @property
    def wait(self) -> int:
        return days_to_wait(self.right_answers)

    def is_due(self, now: int) -> bool:
        return not self.solved and now >= due_at(self.answered, self.right_answers)

    def after_answer(self, now: int, *, right: bool) -> Mistake:
        return self._replace(answered=now, right_answers=self.right_answers + 1 if right else 0)


def mistakes(session: Session) -> list[Mistake]:
    """All the mistakes that are kept, the newest first."""
    found = []
    for key, entry in session.progress(TOPIC).items():
        with suppress(ReadError, ValueError):
            found.append(Mistake.parse(key, entry))
    return sorted(found, key=lambda mistake: mistake.collected, reverse=True)


def unsolved(session: Session) -> list[Mistake]:
    return [mistake for mistake in mistakes(session) if not mistake.solved][:MOST_OPEN]


def due(session: Session) -> list[Mistake]:
    now = session.clock.now()
    return [mistake for mistake in unsolved(session) if mistake.is_due(now)]


def place(session: Session, asked: Mistake) -> tuple[int, int]:
    """Which of how many this mistake is, counting those that were just answered and those that are due."""
    since = session.clock.now() - _SITTING_MS
    done = {mistake.key for mistake in mistakes(session) if mistake.answered > since} | {asked.key}
    return len(done), len(done | {mistake.key for mistake in due(session)})


def collect(session: Session, record: Record, report: Report) -> int:
    """Keep the worst mistakes of a reviewed game, if they are the player's own. Gives how many are due."""
    if not (record.mode.playable or record.info.mine):
        return 0
    by_hand = report.moves[: record.info.coach_move - 1] if record.info.autoplayed else report.moves
    serious = [number for number, move in enumerate(by_hand, 1) if move.grade.serious]
    serious.sort(key=lambda number: (number in report.deciding, by_hand[number - 1].loss), reverse=True)
    known, now = set(session.progress(TOPIC)), session.clock.now()
    keys = set()
    for number in serious[:FROM_A_GAME]:
        mistake = Mistake(record.game.history.position(number - 1).board, by_hand[number - 1].played, now)
        with suppress(ReadError):  # a tile too large to write down
            keys.add(mistake.key)
            if mistake.key not in known:
                keep(session, mistake)
    _drop_the_oldest(session)
    return sum(mistake.key in keys for mistake in due(session))


def keep(session: Session, mistake: Mistake) -> None:
    session.apply(NoteProgress(TOPIC, mistake.key, mistake.entry()))


def _drop_the_oldest(session: Session) -> None:
    kept = mistakes(session)
    still_open, solved = [each for each in kept if not each.solved], [each for each in kept if each.solved]
    for mistake in still_open[MOST_OPEN:] + solved[MOST_SOLVED:]:
        session.apply(NoteProgress(TOPIC, mistake.key, None))
