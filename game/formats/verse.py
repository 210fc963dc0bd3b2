"""2048verse replays (.vrs), in and out. The format is described in docs/replays.md."""

import quopri
import re
from math import ceil
from unicodedata import normalize

from game.errors import Cause, ReadError
from game.formats.game_json import parse_size
from game.rules import move_time
from game.rules.board import Board, Direction, Size
from game.rules.game import Game
from game.rules.record import Record
from game.rules.timeline import UNTIMED, Position, Timeline, Turn
from game.work import Work

MAX_MOVES = 5_000_000
"""Even saved again as UTF-8, this many fit in a file that can be opened."""
HEADER = re.compile(r"(?<![^\s>`\ufeff\u200b\x00])([0-9]{1,3}x[0-9]{1,3})-[\s>]{0,9}[^_\n]{0,200}_")

_DIGITS = (
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    + bytes(range(0xC0, 0x100)).decode("latin-1")
    + "¤¾"
)
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_DIRECTIONS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_WIDTH = 3
_OPENING_TILES = 2
# What wrapping, quoting, code fences and editors add. None of it is a digit.
_PADDING = re.compile(r"[\s>`\ufeff\u200b\x1a\x00]+")
# Only these are joined again: normalising a long run of accents takes quadratic time.
_PARTED_ACCENT = re.compile("[A-Za-z][\u0300-\u036f]")
# Bytes that are neither digits nor padding in Latin-1, but are part of them in Unicode.
_SAVED_AGAIN = re.compile(rb"[\x80-\x84\x86-\x9f\xa1-\xa3\xa5-\xbd\xbf]|\x00\w\x00")
_MAIL_SOURCE = re.compile(rb"(?m)^\s*[0-9]x[0-9]-1_[^\n]*=")


def read(text: str, data: bytes = b"") -> Work[Record]:
    """The game in a replay, with every move checked against the rules.

    A replay that was pasted or saved again is `text`. One that 2048verse saved is its `data` in Latin-1,
    which by chance can be UTF-8 as well: then only the rules can tell which was meant.
    """
    if _MAIL_SOURCE.search(data[:1000]):
        data = quopri.decodestring(data)
        text = data.decode(errors="replace")
    try:
        return (yield from _read(text))
    except ReadError:
        if data.isascii() or _SAVED_AGAIN.search(data, data.rfind(b"_") + 1):
            raise
    return (yield from _read(data.decode("latin-1")))


def opening(size: Size, first: Turn, second: Turn) -> Position:
    """The start that a replay's first two records lay out."""
    if first.cell == second.cell:
        raise ReadError(Cause.OPENING)
    empty = Board(size, (0,) * size.area)
    return Position(empty.placed(first.cell, first.power).placed(second.cell, second.power))


def stray(character: str, move: int) -> ReadError:
    shown = character if character.isprintable() else ascii(character)[1:-1]
    return ReadError(Cause.CHARACTER, text=shown, move=move)


def _read(text: str) -> Work[Record]:
    after_title = HEADER.search(text)
    text = _PADDING.sub("", text[after_title.start() if after_title else 0 :])
    text = _PARTED_ACCENT.sub(lambda letter: normalize("NFC", letter[0]), text)
    header = HEADER.match(text)
    if not header:
        raise ReadError(Cause.UNKNOWN_FILE)
    size, body = parse_size(header[1]), text[header.end() :]
    moves = ceil(len(body) / _WIDTH) - _OPENING_TILES
    if moves > MAX_MOVES:
        raise ReadError(Cause.TOO_MANY_MOVES, limit=MAX_MOVES)
    history, played = Timeline(_start(body, size)), 0
    for number in range(1, moves + 1):
        turn = _turn(body, number + _OPENING_TILES - 1, size)
        history.append(turn)
        played += move_time.played(move_time.milliseconds(turn.pause))
        if number % 32 == 0:
            yield number / moves
    return Record.imported(history, None, played)


def can_hold(game: Game) -> bool:
    """Whether a replay file can hold this game: it has no place for a start other than two new tiles."""
    if game.moves > MAX_MOVES:
        return False
    tiles = [power for power in game.history.start.board.cells if power]
    return len(tiles) == _OPENING_TILES and max(tiles) <= 2 and not game.history.start.score


def write(game: Game) -> Work[bytes]:
    """The moves that led to the game's current board, as a Latin-1 file."""
    if not can_hold(game):
        raise ValueError(
            f"a 2048verse replay starts from two tiles of 2 or 4, and has up to {MAX_MOVES:,} moves"
        )
    board = game.history.start.board
    tiles = [Turn(Direction.UP, cell, power, UNTIMED) for cell, power in enumerate(board.cells) if power]
    records = [_record(turn, board.size) for turn in tiles]
    for index, turn in enumerate(game.history.turns(0, game.moves)):
        records.append(_record(turn, board.size))
        if index % 128 == 0:
            yield index / game.moves
    return f"{board.size}-1_{''.join(records)}".encode("latin-1")


def _record(turn: Turn, size: Size) -> str:
    row, column = divmod(turn.cell, size.columns)
    bits = (
        _DIRECTIONS.index(turn.direction) | (turn.power - 1) << 2 | column << 4 | row << 7 | turn.pause << 10
    )
    return _DIGITS[bits >> 14] + _DIGITS[bits >> 7 & 127] + _DIGITS[bits & 127]


def _start(body: str, size: Size) -> Position:
    try:
        first, second = _turn(body, 0, size), _turn(body, 1, size)
    except ReadError as error:
        raise ReadError(Cause.OPENING_CUT_OFF if error.cause == Cause.CUT_OFF else Cause.OPENING) from None
    return opening(size, first, second)


def _turn(body: str, index: int, size: Size) -> Turn:
    digits, number = body[index * _WIDTH : (index + 1) * _WIDTH], index - _OPENING_TILES + 1
    bits = 0
    for digit in digits:
        if digit == "\ufffd" and body.index(digit) == len(body) - 1:
            raise ReadError(Cause.CUT_OFF, move=number)  # inside a character
        if digit not in _VALUES:
            raise stray(digit, number)
        bits = bits << 7 | _VALUES[digit]
    if len(digits) < _WIDTH:
        raise ReadError(Cause.CUT_OFF, move=number)
    power, column, row = (bits >> 2 & 3) + 1, bits >> 4 & 7, bits >> 7 & 7
    if power > 2:
        raise ReadError(Cause.TILE_VALUE, move=number)
    if row >= size.rows or column >= size.columns:
        raise ReadError(Cause.TILE_MISPLACED, move=number)
    return Turn(_DIRECTIONS[bits & 3], row * size.columns + column, power, bits >> 10)
