"""A whole game in a link: `1.SIZE.SEED.BOARD.SCORE.MOVES.TURNS.CHECK`, laid out in docs/replays.md."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from binascii import crc32
from collections.abc import Iterator
from itertools import islice
from math import ceil

from game.errors import Cause, ReadError
from game.formats import links
from game.formats.game_json import parse_size
from game.formats.links import Link
from game.rules import chance
from game.rules.board import Board, Size, slid
from game.rules.game import Game
from game.rules.record import Record
from game.rules.timeline import DIRECTION_BITS, TILE_BITS, UNTIMED, Position, Timeline, Turn
from game.work import Work

VERSION = 1
_GROUP = 8  # turns of any width fill whole bytes in eights
_LAYOUT = re.compile(
    r"1\.(?P<size>\w+)\.(?P<seed>\d*)\.(?P<board>\w*)\.(?P<score>\d{1,30})\.(?P<moves>\d{1,9})\.(?P<turns>[\w-]*)",
    re.ASCII,
)


def write(record: Record) -> Work[str]:
    """The fragment for the moves that led to the game's current board."""
    body = yield from encoded(record.game, seeded=record.info.seeded)
    return links.write(Link(replay=with_checksum(body)))


def read(code: str) -> Work[Record]:
    """The game in a link's `replay`."""
    history, seed = yield from decoded(without_checksum(code))
    return Record.imported(history, seed)


def challenge(game: Game) -> Work[Link]:
    """A seeded game's tiles, its score to beat, and the moves that made that score."""
    board, score = game.history.start
    dealt = game.history.start == Position(chance.opening(board.size, game.seed))
    body = yield from encoded(game, seeded=True)
    return Link(
        board.size,
        game.seed,
        None if dealt else board,
        score=score,
        beat=game.score,
        rival=with_checksum(body),
    )


def read_rival(link: Link) -> Work[Record]:
    """The game that a challenge carries. It must have the link's start and tiles, and make its score."""
    history, seed = yield from decoded(without_checksum(link.rival or ""))
    if seed is None or seed != link.seed:
        raise ReadError(Cause.RIVAL)
    start = Position(link.board or chance.opening(link.size, seed), link.score)
    if history.start != start or history.position(len(history)).score != link.beat:
        raise ReadError(Cause.RIVAL)
    return Record.imported(history, seed)


def with_checksum(body: str) -> str:
    return f"{body}.{crc32(body.encode(errors='replace')):08x}"


def without_checksum(code: str) -> str:
    """A link's code without its checksum, which must hold."""
    version = re.match(r"([0-9]{1,3})\.[2-8]x", code)
    if version and int(version[1]) > VERSION:
        raise ReadError(Cause.NEWER)
    body = code.rpartition(".")[0]
    if with_checksum(body) != code:
        raise ReadError(Cause.LINK_DAMAGED)
    return body


def to_base64(data: bytes | bytearray) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def from_base64(text: str) -> bytes:
    try:
        return urlsafe_b64decode(text + "==")  # padding that is not needed is ignored
    except ValueError:
        raise ReadError(Cause.LINK_DAMAGED) from None


def encoded(game: Game, *, seeded: bool) -> Work[str]:
    """The fields before the checksum. `seeded` says that every tile came from the game's seed."""
    start, size = game.history.start, game.board.size
    width = _turn_width(size, seeded)
    turns = game.history.turns(0, game.moves)
    data = bytearray()
    for done in range(0, game.moves, _GROUP):
        data += _packed(islice(turns, _GROUP), width)
        yield done / game.moves
    dealt = seeded and start.board == chance.opening(size, game.seed)
    board = "" if dealt else links.board_text(start.board)
    seed = game.seed if seeded else ""
    return f"{VERSION}.{size}.{seed}.{board}.{start.score}.{game.moves}.{to_base64(data)}"


def decoded(body: str) -> Work[tuple[Timeline, int | None]]:
    """The turns, each checked against the rules, and the seed if there is one."""
    fields = _LAYOUT.fullmatch(body)
    if not fields:
        raise ReadError(Cause.LINK_DAMAGED)
    size, moves = parse_size(fields["size"]), int(fields["moves"])
    seed = chance.parse_seed(fields["seed"]) if fields["seed"] else None
    if seed is None or fields["board"]:
        board = links.parse_board(fields["board"], size)
    else:
        board = chance.opening(size, seed)
    width = _turn_width(size, seeded=seed is not None)
    data = from_base64(fields["turns"])
    if len(data) != ceil(moves / _GROUP) * width:
        raise ReadError(Cause.LINK_DAMAGED)
    history = Timeline(Position(board, int(fields["score"])))
    for index, turn in enumerate(islice(_unpacked(data, width), moves)):
        board = history.append(turn if seed is None else _with_tile(turn, board, seed, index)).board
        if index % 32 == 0:
            yield index / moves
    return history, seed


def _turn_width(size: Size, seeded: bool) -> int:
    """How many of a turn's lowest bits are kept. With a seed, the direction is enough."""
    cell_bits = (size.area - 1).bit_length()
    return DIRECTION_BITS if seeded else DIRECTION_BITS + TILE_BITS + cell_bits


def _packed(group: Iterator[Turn], width: int) -> bytes:
    mask = (1 << width) - 1
    bits = 0
    for place, turn in enumerate(group):
        bits |= (turn.bits & mask) << (place * width)
    return bits.to_bytes(width)


def _unpacked(data: bytes, width: int) -> Iterator[Turn]:
    mask = (1 << width) - 1
    for start in range(0, len(data), width):
        bits = int.from_bytes(data[start : start + width])
        for _ in range(_GROUP):
            yield Turn.from_bits(bits & mask)._replace(pause=UNTIMED)
            bits >>= width


def _with_tile(turn: Turn, board: Board, seed: int, index: int) -> Turn:
    cells, _ = slid(board.size, board.cells, turn.direction)
    if cells == board.cells:
        raise ReadError(Cause.MOVE_BLOCKED, move=index + 1)
    return Turn(turn.direction, *chance.next_tile(cells, seed, index))
