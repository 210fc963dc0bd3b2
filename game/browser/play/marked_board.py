"""A board on which the coach can point."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from game.browser.platform.dom import cloned
from game.core.page.board_view import BoardView
from game.rules.board import Direction

if TYPE_CHECKING:
    from js import HTMLElement

    from game.core.protocols import BoardLike


class MarkedBoard(BoardView):
    def __init__(self, element: HTMLElement) -> None:
        super().__init__(element)
        self._marks = element.querySelector(".marks")
        self._labels: dict[Direction, str] = {}
        self._noted: list[HTMLElement] = []

    def mark(
        self, labels: dict[Direction, str], best: Direction | None = None, cells: Iterable[int] = ()
    ) -> None:
        """Label directions at the board's edges, and ring the tiles in `cells`, until the board changes."""
        self._unmark()
        self._labels = labels
        self._noted = [self._tiles[cell] for cell in cells if cell in self._tiles]
        for tile in self._noted:
            tile.toggleAttribute("data-noted", True)
        for direction, label in labels.items():
            mark = cloned("mark")
            mark.setAttribute("data-way", direction.value)
            mark.toggleAttribute("data-best", direction is best)
            mark.lastElementChild.textContent = label
            self._marks.append(mark)

    def erase(self, labels: dict[Direction, str]) -> None:
        """Take these very labels away, but not any that another part has put in their place."""
        if labels is self._labels:
            self._unmark()

    def _begin(self, board: BoardLike) -> dict[int, HTMLElement]:
        self._unmark()
        return super()._begin(board)

    def _unmark(self) -> None:
        if self._labels:
            self._marks.replaceChildren()
        for tile in self._noted:
            tile.removeAttribute("data-noted")
        self._labels, self._noted = {}, []
