"""A store, a clock and played games, for tests and benchmarks."""

from itertools import cycle

from game import Direction, Game
from game.app.play.commands import Resume
from game.app.play.session import Session
from game.core.modes import CLASSIC
from game.formats.game_json import PackedGame
from game.rules.board import Size
from game.rules.record import Record
from game.storage import backup
from game.storage.navigation import Navigation
from game.storage.store import StoreError

SWIRL = (Direction.LEFT, Direction.DOWN, Direction.RIGHT, Direction.UP)
"""Going round in circles keeps a large board alive for as long as anyone could wish."""


class MemoryStore:
    """A localStorage that can be blocked, or made to refuse writes after a given number."""

    def __init__(self, values: dict[str, str] | None = None) -> None:
        self.values = dict(values or {})
        self.blocked = False
        self.writes_left: int | None = None
        self.written = 0

    def get(self, key: str) -> str | None:
        self._read()
        return self.values.get(key)

    def keys(self) -> list[str]:
        self._read()
        return list(self.values)

    def set(self, key: str, text: str) -> None:
        self._write()
        self.values[key] = text
        self.written += len(text)

    def remove(self, key: str) -> None:
        self._write()
        self.values.pop(key, None)

    def _read(self) -> None:
        if self.blocked:
            raise StoreError("blocked")

    def _write(self) -> None:
        self._read()
        if self.writes_left is not None:
            if not self.writes_left:
                raise StoreError("full")
            self.writes_left -= 1


class SteadyClock:
    """Moves on a tenth of a second whenever it is read."""

    def __init__(self, day: str = "2026-03-14") -> None:
        self.day = day
        self.time = 1_773_489_600_000

    def now(self) -> int:
        self.time += 100
        return self.time

    def today(self) -> str:
        return self.day


def swirled(seed: int, moves: int, size: Size) -> Game:
    """A game of this many moves, or fewer if it ends."""
    game, directions = Game(seed, *size), cycle(SWIRL)
    while game.moves < moves and not game.over:
        game.move(next(directions), pause=8 * 200)
    return game


def coached(seed: int, moves: int) -> Game:
    """A 4x4 game of this many moves, or fewer if it ends, played by the coach."""
    from game.coach import advise

    game = Game(seed)
    while game.moves < moves and (best := advise(game.board, depth=1).best):
        game.move(best)
    return game


def recorded(game: Game, when: int = 1_773_489_600_000) -> Record:
    record = Record.begun(game, CLASSIC, when)
    if game.moves:
        record.note_move(by_coach=False)
    record.info.played = 200 * game.moves
    return record


def saved(game: Game) -> dict[str, str]:
    """What localStorage holds with this game on the screen."""
    store, clock = MemoryStore(), SteadyClock()
    Session(store, clock).apply(Resume(recorded(game, clock.now())))
    return store.values


def backup_of(records: list[Record]) -> bytes:
    lines = (backup.line(PackedGame.of(record)) for record in records)
    return backup.write(lines, backup.Profile({}, {}, {}, Navigation()))[0]
