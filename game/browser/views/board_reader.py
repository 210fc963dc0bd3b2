"""The board for those who do not see it: a real table, and keys that read a row or a cell aloud."""

from game.browser.platform.dom import Element, by_id, created
from game.rules.board import Board, Direction, face, lines
from game.text import narration
from game.text.language import Language


class Reader:
    def __init__(self) -> None:
        self._cells: list[Element] = []
        self._shown: tuple[Board, Language] | None = None
        self._cursor: int | None = None

    def show(self, board: Board, say: Language) -> None:
        shown, self._shown = self._shown, (board, say)
        if shown is None or shown[0].size != board.size or shown[1] is not say:
            self._lay_out(board)
            shown = None
        for index, power in enumerate(board.cells):
            if shown is None or shown[0].cells[index] != power:
                self._cells[index].textContent = narration.tile(say, face(power))

    def reading(self, command: str) -> str:
        """What to say for `read-board`, `read-row:INDEX` or `read-cell:DIRECTION`."""
        assert self._shown
        board, say = self._shown
        verb, _, argument = command.partition(":")
        if verb == "read-board":
            return narration.whole_board(say, board)
        if verb == "read-row":
            return narration.row(say, board, min(int(argument), board.size.rows - 1))
        # The first press reads the top left cell; each later one steps, and stops at the edge.
        cursor = 0
        if self._cursor is not None:
            line = next(line for line in lines(board.size, Direction(argument)) if self._cursor in line)
            cursor = line[max(line.index(self._cursor) - 1, 0)]
        self._cursor = cursor
        for index, cell in enumerate(by_id("board").querySelector(".cells").children):
            cell.toggleAttribute("data-reading", index == cursor)
        return narration.cell(say, board, cursor)

    def _lay_out(self, board: Board) -> None:
        self._cells = [created("td") for _ in board.cells]
        self._cursor = None
        rows = []
        for line in lines(board.size, Direction.LEFT):
            rows.append(created("tr"))
            rows[-1].append(*(self._cells[index] for index in line))
        by_id("board-table").querySelector("tbody").replaceChildren(*rows)
