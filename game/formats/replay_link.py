"""A whole game in a link: `1.SIZE.SEED.BOARD.SCORE.MOVES.TURNS.CHECK`, laid out in docs/formats.md."""

import re
from binascii import a2b_base64, b2a_base64, crc32
from itertools import islice

from game.core.tiles import new_tile
from game.errors import ReadError
from game.formats import links
from game.formats.game_json import parse_size
from game.formats.verse import MAX_MOVES
from game.rules import chance
from game.rules.board import DIRECTIONS, Size, slid
from game.rules.record import Record
from game.rules.timeline import Position, Timeline, Turn
from game.work import Work

VERSION = 1
_GROUP = 8  # turns of any width fill whole bytes in eights
_LAYOUT = re.compile(r"1\.(\w+)\.(\d*)\.(\w*)\.(\d{1,30})\.(\d{1,9})\.([\w-]*)\.([0-9a-f]{8})", re.ASCII)


def write(record: Record) -> Work[str]:
    """The fragment for the moves that led to the game's current board."""
    game, seeded = record.game, record.facts.seeded
    start, size = game.history.start, game.board.size
    width = _turn_bits(size, seeded)
    turns, data = game.history.turns(0, game.moves), bytearray()
    while group := list(islice(turns, _GROUP)):
        codes = (DIRECTIONS.index(turn.direction) | (turn.power - 1) << 2 | turn.cell << 3 for turn in group)
        data += sum((code % (1 << width)) << width * index for index, code in enumerate(codes)).to_bytes(
            width
        )
        yield len(data) / width * _GROUP / (game.moves + _GROUP)
    dealt = seeded and start.board == chance.opening(size, game.seed)
    board = "" if dealt else links.board_text(start.board)
    turns_text = b2a_base64(data, newline=False).decode().rstrip("=").replace("+", "-").replace("/", "_")
    body = f"{VERSION}.{size}.{game.seed if seeded else ''}.{board}.{start.score}.{game.moves}.{turns_text}"
    return f"#replay={body}.{crc32(body.encode()):08x}"


def read(text: str) -> Work[Record]:
    """The game in a link's `replay` value."""
    if (version := re.match(r"([0-9]{1,3})\.[2-8]x", text)) and int(version[1]) > VERSION:
        raise ReadError("newer")
    match = _LAYOUT.fullmatch(text)
    if match and int(match[5]) > MAX_MOVES:
        raise ReadError("too_many_moves", limit=MAX_MOVES)
    if not match or crc32(text[:-9].encode()) != int(match[7], 16):
        raise ReadError("link_damaged")
    size, moves = parse_size(match[1]), int(match[5])
    seed = links.parse_seed(match[2]) if match[2] else None
    board = links.parse_board(match[3], size) if match[3] or seed is None else chance.opening(size, seed)
    width = _turn_bits(size, seed is not None)
    length = -(-moves // _GROUP) * width
    if len(match[6]) != -(-length * 4 // 3):
        raise ReadError("link_damaged")
    data = a2b_base64(match[6].replace("-", "+").replace("_", "/") + "=" * (-len(match[6]) % 4))
    history = Timeline(Position(board, int(match[4])))
    for index in range(moves):
        group, place = divmod(index, _GROUP)
        code = int.from_bytes(data[group * width : (group + 1) * width]) >> width * place & (1 << width) - 1
        direction, tile = DIRECTIONS[code & 3], (code >> 3, (code >> 2 & 1) + 1)
        if seed is not None:
            cells = slid(size, board.cells, direction)[0]
            tile = tile if cells == board.cells else new_tile(cells, seed, index)
        board = history.append(Turn(direction, *tile)).board
        if index % 32 == 0:
            yield index / moves
    return Record.imported(history, seed)


def _turn_bits(size: Size, seeded: bool) -> int:
    """With a seed, the directions are enough."""
    return 2 if seeded else 3 + (size.area - 1).bit_length()
