"""The older 2048verse replays, with one character for each record. They are described in docs/replays.md."""

import re

from game.errors import Cause, ReadError
from game.formats import verse
from game.formats.game_json import parse_size
from game.rules.board import STANDARD, Direction, Size
from game.rules.record import Record
from game.rules.timeline import Timeline, Turn
from game.work import Work

HEADER = re.compile(r"(?m)^(?P<margin>[> \t]{0,40})replay[_:](?P<size>2x4|3x3|3x4|4x4)?")
_BARE_HEADER = re.compile(HEADER.pattern.replace("[_:]", ""))
_MOVES_BEYOND_CHANCE = 8

# Code page 850 from the space on, without its delete character.
_DIGITS = bytes([*range(0x20, 0x7F), *range(0x80, 0xA1)]).decode("cp850")
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_DIRECTIONS = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)
_OPENING_TILES = 2


def read(text: str) -> Work[Record]:
    """The game in a replay, with every move checked against the rules."""
    if header := HEADER.search(text):
        return (yield from _read(text, header))
    # A bare `replay` also starts a sentence, so it is a header only where legal moves follow.
    if header := _BARE_HEADER.search(text):
        try:
            record = yield from _read(text, header)
        except ReadError as error:
            if (
                error.cause == Cause.TOO_MANY_MOVES
                or int(error.details.get("move", 0)) > _MOVES_BEYOND_CHANCE
            ):
                raise
        else:
            if record.game.moves >= _MOVES_BEYOND_CHANCE:
                return record
    raise ReadError(Cause.UNKNOWN_FILE)


def _read(text: str, header: re.Match[str]) -> Work[Record]:
    size = parse_size(header["size"]) if header["size"] else STANDARD
    # Spaces and quote marks are digits here, so a line loses only the margin that the header has too.
    lines = text[header.end() :].rstrip("\x1a\x00").splitlines()
    body = "".join(lines[:1] + [line.removeprefix(header["margin"]) for line in lines[1:] if line != "```"])
    moves = len(body) - _OPENING_TILES
    if moves > verse.MAX_MOVES:
        raise ReadError(Cause.TOO_MANY_MOVES, limit=verse.MAX_MOVES)
    history = _started(body, size)
    last_visible = len(body.rstrip()) - _OPENING_TILES
    for number, digit in enumerate(body[_OPENING_TILES:], 1):
        try:
            history.append(_turn(digit, number, size))
        except ReadError:
            if number <= last_visible:
                raise
            break  # a space at the very end that is no legal move is only a space
        if number % 32 == 0:
            yield number / moves
    return Record.imported(history, None)


def _started(body: str, size: Size) -> Timeline:
    if len(body) < _OPENING_TILES:
        raise ReadError(Cause.OPENING_CUT_OFF)
    try:
        return Timeline(verse.opening(size, _turn(body[0], 0, size), _turn(body[1], 0, size)))
    except ReadError:
        raise ReadError(Cause.OPENING) from None


def _turn(digit: str, number: int, size: Size) -> Turn:
    if digit not in _VALUES:
        raise verse.stray(digit, number)
    direction, tile = divmod(_VALUES[digit], 32)
    is_four, place = divmod(tile, 16)
    column, row = divmod(place, 4)
    if row >= size.rows or column >= size.columns:
        raise ReadError(Cause.TILE_MISPLACED, move=number)
    return Turn(_DIRECTIONS[direction], row * size.columns + column, 1 + is_four)
