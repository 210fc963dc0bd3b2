"""A game together with what is known about how it was played."""

from __future__ import annotations

import os
from binascii import crc32
from dataclasses import dataclass, replace

from game.history import History
from game.play import Game

CLASSIC, DAILY, PRACTICE, IMPORTED = KINDS = ("classic", "daily", "practice", "imported")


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
    peak: int = 0  # the highest score reached while the game counted towards records
    hinted: bool = False
    autoplayed: bool = False
    celebrated: bool = False
    seeded: bool = True  # whether the tiles came from the game's seed

    @property
    def sets_records(self) -> bool:
        return self.kind in (CLASSIC, DAILY) and not self.autoplayed


class Record:
    def __init__(self, game: Game, facts: Facts) -> None:
        self.game = game
        self.facts = facts

    @classmethod
    def begun(cls, game: Game, kind: str, now: int, day: str = "") -> Record:
        return cls(game, Facts(new_id(), kind, day, started=now, updated=now))

    @classmethod
    def imported(cls, history: History, seed: int | None, played: int = 0) -> Record:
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
