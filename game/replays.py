"""Replays from Python: `read_replay` and `write_replay`."""

from game.app import open_file
from game.errors import ReadError
from game.formats import verse
from game.rules.game import Game
from game.rules.record import Record
from game.storage.backup import Backup
from game.work import finished

__all__ = ["ReadError", "read_replay", "write_replay"]


def read_replay(data: bytes | str) -> Game:
    """The game in a 2048verse replay, a replay link or an exported game, at its last move."""
    found = finished(open_file.read(data))
    if isinstance(found, Backup) and found.is_one_game:
        found = finished(found.only_game())
    if not isinstance(found, Record):
        raise ReadError("not_one_game")
    return found.game


def write_replay(game: Game) -> bytes:
    """The moves that led to the game's current board, as a 2048verse file."""
    return finished(verse.write(game))
