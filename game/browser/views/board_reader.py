"""The board for those who do not see it: a real table, and keys that read a row or a cell aloud."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyscript import document

from game.browser.platform.dom import by_id, created
from game.rules.board import Board, Direction, face, lines
from game.text import narration
from game.text.language import Language

if TYPE_CHECKING:
    from js import Text


class BoardReader:
    def __init__(self) -> None:
        self._cells: list[Text] = []
        self._shown: tuple[Board, Language] | None = None
        self._cursor: int | None = None

    def show(self, board: Board, say: Language) -> None:
        shown, self._shown = self._shown, (board, say)
        if shown is None or shown[0].size != board.size or shown[1] is not say:
            self._lay_out(board)
            shown = None
        for index, power in enumerate(board.cells):
            if shown is None or shown[0].cells[index] != power:
                self._cells[index].data = narration.tile(say, face(power))

    def next_cell(self, direction: Direction) -> str:
        """Move the reading cursor, and say what is under it."""
        assert self._shown
        board, say = self._shown
        # The first press reads the top left cell; each later one steps, and stops at the edge.
        cursor = 0
        if self._cursor is not None:
            line = next(line for line in lines(board.size, direction) if self._cursor in line)
            cursor = line[max(line.index(self._cursor) - 1, 0)]
        self._cursor = cursor
        for index, cell in enumerate(by_id("board-cells").children):
            cell.toggleAttribute("data-reading", index == cursor)
        return narration.cell(say, board, cursor)

    def _lay_out(self, board: Board) -> None:
        # Changing a text node costs the browser less than replacing it.
        self._cells = [document.createTextNode("") for _ in board.cells]
        self._cursor = None
        rows = []
        for line in lines(board.size, Direction.LEFT):
            rows.append(created("tr"))
            for index in line:
                cell = created("td")
                cell.append(self._cells[index])
                rows[-1].append(cell)
        by_id("board-rows").replaceChildren(*rows)
