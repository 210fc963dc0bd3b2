"""A position as people type it or copy it from elsewhere. docs/replays.md lists the forms."""

import json
import re
from itertools import pairwise
from unicodedata import normalize

from game.errors import Cause, ReadError
from game.formats import links
from game.formats.game_json import parse_size
from game.rules.board import STANDARD, Board, Size
from game.rules.timeline import Position

LONGEST = 20_000
_MOST_BRACKETS = 200  # deeply nested JSON kills Pyodide
_EMPTY = ("0", ".", "-", "_", "·", "–", "—", "null", "None")
_NUMBER = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{0,30})?(?:[eE]\+[0-9]{1,2})?")
_WORD = re.compile(r"""[^\s,;|│┃/"'`>]+""")
# A table's horizontal line.
_RULE = re.compile(r"(?=\W*+\Z).*?(?:--|==|──|━━).*")
_RULE_OR_EMPTY_ROW = re.compile(r"\|(?:-\|)+")
_BLANK_CELL = re.compile(r"[,;\t|] *[,;\t|]|^ *[,;\t]|[,;\t] *$")
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_GROUPED_TILE = re.compile("|".join(rf"\b{2**power:_}\b".replace("_", "[,.' ]") for power in range(10, 18)))
_NAMED_HEX = re.compile(r"(?:\bboard=(?:0x)?|/p/(?:[\w-]+/)*)(\w+)", re.IGNORECASE | re.ASCII)
_BARE_HEX = re.compile(
    r"""(?:^|: )[ \t"'`>]*(?:0x(\w+)|([0-9a-f]{9,}|(?=\w*[0-9])\w{16}))[\s"'`.,;]*$""",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_SCORE = re.compile(r"^Score: ([0-9]{1,15})\s*$", re.MULTILINE)


def read(text: str) -> Position | None:
    """None where the text does not look like a position at all; ReadError where it does but is wrong."""
    if len(text) > LONGEST:
        return None
    text = normalize("NFKC", text).replace("\r\n", "\n").replace("\r", "\n")
    if is_saved_state(text):
        return _saved_state(text)
    if named := _NAMED_HEX.findall(text):
        digits = _only(named)
        board = _from_hex(digits, links.square(len(digits)) or STANDARD)
    elif rows := _rows(text):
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
    if stray := re.search(r"[^0-9a-fA-F]", digits):
        raise ReadError(Cause.POSITION_DIGIT, text=stray[0])
    if len(digits) != size.area:
        raise ReadError(Cause.POSITION_CELLS, found=len(digits))
    return links.parse_board(digits, size)


def _rows(text: str) -> list[list[str]]:
    """The cells of each row, without the title and the rules around them."""
    text = _GROUPED_TILE.sub(lambda tile: re.sub(r"\D", "", tile[0]), text)
    lines = _BRACKETED.findall(text)
    if not any(_is_row(_WORD.findall(line)) for line in lines):
        lines = _without_rules(text.splitlines())
    places = _row_places([_WORD.findall(line) for line in lines])
    if not places:
        return []
    rows = [_WORD.findall(lines[place]) for place in places] if len(places) > 1 else _parted(lines[places[0]])
    # A last row with no separators, such as `0002`, would otherwise pass for a footer.
    after = lines[places[-1] + 1 :]
    if (
        len(rows) == len(rows[0]) - 1
        and after
        and re.fullmatch(rf"[0-9.]{{{len(rows[0])}}}", after[0].strip())
    ):
        rows.append(after[0].split())
    is_square = len(rows) in (1, len(rows[0]))
    if not is_square and len({following - place for place, following in pairwise(places)}) > 1:
        raise ReadError(Cause.POSITION_PARTS)
    # Dropping blank cells would leave a smaller board that looks right.
    cells = [cell for row in rows for cell in row]
    is_whole = is_square and (len(cells) == STANDARD.area or any(cell in _EMPTY for cell in cells))
    if not is_whole and any(_BLANK_CELL.search(lines[place]) for place in places):
        raise ReadError(Cause.POSITION_BLANK)
    return rows


def _without_rules(lines: list[str]) -> list[str]:
    """`|-|-|` is Markdown's rule, unless a square board needs it as a row of empty cells."""
    lines = [line for line in lines if not _RULE.fullmatch(line) or _is_row(line.split())]
    table = [_WORD.findall(line) for line in lines if line.startswith("|")]
    if all(_is_row(words) and len(words) == len(table) for words in table):
        return lines
    return [line for line in lines if not _RULE_OR_EMPTY_ROW.fullmatch(line)]


def _row_places(lines: list[list[str]]) -> list[int]:
    """Which lines are rows. One with a slip in it counts, so that it is refused and not taken for a title."""
    widths = [len(words) for words in lines if _is_row(words)]
    if not widths:
        return []
    fewest = max(min(widths) - 1, 2)
    return [
        place
        for place, words in enumerate(lines)
        if sum(map(_is_cell, words)) >= max(fewest, len(words) / 2)
        or (len(words) in widths and _has_own_empty_mark(words))
    ]


def _has_own_empty_mark(words: list[str]) -> bool:
    """Such as `x x x 2`."""
    marks = [word for word in words if not _is_cell(word)]
    return len(marks) > 1 and len(set(marks)) == len(marks[0]) == 1


def _parted(line: str) -> list[list[str]]:
    """The rows of a board on one line: parted by a second kind of separator, or not at all."""
    for separator in "/;|":
        rows = [_WORD.findall(part) for part in line.split(separator) if part.strip()]
        if all(map(_is_row, rows)) and len(rows) > 1:
            return rows
    return [_WORD.findall(line)]


def _is_row(words: list[str]) -> bool:
    return len(words) > 1 and all(map(_is_cell, words))


def _is_cell(word: str) -> bool:
    return word in _EMPTY or bool(_NUMBER.fullmatch(word))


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
    if cell in _EMPTY:
        return 0
    value = _whole(cell)
    if value is None or value == 1 or value.bit_count() > 1:
        raise ReadError(Cause.POSITION_TILE, text=cell[:30])
    return max(value.bit_length() - 1, 0)


def _whole(word: str) -> int | None:
    """A number from 0 up, also as numpy writes it: `2048.` or `2.048e+03`."""
    if not _NUMBER.fullmatch(word) or word.startswith("-"):
        return None
    if word.isdecimal():
        return int(word)
    return int(float(word)) if float(word).is_integer() else None
