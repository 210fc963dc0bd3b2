"""What there is to reach in the game on the screen: a tile that is new to the player, or a practice's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.core.ladder import Ladder, first_rung
from game.core.sliding import face
from game.core.tally import Tally

if TYPE_CHECKING:
    from game.core.protocols import Achievements, BoardLike, RecordLike

PRAISE_MOVES = 20
"""For how many moves the tip tells of a first-ever tile."""


class Goals:
    def __init__(self, achievements: Achievements) -> None:
        self._achievements = achievements
        self.ladder = Ladder(achievements)
        self.tally: Tally | None = None
        self.end_praise()

    def arrive(self, record: RecordLike, start: BoardLike, top: int, updated: int, best: int) -> None:
        """Another game is on the screen. By the date `updated`, it had made the tile `top` by hand."""
        self.end_praise()
        self.tally = Tally(self._achievements, start) if record.mode.repeats else None
        if self._is_new(start.size, top, best):
            self.ladder.note(start.size, top, updated)

    def reread(self) -> None:
        self.ladder.reread()
        if self.tally:
            self.tally.reread()

    def note_own_move(self, record: RecordLike, board: BoardLike, best: int, now: int) -> None:
        """Take in a move of a game that autoplay had no part in. `best` is from before the move."""
        top = face(max(board.cells))
        if record.mode.sets_records and self._is_new(board.size, top, best):
            self.ladder.note(board.size, top, now)
            if top >= first_rung(board.size):
                self.first_tile, self.just_reached, self._praise_left = top, True, PRAISE_MOVES
        elif self.tally and (top >= self.tally.target or record.over):
            made = top >= self.tally.target
            is_news = self.tally.note(record.id, now, made=made)
            self.just_reached = is_news and made and top >= first_rung(board.size)

    def note_step(self) -> None:
        """Take in any move or redo, before `note_own_move` does."""
        self.just_reached = False
        if self.first_tile:
            self._praise_left -= 1
            if not self._praise_left:
                self.end_praise()

    def end_praise(self) -> None:
        self.first_tile, self.just_reached, self._praise_left = 0, False, 0

    def _is_new(self, size: tuple[int, int], tile: int, best: int) -> bool:
        """A best score with no ladder is an earlier release's. Nothing is new until its games are counted."""
        top = self.ladder.top(size)
        return tile > top and bool(top or not best or self.ladder.has_earlier_games)
