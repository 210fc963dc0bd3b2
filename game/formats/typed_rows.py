"""Finds a board's rows among other text. Every row and cell is accounted for, or the text is refused.

Most boards are square, so a reading that leaves some doubt is accepted only where it gives a square.
"""

import re
from itertools import groupby, pairwise

from game.errors import Cause, ReadError
from game.rules.board import STANDARD

EMPTY = ("0", ".", "-", "_", "·", "–", "—", "null", "None")
NUMBER = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{0,30})?(?:[eE]\+[0-9]{1,2})?")
_WORD = re.compile(r"""[^\s,;|│┃/"'`>]+""")
# A table's horizontal line.
_RULE = re.compile(r"(?=\W*+\Z).*?(?:--|==|──|━━).*")
_RULE_OR_EMPTY_ROW = re.compile(r"\|(?:-\|)+")
_BLANK_CELL = re.compile(r"[,;\t|] *[,;\t|]|^ *[,;\t]|[,;\t] *$")
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_GROUPED_TILE = re.compile("|".join(rf"\b{2**power:_}\b".replace("_", "[,.' ]") for power in range(10, 18)))
_BRACKET_OR_BREAK = re.compile(r"[\[\]()\n]")
_BARRED = re.compile(r"[ >]*[|│┃](.*)[|│┃]\s*")
_LETTER = re.compile(r"[^\W\d_]")
_REMARK = re.compile(r"(?<=[0-9.\-_])[\s,;|]+(?!null|None)[^\W\d_]+\W+[^\W\d_]{2}.*")
_BULLETS = "-–—·*+•◦▪‣"
_BULLET = re.compile(rf"^[ >]*[{_BULLETS}][ \t]+")
_WIDEST = 8


def read(text: str) -> list[list[str]]:
    """The cells of each row, without the title and the rules around them."""
    lines = _lines(_GROUPED_TILE.sub(lambda tile: re.sub(r"\D", "", tile[0]), text))
    places = _row_places([_WORD.findall(line) for line in lines]) or _row_places(
        [_WORD.findall(_BULLET.sub("", line)) for line in lines]
    )
    if not places:
        return []
    _check_together(lines, places)
    found = _without_remark([lines[place] for place in _with_neighbours(lines, places)])
    rows = _without_bullets(list(map(_WORD.findall, found))) if len(found) > 1 else _parted(found[0])
    is_square = len(rows) in (1, len(rows[0]))
    # Dropping blank cells would leave a smaller board that looks right.
    cells = [cell for row in rows for cell in row]
    is_whole = is_square and (len(cells) == STANDARD.area or any(cell in EMPTY for cell in cells))
    if not is_whole and any(map(_BLANK_CELL.search, found)):
        raise ReadError(Cause.POSITION_BLANK)
    if len(found) > 1 and all(map(_is_row, rows)):
        for line in found:
            _check_separators(line, is_square=is_square)
    return rows


def _lines(text: str) -> list[str]:
    """What stands in brackets is a line of its own, however it was wrapped."""
    pieces = _BRACKETED.split(text)
    if not any(_is_row(_WORD.findall(inside)) for inside in pieces[1::2]):
        return _without_rules(_blanks_filled(text.splitlines()))
    return [
        line
        for index, piece in enumerate(pieces)
        for line in ([piece] if index % 2 else _BRACKET_OR_BREAK.split(piece))
    ]


def _blanks_filled(lines: list[str]) -> list[str]:
    """In a ruled table, or a spreadsheet's cells, a blank has a place of its own and is an empty cell."""
    table = {place: fields for place, line in enumerate(lines) if (fields := _fields(line))}
    rows = list(table.values())
    if len(set(map(len, rows))) != 1 or not any(map(any, rows)):
        return lines
    if len(rows) == len(rows[0]) + 1 and not any(rows[0]):  # Markdown needs a heading, if only a blank one
        return _blanks_filled(lines[min(table) + 1 :])
    # Tabs also indent and align, so they must be the only sign of an empty cell, and frame the board.
    is_framed = len(rows) == len(rows[0]) or (any(row[0] for row in rows) and any(row[-1] for row in rows))
    has_marks = any(cell in EMPTY for row in rows for cell in row)
    if not _BARRED.fullmatch(lines[min(table)]) and (
        not is_framed or (has_marks and len(rows) != len(rows[0]))
    ):
        return lines
    filled = {place: " ".join(cell or "0" for cell in row) for place, row in table.items() if not all(row)}
    return [filled.get(place, line) for place, line in enumerate(lines)]


def _fields(line: str) -> list[str]:
    """The cells between bars or tabs, blank ones too. Nothing if it is no such row."""
    barred = _BARRED.fullmatch(line)
    fields = [field.strip() for field in (re.split("[|│┃]", barred[1]) if barred else line.split("\t"))]
    is_row = len(fields) > 1 and all(_is_cell(field) for field in fields if field)
    return fields if is_row and not _RULE_OR_EMPTY_ROW.fullmatch(line) else []


def _check_together(lines: list[str], places: list[int]) -> None:
    widths = [len(_WORD.findall(lines[place])) for place in places]
    is_uneven = len({following - place for place, following in pairwise(places)}) > 1
    has_words = any(_LETTER.search(lines[n]) for n in range(places[0], places[-1]) if n not in places)
    is_board_on_each_line = len(places) > 1 and min(widths) > _WIDEST + 1
    if is_board_on_each_line or (is_uneven and (has_words or len(places) != min(widths))):
        raise ReadError(Cause.POSITION_PARTS)


def _with_neighbours(lines: list[str], places: list[int]) -> list[int]:
    """Also the line above or below, where it may be a row that was written in another way."""
    if len(places) == 1:
        return places
    step, width = places[1] - places[0], min(len(_WORD.findall(lines[place])) for place in places)

    def may_be_row(line: str) -> bool:
        words = _WORD.findall(line)
        if not _LETTER.search(line) and re.search(r"[,;\t|].*[,;\t|]", line):
            return True
        if len(places) == width or _is_figures(words):
            return False
        if not _LETTER.search(line):
            return bool(re.search(r"[0-9.]", line))
        return _is_cell(words[0]) or (
            len(words) == width and (any(map(_is_cell, words)) or len(set(words)) == 1)
        )

    beside = (places[0] - step, places[-1] + step)
    return sorted(
        places + [place for place in beside if 0 <= place < len(lines) and may_be_row(lines[place])]
    )


def _without_remark(lines: list[str]) -> list[str]:
    """The last row may run on into a sentence."""
    last = _REMARK.sub("", lines[-1])
    return [*lines[:-1], last] if len(lines) in (1, len(_WORD.findall(last))) else lines


def _without_bullets(rows: list[list[str]]) -> list[list[str]]:
    """One mark before every row is a list's bullet, or a column of empty cells."""
    mark = "".join(rows[0][:1])
    if mark not in set(_BULLETS) or any(row[:1] != [mark] for row in rows):
        return rows
    rest = [row[1:] for row in rows]
    cells = {cell for row in rest for cell in row}
    if cells & (set(EMPTY) - {mark}) or (mark not in EMPTY and len(rest) != len(rows[0])):
        return rest
    # A Markdown list may have dashes for its empty cells too.
    if mark in EMPTY and (len(rows) == len(rows[0]) or (mark != "-" and mark in cells)):
        return rows
    raise ReadError(Cause.POSITION_UNCLEAR, text=mark)


def _check_separators(line: str, *, is_square: bool) -> None:
    """A second kind in one row may be a decimal comma, or stand between two boards."""
    kinds = {gap.strip(" \t\n\"'") for gap in _WORD.split(line.lstrip(f"{_BULLETS}> "))[1:-1]}
    if len(kinds) > 1 and (not is_square or {",", ";"} <= kinds):
        raise ReadError(Cause.POSITION_UNCLEAR, text="," if "," in kinds else max(kinds)[:30])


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
        if (sum(map(_is_cell, words)) >= max(fewest, len(words) / 2) and not _is_figures(words))
        or any(is_cell and len(list(run)) >= max(fewest, 3) for is_cell, run in groupby(words, _is_cell))
        or (len(words) in widths and _has_own_empty_mark(words))
    ]


def _is_figures(words: list[str]) -> bool:
    """Such as `score 3200 max 256`: each number has a name of its own."""
    names, numbers = words[::2], words[1::2]
    are_names = all(len(name) > 1 and name[0].isalpha() and not _is_cell(name) for name in names)
    return are_names and len(set(names)) == len(names) == len(numbers) > 0 and all(map(_is_cell, numbers))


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
    return word in EMPTY or bool(NUMBER.fullmatch(word))
