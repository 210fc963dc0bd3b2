"""Reads a link to a game, if it is written just as the game writes it.

formats/links.py reads every other link, and names its faults.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.core.tiles import SEEDS
from game.quick_start import NeedsPyodide

if TYPE_CHECKING:
    from game.core.protocols import Cells

_DIGITS = "0123456789"
_POWERS = _DIGITS + "abcdefghijklmnopqrstuvwxyz"
_SIDES = "2345678"
_SCORES = 10**15
_MONTH_LENGTHS = (0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class PlainLink:
    def __init__(self, fragment: str) -> None:
        pairs = [pair.partition("=") for pair in fragment[1:].split("&") if pair not in ("", "embed")]
        values = {key: value for key, _, value in pairs}
        if "daily" in values:
            allowed = "daily"
        elif "board" in values:
            allowed = "board score size seed"
        elif "beat" in values and "seed" in values:
            allowed = "seed beat rival size strict from undos hints"
        else:
            allowed = "seed size strict" if "seed" in values else "size strict"
        is_plain = len(values) == len(pairs) and all(key in allowed.split() for key in values)
        if not is_plain or values.get("strict"):
            raise NeedsPyodide
        self.names_game = bool(values)
        self.daily, self.strict, self.rival = "daily" in values, "strict" in values, "rival" in values
        self.day = _day(values["daily"]) if values.get("daily") else ""
        self.seed = _number(values["seed"], SEEDS) if "seed" in values else None
        self.beat = _number(values["beat"], _SCORES) if "beat" in values else None
        self.score = _number(values.get("score", "0"), _SCORES)
        side = round(len(values.get("board", "")) ** 0.5) or 4
        self.size = size = values.get("size", f"{side}x{side}")
        if len(size) != 3 or size[0] not in _SIDES or size[1] != "x" or size[2] not in _SIDES:
            raise NeedsPyodide
        self.cells = _cells(values["board"], int(size[0]) * int(size[2])) if "board" in values else None
        if self.rival and self.beat is None:
            raise NeedsPyodide


def _number(text: str, limit: int) -> int:
    if not (0 < len(text) <= len(str(limit - 1)) and all(letter in _DIGITS for letter in text)):
        raise NeedsPyodide
    if int(text) >= limit:
        raise NeedsPyodide
    return int(text)


def _day(text: str) -> str:
    """The date in a link. 29 February is left to Pyodide, which knows the leap years."""
    year, month, day = _number(text[:4], 10_000), _number(text[5:7], 13), _number(text[8:], 32)
    if text != f"{year}-{month:02}-{day:02}" or year < 1000 or not 0 < day <= _MONTH_LENGTHS[month]:
        raise NeedsPyodide
    return text


def _cells(text: str, area: int) -> Cells:
    cells = tuple(_POWERS.find(letter) for letter in text)
    if len(cells) != area or min(cells) < 0 or not any(cells):
        raise NeedsPyodide
    return cells
