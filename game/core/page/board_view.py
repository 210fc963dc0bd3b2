"""Draws a board. The elements change at once; CSS transitions only catch up with them.

They are made by site/boot/drawing.js, which also paints the saved board before any Python is up.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from js import py2048

from game.core.page.elements import restart_animation
from game.core.sliding import face

if TYPE_CHECKING:
    from js import HTMLElement

    from game.core.protocols import BoardLike, SlideLike

_add_tile, _place_tile = py2048.addTile, py2048.placeTile


class BoardView:
    def __init__(self, element: HTMLElement) -> None:
        self.element = element
        self._layer = element.querySelector(".tiles")
        self._tiles: dict[int, HTMLElement] = {}
        self._shown: object = None
        self._columns = 0

    def show(self, board: BoardLike) -> None:
        """Draw this board, with no animation."""
        if (board.size, board.cells) != self._shown:
            self._begin(board)
            py2048.clearBoard(self.element, *board.size)
            for cell, power in enumerate(board.cells):
                if power:
                    self._add(cell, board)

    def advance(self, slide: SlideLike, board: BoardLike, new_cell: int) -> None:
        """Animate a move from the board on show to this one."""
        before = self._begin(board)
        for source, target, merged in slide.motions:
            tile = before[source]
            if merged or source != target:
                self._place(tile, target, leaving=merged)
            if not merged:
                self._tiles[target] = tile
            elif target not in self._tiles:
                self._add(target, board, "merged")
        self._add(new_cell, board, "new")

    def retreat(self, slide: SlideLike, board: BoardLike) -> None:
        """Animate the taking back of the move that led from this board to the one on show."""
        after = self._begin(board)
        for source, target, merged in slide.motions:
            if merged:
                self._add(source, board)
            else:
                self._tiles[source] = after.pop(target)
                self._place(self._tiles[source], source)
        for tile in after.values():
            tile.remove()

    def nudge(self, way: str) -> None:
        self._layer.setAttribute("data-way", way)
        restart_animation(self._layer)

    def _begin(self, board: BoardLike) -> dict[int, HTMLElement]:
        """Start to draw a board. What is left of the last animation is skipped, so no tile is hidden."""
        py2048.settleTiles(self._layer)
        before, self._tiles = self._tiles, {}
        self._shown, self._columns = (board.size, board.cells), board.size[1]
        return before

    def _add(self, cell: int, board: BoardLike, born: str = "") -> None:
        row, column = divmod(cell, self._columns)
        self._tiles[cell] = _add_tile(self._layer, str(face(board.cells[cell])), row, column, born)

    def _place(self, tile: HTMLElement, cell: int, *, leaving: bool = False) -> None:
        row, column = divmod(cell, self._columns)
        _place_tile(tile, row, column, leaving)
