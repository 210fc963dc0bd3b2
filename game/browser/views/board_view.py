"""Draws a board. The elements change at once; CSS transitions only catch up with them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from game.browser.platform.dom import cloned, created, paint_swatch, set_attribute
from game.rules.board import Board, Direction, Slide, face

if TYPE_CHECKING:
    from js import HTMLElement


class BoardView:
    def __init__(self, element: HTMLElement) -> None:
        self.element = element
        self._layer = element.querySelector(".tiles")
        self._marks = element.querySelector(".marks")
        self._tiles: dict[int, HTMLElement] = {}
        self._newborn: list[HTMLElement] = []
        self._leaving: list[HTMLElement] = []
        self._board: Board | None = None
        self._nudges = 0
        self._marked = False
        self._noted: list[HTMLElement] = []

    def show(self, board: Board) -> None:
        """Draw this board, with no animation."""
        if board != self._board:
            self._settle()
            self._redraw(board, resized=self._board is None or self._board.size != board.size)
            self._board = board

    def advance(self, slide: Slide, board: Board, new_cell: int) -> None:
        """Animate a move from the board on show to this one."""
        self._settle()
        self._board = board
        before, self._tiles = self._tiles, {}
        for source, target, merged in slide.motions:
            tile = before[source]
            _shift(tile, source, target, board.size.columns)
            if not merged:
                self._tiles[target] = tile
                continue
            tile.removeAttribute("data-value")
            self._leaving.append(tile)
            if target not in self._tiles:
                self._add(target, board, "merged")
        self._add(new_cell, board, "new")

    def retreat(self, slide: Slide, board: Board) -> None:
        """Animate the taking back of the move that led from this board to the one on show."""
        self._settle()
        self._board = board
        after, self._tiles = self._tiles, {}
        for source, target, merged in slide.motions:
            if merged:
                self._add(source, board)
            else:
                self._tiles[source] = after.pop(target)
                _shift(self._tiles[source], target, source, board.size.columns)
        for tile in after.values():
            tile.remove()

    def nudge(self, direction: Direction) -> None:
        self._nudges += 1
        self._layer.setAttribute("data-way", direction.value)
        self._layer.setAttribute("data-beat", str(self._nudges % 2))

    def mark(
        self, labels: dict[Direction, str], best: Direction | None = None, cells: Iterable[int] = ()
    ) -> None:
        """Label directions at the board's edges, and ring the tiles in `cells`, until the board changes."""
        self._unmark()
        self._marked = bool(labels)
        self._noted = [self._tiles[cell] for cell in cells if cell in self._tiles]
        for tile in self._noted:
            tile.toggleAttribute("data-noted", True)
        for direction, label in labels.items():
            mark = cloned("mark")
            mark.setAttribute("data-way", direction.value)
            mark.toggleAttribute("data-best", direction is best)
            mark.lastElementChild.textContent = label
            self._marks.append(mark)

    def _unmark(self) -> None:
        if self._marked:
            self._marks.replaceChildren()
        for tile in self._noted:
            tile.removeAttribute("data-noted")
        self._marked, self._noted = False, []

    def _settle(self) -> None:
        """Skip what is left of the last animation, so that fast play never hides a tile."""
        self._unmark()
        for tile in self._leaving:
            tile.remove()
        for tile in self._newborn:
            tile.removeAttribute("data-born")
        self._leaving, self._newborn = [], []

    def _redraw(self, board: Board, *, resized: bool) -> None:
        if resized:
            rows, columns = board.size
            self.element.setAttribute("data-rows", str(rows))
            self.element.setAttribute("data-columns", str(columns))
            self.element.style.cssText = f"--rows:{rows};--columns:{columns};--seam:{rows // 2}"
            self.element.querySelector(".cells").replaceChildren(*(created("div") for _ in board.cells))
        self._layer.replaceChildren()
        self._tiles = {}
        for cell, power in enumerate(board.cells):
            if power:
                self._add(cell, board)

    def _add(self, cell: int, board: Board, born: str = "") -> None:
        power = board.cells[cell]
        tile = self._tiles[cell] = _model(power).cloneNode(True)
        row, column = divmod(cell, board.size.columns)
        set_attribute(tile, "data-row", row)
        set_attribute(tile, "data-col", column)
        if born:
            set_attribute(tile, "data-born", born)
            self._newborn.append(tile)
        self._layer.append(tile)


def _shift(tile: HTMLElement, source: int, target: int, columns: int) -> None:
    if source // columns != target // columns:
        set_attribute(tile, "data-row", target // columns)
    elif source != target:
        set_attribute(tile, "data-col", target % columns)


@cache
def _model(power: int) -> HTMLElement:
    tile = paint_swatch(created("div", data_value=face(power)), face(power))
    tile.className = "tile"
    return tile
