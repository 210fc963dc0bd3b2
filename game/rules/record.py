"""A game together with what is known about how it was played."""

from __future__ import annotations

import os
from binascii import crc32
from dataclasses import dataclass, replace

from game.rules.game import Game
from game.rules.timeline import Timeline

CLASSIC, DAILY, PRACTICE, IMPORTED = KINDS = ("classic", "daily", "practice", "imported")
_ONLY_RISING = ("updated", "played", "undos", "peak", "clean_peak", "top", "hinted", "celebrated")


@dataclass
class Facts:
    """Times are milliseconds; dates count from 1970."""

    id: str = ""
    kind: str = CLASSIC
    day: str = ""  # the calendar date of a daily game
    started: int = 0
    updated: int = 0
    deleted: int = 0
    played: int = 0
    undos: int = 0
    # What was reached while the game counted towards records. Undo lowers none of these.
    peak: int = 0
    clean_peak: int = 0  # before the first undo
    top: int = 0
    coach_move: int = 0  # the number of the first move that autoplay made, or 0
    hinted: bool = False
    celebrated: bool = False
    seeded: bool = True  # whether the tiles came from the game's seed

    @property
    def autoplayed(self) -> bool:
        return self.coach_move > 0

    @property
    def sets_records(self) -> bool:
        return self.kind in (CLASSIC, DAILY) and not self.autoplayed

    def note_move(self, game: Game, *, by_coach: bool) -> None:
        """Take in the move that was just made."""
        if game.moves <= self.coach_move:
            # The coach's moves were taken back and are now replaced. Seeing them was a hint, no more.
            self.coach_move, self.hinted = 0, True
        if by_coach and not self.coach_move:
            self.coach_move = game.moves
        if self.sets_records:
            self.peak, self.top = max(self.peak, game.score), max(self.top, game.board.top)
            if not self.undos:
                self.clean_peak = self.peak

    def joined(self, other: Facts) -> Facts:
        """With what another copy of this game knows."""
        return replace(self, **{name: max(vars(self)[name], vars(other)[name]) for name in _ONLY_RISING})


class Record:
    def __init__(self, game: Game, facts: Facts) -> None:
        self.game = game
        self.facts = facts

    @classmethod
    def begun(cls, game: Game, kind: str, now: int, day: str = "") -> Record:
        return cls(game, Facts(new_id(), kind, day, started=now, updated=now))

    @classmethod
    def imported(cls, history: Timeline, seed: int | None, played: int = 0) -> Record:
        """Someone's replay. Its id comes from its content, so importing it twice keeps one game."""
        content = repr(history.start).encode() + history.packed()
        facts = Facts(
            f"i{len(history):x}{crc32(content):08x}", IMPORTED, played=played, seeded=seed is not None
        )
        return cls(Game.resumed(history, seed or 0, len(history)), facts)

    @property
    def worth_keeping(self) -> bool:
        """False for a game that was dealt and never touched."""
        return len(self.game.history) > 0 or self.facts.kind in (PRACTICE, IMPORTED)

    def twin(self) -> Record:
        """The same game under a new id."""
        return Record(self.game, replace(self.facts, id=new_id()))


def new_id() -> str:
    return os.urandom(6).hex()
