"""A position as people type it or copy it from elsewhere. docs/replays.md lists the forms."""

import json
import re
from unicodedata import normalize

from game.errors import Cause, ReadError
from game.formats import links, typed_rows
from game.formats.game_json import parse_size
from game.rules.board import STANDARD, Board, Size
from game.rules.timeline import Position

LONGEST = 20_000
_MOST_BRACKETS = 200  # deeply nested JSON kills Pyodide
_NAMED_HEX = re.compile(r"(?:\bboard=(?:0x)?|/p/(?:[\w-]+/)*)(\w+)", re.IGNORECASE | re.ASCII)
_BARE_HEX = re.compile(
    r"""(?:^|: )[ \t"'`>]*(?:0x(\w+)|([0-9a-f]{9,}|(?=\w*[0-9])\w{16}))[\s"'`.,;]*$""",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_SCORE = re.compile(r"^Score: ([0-9]{1,15})\s*$", re.MULTILINE)


def read(text: str) -> Position | None:
    """The position in a text. None if it does not look like one at all; ReadError if it does but is wrong."""
    if len(text) > LONGEST:
        return None
    text = normalize("NFKC", text).replace("\r\n", "\n").replace("\r", "\n")
    if is_saved_state(text):
        return _saved_state(text)
    if named := _NAMED_HEX.findall(text):
        digits = _only(named)
        board = _from_hex(digits, links.square(len(digits)) or STANDARD)
    elif rows := typed_rows.read(text):
        board = _from_rows(rows)
    elif bare := _BARE_HEX.findall(text):
        board = _from_hex(_only([prefixed or plain for prefixed, plain in bare]), STANDARD)
    else:
        return None
    score = _SCORE.search(text)
    return Position(board, int(score[1]) if score else 0)


def is_saved_state(text: str) -> bool:
    return len(text) <= LONGEST and bool(re.search(r'"grid\\?"\s*:', text))


def _saved_state(text: str) -> Position:
    """The original game's `gameState`, also as a browser's console prints it, in quotes."""
    if text.count("[") + text.count("{") > _MOST_BRACKETS:
        raise ReadError(Cause.SAVED_STATE)
    try:
        state = json.loads(text[text.index("{") : text.rindex("}") + 1].replace('\\"', '"'))
        columns = [[cell["value"] if cell else 0 for cell in column] for column in state["grid"]["cells"]]
        rows = [list(map(str, row)) for row in zip(*columns, strict=True)]
        score = str(state.get("score", 0))
    except (ValueError, LookupError, TypeError):
        raise ReadError(Cause.SAVED_STATE) from None
    if len(rows) < 2:
        raise ReadError(Cause.SAVED_STATE)
    return Position(_from_rows(rows), links.parse_score(score.removesuffix(".0")))


def _only(boards: list[str]) -> str:
    """The same board may stand twice, as in a link and its label. What has another length is no rival."""
    first = boards[0]
    if any(len(other) == len(first) and other.lower() != first.lower() for other in boards):
        raise ReadError(Cause.POSITION_PARTS)
    return first


def _from_hex(digits: str, size: Size) -> Board:
    if stray := re.search(r"[^0-9a-gA-G]", digits):
        raise ReadError(Cause.POSITION_DIGIT, text=stray[0])
    if len(digits) != size.area:
        raise ReadError(Cause.POSITION_CELLS, found=len(digits))
    return links.parse_board(digits, size)


def _from_rows(rows: list[list[str]]) -> Board:
    cells = tuple(_exponent(cell) for row in rows for cell in row)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ReadError(Cause.POSITION_ROW, row=number, found=len(row), expected=len(rows[0]))
    size = parse_size(f"{len(rows)}x{len(rows[0])}") if len(rows) > 1 else links.square(len(cells))
    # Four cells in a line are more likely one row of a board than a 2x2.
    if size is None or (len(rows) == 1 and size.rows == 2):
        raise ReadError(Cause.POSITION_CELLS, found=len(cells))
    if not any(cells):
        raise ReadError(Cause.BOARD_EMPTY)
    return Board(size, cells)


def _exponent(cell: str) -> int:
    if cell in typed_rows.EMPTY:
        return 0
    value = _whole(cell)
    if value is None or value == 1 or value.bit_count() > 1:
        raise ReadError(Cause.POSITION_TILE, text=cell[:30])
    return max(value.bit_length() - 1, 0)


def _whole(word: str) -> int | None:
    """A number from 0 up, also as numpy writes it: `2048.` or `2.048e+03`."""
    if not typed_rows.NUMBER.fullmatch(word) or word.startswith("-"):
        return None
    if word.isdecimal():
        return int(word)
    return int(float(word)) if float(word).is_integer() else None
