"""The turns of a stored game, read a page at a time. docs/formats.md gives their bits."""

from __future__ import annotations

from binascii import a2b_base64
from typing import TYPE_CHECKING

from game.quick_start import NeedsPyodide

if TYPE_CHECKING:
    from collections.abc import Callable

    from game.core.protocols import Cells, Fields

    Position = tuple[Cells, int]
    Turn = tuple[str, int, int]
    """A direction, and the new tile's cell and exponent."""

_PAGE = 256
_WAYS = ("up", "down", "left", "right")


class StoredTurns:
    def __init__(self, read: Callable[[str], Fields], head: Fields) -> None:
        self._read, self._id, self._pages = read, head["facts"]["id"], head["pages"]
        self._turns = {self._pages: a2b_base64(head["turns"])}
        self.moves: int = head["moves"]
        self.length: int = self._pages * _PAGE + len(self._turns[self._pages]) // 3

    def turn(self, index: int) -> Turn:
        page = min(index // _PAGE, self._pages)
        if page not in self._turns:
            self._turns[page] = a2b_base64(self._page(page)["turns"])
        place = (index - page * _PAGE) * 3
        bits = self._turns[page][place + 1] << 8 | self._turns[page][place + 2]
        return _WAYS[bits & 3], bits >> 3 & 63, (bits >> 2 & 1) + 1

    def page_end(self, moves: int) -> Position | None:
        """The position after this many moves, if a page ends there."""
        if moves % _PAGE or moves > self._pages * _PAGE:
            return None
        end = self._page(moves // _PAGE - 1)["end"]
        return tuple(end["cells"]), end["score"]

    def _page(self, page: int) -> Fields:
        if fields := self._read(f"page:{self._id}:{page}"):
            return fields
        raise NeedsPyodide
