"""The fragments that open a size, a seed, a position, the daily game or a replay."""

import re
from math import isqrt
from typing import NamedTuple

from game.core.tiles import SEEDS
from game.errors import ReadError
from game.formats.game_json import parse_size
from game.rules.board import SIDES, STANDARD, Board, Size

_POWERS = "0123456789abcdefghijklmnopqrstuvwxyz"
KEYS = ("size", "seed", "board", "daily", "replay")
MAX_LENGTH = 1_000_000


class Link(NamedTuple):
    size: Size = STANDARD
    seed: int | None = None
    board: Board | None = None
    daily: bool = False
    replay: str | None = None


def parse(fragment: str) -> Link:
    """Keys that this version does not know are passed over, as long as one is known."""
    if len(fragment) > MAX_LENGTH:
        raise ReadError("link_too_long", limit=MAX_LENGTH)
    values: dict[str, str] = {}
    for pair in fragment.removeprefix("#").split("&"):
        key, _, value = _unquoted(pair).partition("=")
        if key in values:
            raise ReadError("link_repeats", key=key)
        if key in KEYS:
            values[key] = value.strip()
    if not values:
        raise ReadError("link_unknown", text=fragment[:30])
    for alone in ("daily", "replay"):
        if alone in values and len(values) > 1:
            raise ReadError("link_conflict", key=alone)
    size = parse_size(values["size"]) if "size" in values else None
    board = parse_board(values["board"], size) if "board" in values else None
    seed = parse_seed(values["seed"]) if "seed" in values else None
    return Link(
        board.size if board else size or STANDARD, seed, board, "daily" in values, values.get("replay")
    )


def fragment(size: Size, seed: int | None = None, board: Board | None = None) -> str:
    parts = [f"size={size}"] if size != STANDARD or (seed is None and board is None) else []
    parts += [f"board={board_text(board)}"] if board else []
    parts += [] if seed is None else [f"seed={seed}"]
    return "#" + "&".join(parts)


def parse_seed(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,20}", text) or int(text) >= SEEDS:
        raise ReadError("seed", text=text[:30], limit=str(SEEDS - 1))
    return int(text)


def parse_board(text: str, size: Size | None) -> Board:
    """Without a size, any square board is understood."""
    if stray := re.search(r"[^0-9a-zA-Z]", text):
        raise ReadError("board_character", text=stray[0])
    side = isqrt(len(text))
    size = size or (Size(side, side) if side in SIDES and side * side == len(text) else STANDARD)
    if len(text) != size.area:
        raise ReadError("board_length", size=str(size), expected=size.area, found=len(text))
    board = Board(size, tuple(map(_POWERS.index, text.lower())))
    if not board.top:
        raise ReadError("board_empty")
    return board


def board_text(board: Board) -> str:
    if max(board.cells) >= len(_POWERS):
        raise ReadError("tile_too_large")
    return "".join(_POWERS[power] for power in board.cells)


def _unquoted(text: str) -> str:
    """Undo percent-encoding; urllib.parse would add itself and its imports to every download."""

    def decoded(run: re.Match[str]) -> str:
        return bytes.fromhex(run[0].replace("%", "")).decode(errors="replace")

    return re.sub(r"(?:%[0-9a-fA-F]{2})+", decoded, text)
