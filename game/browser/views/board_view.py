"""Draws a board. The elements change at once; CSS transitions only catch up with them."""

from functools import cache

from game.browser.platform.dom import Element, cloned, created, paint_swatch, set_attribute
from game.rules.board import Board, Direction, Slide, face
from game.rules.timeline import Timeline


class BoardView:
    def __init__(self, element: Element) -> None:
        self.element = element
        self._layer = element.querySelector(".tiles")
        self._marks = element.querySelector(".marks")
        self._tiles: dict[int, Element] = {}
        self._newborn: list[Element] = []
        self._leaving: list[Element] = []
        self._board: Board | None = None
        self._moves = 0
        self._nudges = 0
        self._marked = False

    def follow(self, history: Timeline, moves: int) -> Slide | None:
        """Show this point of a game. A single step is animated; a step forward also gives its slide."""
        shown, board = self._board, history.position(moves).board
        step, self._moves = moves - self._moves, moves
        if board == shown:
            return None
        self._settle()
        self._board = board
        if step == 1 and history.position(moves - 1).board == shown:
            slide = history.slide(moves - 1)
            self._advance(slide, board, history.turn(moves - 1).cell)
            return slide
        if step == -1 and moves < len(history) and history.position(moves + 1).board == shown:
            self._retreat(history.slide(moves), board)
        else:
            self._redraw(board, resized=shown is None or shown.size != board.size)
        return None

    def nudge(self, direction: Direction) -> None:
        self._nudges += 1
        self._layer.setAttribute("data-way", direction.value)
        self._layer.setAttribute("data-beat", str(self._nudges % 2))

    def mark(self, labels: dict[Direction, str], best: Direction | None = None) -> None:
        """Label directions on the board's edges. No labels clears them."""
        if labels or self._marked:
            self._marks.replaceChildren()
        self._marked = bool(labels)
        for direction, label in labels.items():
            mark = cloned("mark")
            mark.setAttribute("data-way", direction.value)
            mark.toggleAttribute("data-best", direction is best)
            mark.lastElementChild.textContent = label
            self._marks.append(mark)

    def _settle(self) -> None:
        """Skip what is left of the last animation, so that fast play never hides a tile."""
        for tile in self._leaving:
            tile.remove()
        for tile in self._newborn:
            tile.removeAttribute("data-born")
        self._leaving, self._newborn = [], []

    def _advance(self, slide: Slide, board: Board, new_cell: int) -> None:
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

    def _retreat(self, slide: Slide, board: Board) -> None:
        after, self._tiles = self._tiles, {}
        for source, target, merged in slide.motions:
            if merged:
                self._add(source, board)
            else:
                self._tiles[source] = after.pop(target)
                _shift(self._tiles[source], target, source, board.size.columns)
        for tile in after.values():
            tile.remove()

    def _redraw(self, board: Board, *, resized: bool) -> None:
        if resized:
            rows, columns = board.size
            self.element.setAttribute("data-rows", str(rows))
            self.element.setAttribute("data-columns", str(columns))
            self.element.style.cssText = f"--rows:{rows};--columns:{columns}"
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


def _shift(tile: Element, source: int, target: int, columns: int) -> None:
    if source // columns != target // columns:
        set_attribute(tile, "data-row", target // columns)
    elif source != target:
        set_attribute(tile, "data-col", target % columns)


@cache
def _model(power: int) -> Element:
    tile = paint_swatch(created("div", data_value=face(power)), face(power))
    tile.className = "tile"
    return tile
