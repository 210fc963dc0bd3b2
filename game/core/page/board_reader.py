"""The board for those who do not see it: a real table, and keys that read a row or a cell aloud."""

from __future__ import annotations

from typing import TYPE_CHECKING

from js import document

from game.core import narration
from game.core.page.elements import announce, by_id
from game.core.sliding import lines

if TYPE_CHECKING:
    from js import Text

    from game.core.controls import Key
    from game.core.protocols import BoardLike
    from game.core.wording import Wording


class BoardReader:
    def __init__(self) -> None:
        self._cells: list[Text] = []
        self._shown: tuple[BoardLike, Wording] | None = None
        self._cursor: int | None = None

    def show(self, board: BoardLike, say: Wording) -> None:
        shown, self._shown = self._shown, (board, say)
        if shown is None or shown[0].size != board.size or shown[1] is not say:
            self._lay_out(board)
            shown = None
        before = shown[0].cells if shown else None
        for index, power in enumerate(board.cells):
            if before is None or before[index] != power:
                self._cells[index].data = narration.tile(say, power)

    def read(self, intent: str, key: Key) -> None:
        assert self._shown
        board, say = self._shown
        if intent == "read-row":
            announce(narration.row(say, board, min(int(key.code[-1]), board.size[0]) - 1))
        elif intent == "read-cell":
            announce(narration.cell(say, board, self._next_cell(board, key.arrow() or "")))
        else:
            announce(narration.whole_board(say, board))

    def _next_cell(self, board: BoardLike, way: str) -> int:
        """The cell to read out: the top left at first, and then a step on each press, up to the edge."""
        cursor = 0
        for line in lines(board.size[0], board.size[1], way):
            if self._cursor in line:
                cursor = line[max(line.index(self._cursor) - 1, 0)]
        self._cursor = cursor
        for index, cell in enumerate(by_id("board-cells").children):
            cell.toggleAttribute("data-reading", index == cursor)
        return cursor

    def _lay_out(self, board: BoardLike) -> None:
        # Changing a text node costs the browser less than replacing it.
        self._cells = [document.createTextNode("") for _ in board.cells]
        self._cursor = None
        rows = by_id("board-rows")
        rows.replaceChildren()
        for line in lines(board.size[0], board.size[1], "left"):
            row = rows.insertRow()
            for index in line:
                row.insertCell().append(self._cells[index])
