"""Replays and positions from Python."""

from game.app.history import open_file
from game.errors import Cause, ReadError
from game.formats import links, replay_link, verse
from game.formats.links import Link
from game.rules import chance
from game.rules.board import Board, slid
from game.rules.game import Game
from game.rules.record import Record
from game.storage.backup import Backup
from game.work import finished

__all__ = ["ReadError", "read_position", "read_replay", "write_link", "write_replay"]


def read_replay(data: bytes | str) -> Game:
    """The game in a 2048verse replay, a replay link or an exported game, at its last move."""
    found = finished(open_file.read(data))
    if isinstance(found, Backup) and found.is_one_game:
        found = finished(found.only_game())
    elif isinstance(found, Link) and found.rival is not None:
        found = finished(replay_link.read_rival(found))
    if not isinstance(found, Record):
        raise ReadError(Cause.NOT_ONE_GAME)
    return found.game


def read_position(data: bytes | str) -> Board:
    """The board in rows of tiles, a list, hex digits, a position's link or the original game's save."""
    try:
        found = finished(open_file.read(data))
    except ReadError as error:
        if error.cause in (Cause.UNKNOWN_FILE, Cause.EMPTY_FILE):
            raise ReadError(Cause.NOT_POSITION) from None
        raise
    if not isinstance(found, Link) or found.board is None:
        raise ReadError(Cause.NOT_POSITION)
    return found.board


def write_replay(game: Game) -> bytes:
    """The moves that led to the game's current board, as a 2048verse file."""
    return finished(verse.write(game))


def write_link(game: Game, address: str = "") -> str:
    """The same moves as a link to the page at `address`. Without one, it can be pasted into any copy."""
    body = finished(replay_link.encoded(game, seeded=_follows_seed(game)))
    fragment = links.write(Link(replay=replay_link.with_checksum(body)))
    if len(fragment) > links.MAX_LENGTH:
        raise ReadError(Cause.LINK_TOO_LONG, limit=links.MAX_LENGTH)
    return address + fragment


def _follows_seed(game: Game) -> bool:
    """A game that was read from a file has tiles that its seed did not deal."""
    for index, turn in enumerate(game.history.turns(0, game.moves)):
        board = game.history.position(index).board
        cells, _ = slid(board.size, board.cells, turn.direction)
        if chance.next_tile(cells, game.seed, index) != (turn.cell, turn.power):
            return False
    return True
