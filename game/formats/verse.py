"""2048verse replays (.vrs), in and out. The format is described in docs/formats.md."""

import re

from game.errors import ReadError
from game.formats.game_json import parse_size
from game.rules import move_time
from game.rules.board import Board, Direction, Size
from game.rules.game import Game
from game.rules.record import Record
from game.rules.timeline import UNTIMED, Position, Timeline, Turn
from game.work import Work

MAX_MOVES = 500_000
HEADER = re.compile(r"([0-9]{1,3}x[0-9]{1,3})-([0-9]{1,3})_")

_DIGITS = (
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    + bytes(range(0xC0, 0x100)).decode("latin-1")
    + "¤¾"
)
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_DIRECTIONS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_WIDTH = 3
_OPENING_TILES = 2


def read(text: str) -> Work[Record]:
    """The game in a replay that holds no white space, with every move checked against the rules."""
    header = HEADER.match(text)
    if not header:
        raise ReadError("old_replay" if text.startswith("replay") else "unknown_file")
    size, body = parse_size(header[1]), text[header.end() :]
    if header[2] != "1":
        raise ReadError("variant", text=header[2])
    moves = -(-len(body) // _WIDTH) - _OPENING_TILES
    if moves > MAX_MOVES:
        raise ReadError("too_many_moves", limit=MAX_MOVES)
    history, played = Timeline(Position(_opening(body, size))), 0
    for number in range(1, moves + 1):
        turn = _turn(body, number + _OPENING_TILES - 1, size)
        history.append(turn)
        played += move_time.played(move_time.milliseconds(turn.pause))
        if number % 32 == 0:
            yield number / moves
    return Record.imported(history, None, played)


def can_hold(game: Game) -> bool:
    """The format has no place for a start other than two new tiles."""
    tiles = [power for power in game.history.start.board.cells if power]
    return len(tiles) == _OPENING_TILES and max(tiles) <= 2 and not game.history.start.score


def write(game: Game) -> Work[bytes]:
    """The moves that led to the game's current board, as a Latin-1 file."""
    if not can_hold(game):
        raise ValueError("a 2048verse replay starts from two tiles of 2 or 4, and this game does not")
    board = game.history.start.board
    opening = [Turn(Direction.UP, cell, power, UNTIMED) for cell, power in enumerate(board.cells) if power]
    records = [_record(turn, board.size) for turn in opening]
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


def _opening(body: str, size: Size) -> Board:
    try:
        first, second = _turn(body, 0, size), _turn(body, 1, size)
    except ReadError as error:
        raise ReadError("opening_cut_off" if error.cause == "cut_off" else "opening") from None
    if first.cell == second.cell:
        raise ReadError("opening")
    return Board(size, (0,) * size.area).placed(first.cell, first.power).placed(second.cell, second.power)


def _turn(body: str, index: int, size: Size) -> Turn:
    digits, number = body[index * _WIDTH : (index + 1) * _WIDTH], index - _OPENING_TILES + 1
    bits = 0
    for digit in digits:
        if digit not in _VALUES:
            raise ReadError(
                "character", text=digit if digit.isprintable() else ascii(digit)[1:-1], move=number
            )
        bits = bits << 7 | _VALUES[digit]
    if len(digits) < _WIDTH:
        raise ReadError("cut_off", move=number)
    power, column, row = (bits >> 2 & 3) + 1, bits >> 4 & 7, bits >> 7 & 7
    if power > 2:
        raise ReadError("tile_value", move=number)
    if row >= size.rows or column >= size.columns:
        raise ReadError("tile_misplaced", move=number)
    return Turn(_DIRECTIONS[bits & 3], row * size.columns + column, power, bits >> 10)
