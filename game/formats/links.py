"""What follows the `#` of a link. docs/replays.md lists the keys."""

import re
from contextlib import suppress
from math import isqrt
from typing import NamedTuple

from game.errors import Cause, ReadError
from game.formats.game_json import parse_size
from game.rules.board import SIDES, STANDARD, Board, Size
from game.rules.chance import parse_seed

MAX_LENGTH = 1_000_000
_LONGEST_NAME = 40
_POWERS = "0123456789abcdefghijklmnopqrstuvwxyz"
_ALONE = ("daily", "puzzle", "lesson", "replay", "continue")
KEYS = (
    *_ALONE,
    "size",
    "seed",
    "board",
    "score",
    "beat",
    "rival",
    "strict",
    "embed",
    "from",
    "undos",
    "hints",
)
_NEEDS = {"beat": "seed", "rival": "beat"}
AMPERSAND = r"&(?:amp;|#38;)*"
"""Also as it is when copied from a page's source."""


class Link(NamedTuple):
    size: Size = STANDARD
    seed: int | None = None
    board: Board | None = None
    daily: bool = False
    replay: str | None = None
    """A recorded game, for `replay_link.read`."""
    score: int = 0
    """What `board` starts with."""
    beat: int | None = None
    """The score to beat: only a claim, unless there is a `rival`."""
    rival: str | None = None
    """The game that scored `beat`, for `replay_link.read_rival`."""
    strict: bool = False
    lesson: int | None = None
    puzzle: str | None = None
    """A date such as 2026-12-25, or empty for today's."""
    continued: str | None = None
    """The player's own game from another device, for `continue_link.read`."""
    embed: bool = False
    names_game: bool = True
    """False for `#embed` alone, which leaves the game as it is."""
    day: str = ""
    """The date of a `daily`, or empty for today's."""
    sender: str = ""
    """Who played the `replay`, or scored `beat`: only a claim."""
    undos: int | None = None
    """With `hints`, the help that went into `beat`: only a claim. None where the link does not say."""
    hints: bool = False


def parse(fragment: str) -> Link:
    """The link in a fragment. Unknown keys are passed over, as long as one is known."""
    values = _values(fragment)
    _check_combination(values.keys() - {"embed", "from"})
    size = parse_size(values["size"]) if "size" in values else None
    board = parse_board(values["board"], size) if "board" in values else None
    return Link(
        size=board.size if board else size or STANDARD,
        seed=parse_seed(values["seed"]) if "seed" in values else None,
        board=board,
        daily="daily" in values,
        replay=_code(values.get("replay")),
        score=parse_score(values.get("score", "0")),
        beat=parse_score(values["beat"]) if "beat" in values else None,
        rival=_code(values.get("rival")),
        strict="strict" in values,
        lesson=_parse_lesson(values["lesson"]) if "lesson" in values else None,
        puzzle=values.get("puzzle") and _parse_day(values["puzzle"]),
        continued=_code(values.get("continue")),
        embed="embed" in values,
        names_game=values.keys() != {"embed"},
        day=_parse_day(values["daily"]) if values.get("daily") else "",
        sender=tidy_name(values.get("from", "")),
        undos=int(values["undos"]) if re.fullmatch("[0-9]{1,15}", values.get("undos", "")) else None,
        hints="hints" in values,
    )


def write(link: Link) -> str:
    """The fragment that `parse` reads as this link. A carried game comes last."""
    values = {
        "size": link.size if link.size != STANDARD else None,
        "board": board_text(link.board) if link.board else None,
        "score": link.score or None,
        "seed": link.seed,
        "beat": link.beat,
        "strict": "" if link.strict else None,
        "daily": link.day if link.daily else None,
        "lesson": link.lesson,
        "puzzle": link.puzzle,
        "undos": link.undos,
        "hints": "" if link.hints else None,
        "from": "".join(map(_escaped, link.sender)) or None,
        "rival": link.rival,
        "replay": link.replay,
        "continue": link.continued,
    }
    pairs = [key if value == "" else f"{key}={value}" for key, value in values.items() if value is not None]
    if link.names_game and not pairs:
        pairs = [f"size={link.size}"]
    return "#" + "&".join(["embed", *pairs] if link.embed else pairs)


def tidy_name(text: str) -> str:
    """A player's name: one short line, with no invisible characters."""
    return "".join(filter(str.isprintable, text)).strip()[:_LONGEST_NAME].strip()


def parse_score(text: str) -> int:
    # Fifteen digits is what the page's JavaScript can hold exactly.
    if not re.fullmatch(r"[0-9]{1,15}", text):
        raise ReadError(Cause.SCORE, text=text[:30])
    return int(text)


def parse_board(text: str, size: Size | None) -> Board:
    """A board from its digits. Without a size, any square board is understood."""
    if stray := re.search(r"[^0-9a-zA-Z]", text):
        raise ReadError(Cause.BOARD_CHARACTER, text=stray[0])
    size = size or square(len(text)) or STANDARD
    if len(text) != size.area:
        raise ReadError(Cause.BOARD_LENGTH, size=str(size), expected=size.area, found=len(text))
    board = Board(size, tuple(map(_POWERS.index, text.lower())))
    if not board.top:
        raise ReadError(Cause.BOARD_EMPTY)
    return board


def board_text(board: Board) -> str:
    if max(board.cells) >= len(_POWERS):
        raise ReadError(Cause.TILE_TOO_LARGE)
    return "".join(_POWERS[power] for power in board.cells)


def square(area: int) -> Size | None:
    """The square board with this many cells, if there is one."""
    side = isqrt(area)
    return Size(side, side) if side in SIDES and side * side == area else None


def _values(fragment: str) -> dict[str, str]:
    if len(fragment) > MAX_LENGTH:
        raise ReadError(Cause.LINK_TOO_LONG, limit=MAX_LENGTH)
    values: dict[str, str] = {}
    # Some sites add their tracking query to the very end of an address.
    for pair in re.split(f"{AMPERSAND}|[?]", fragment.removeprefix("#")):
        if "%" in pair:
            from urllib.parse import unquote  # slow to import, and few links need it

            pair = unquote(pair)
        key, _, value = pair.partition("=")
        key = key.lower()
        if key in values:
            raise ReadError(Cause.LINK_REPEATS, key=key)
        if key in KEYS:
            values[key] = value.strip()
    if "board" not in values:
        values.pop("score", None)
    if "replay" not in values and "beat" not in values:
        values.pop("from", None)
    if "beat" not in values:
        values.pop("undos", None)
        values.pop("hints", None)
    if not values:
        raise ReadError(Cause.LINK_UNKNOWN, text=fragment[:30])
    return values


def _escaped(letter: str) -> str:
    is_plain = letter.isascii() and letter.isalnum()
    return letter if is_plain else "".join(f"%{byte:02X}" for byte in letter.encode())


def _code(text: str | None) -> str | None:
    """A carried game, without the punctuation or emoji that a chat took for the end of its link."""
    return text and re.split(r"[^\w.-]", text, maxsplit=1, flags=re.ASCII)[0].rstrip("._-")


def _check_combination(keys: set[str]) -> None:
    for key in _ALONE:
        if key in keys and len(keys) > 1:
            raise ReadError(Cause.LINK_CONFLICT, key=key)
    for key, needed in _NEEDS.items():
        if key in keys and needed not in keys:
            raise ReadError(Cause.LINK_NEEDS, key=key, other=needed)
    if {"strict", "board"} <= keys:
        raise ReadError(Cause.LINK_CLASH, key="strict", other="board")


def _parse_lesson(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,2}", text):
        raise ReadError(Cause.LESSON, text=text[:30])
    return int(text)


def _parse_day(text: str) -> str:
    from datetime import date  # only a dated link needs it

    with suppress(ValueError):
        if not text.startswith("0"):  # a save holds no year before 1000
            return date.fromisoformat(text).isoformat()
    raise ReadError(Cause.DAY, text=text[:30])
