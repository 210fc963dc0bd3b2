"""Sets up a practice position by tapping cells."""

from game.browser.dialogs.dialog import Dialog
from game.browser.platform.dom import by_id, created, fill_options, paint_swatch
from game.rules.board import Board, face
from game.rules.timeline import Position
from game.text import narration

_LARGEST_POWER = 17


class Editor(Dialog):
    name = "editor"

    def open(self) -> None:
        self._board = self.session.game.board
        tools = {"double": self.say("editor.double"), "0": self.say("editor.erase")}
        tiles = {str(power): str(face(power)) for power in range(1, _LARGEST_POWER + 1)}
        fill_options(by_id("editor-tool"), tools | tiles, "double")
        grid, (rows, columns) = by_id("editor-cells"), self._board.size
        grid.style.cssText = f"--rows:{rows};--columns:{columns}"
        cells = range(rows * columns)
        grid.replaceChildren(*(created("button", data_command=f"editor.tap:{cell}") for cell in cells))
        self._draw()
        self.present()

    def tap(self, cell: str) -> None:
        tool, index = by_id("editor-tool").value, int(cell)
        doubled = (self._board.cells[index] + 1) % (_LARGEST_POWER + 1)
        self._board = self._board.placed(index, doubled if tool == "double" else int(tool))
        self._draw()
        self.app.notices.announce(narration.cell(self.say, self._board, index))

    def clear(self) -> None:
        self._board = Board(self._board.size, (0,) * self._board.size.area)
        self._draw()

    def start(self) -> None:
        if self._board.stuck:
            self.app.notices.alert(self.say("editor.stuck" if self._board.top else "error.board_empty"))
            return
        self.app.notices.dismiss(only="error")
        self.session.practise(Position(self._board))
        self.app.switched()

    def _draw(self) -> None:
        for index, button in enumerate(by_id("editor-cells").children):
            button.className = "swatch"
            paint_swatch(button, face(self._board.cells[index]))
            button.setAttribute("aria-label", narration.cell(self.say, self._board, index))
