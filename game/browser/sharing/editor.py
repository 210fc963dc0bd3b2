"""Sets up a practice position by tapping cells."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.play.commands import Practise
from game.app.sharing.endgames import ENDGAMES
from game.browser.modal import Modal
from game.browser.page import Page
from game.browser.platform.dom import created, field, fill_options
from game.core import narration
from game.core.page.elements import by_id, data, paint_swatch
from game.core.sliding import face
from game.rules.board import SIDES, Board, Size
from game.rules.timeline import Position

if TYPE_CHECKING:
    from js import HTMLElement

_LARGEST_POWER = 17
_NEXT_UP = "next"


class Editor:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._modal = Modal("editor", page, holds_work=True)
        self._board = self._copied = self._board_to_copy()
        page.on_pick("editor-cells", self._tap)
        page.on_pick("endgames", self._set_endgame)
        by_id("endgames").replaceChildren(
            *(paint_swatch(created("button", **{"class": "swatch"}), target) for target in ENDGAMES)
        )
        page.on_change("editor-rows", lambda _: self._resize())
        page.on_change("editor-columns", lambda _: self._resize())
        page.on_click("editor-clear", self._clear)
        page.on_click("editor-start", self._start)

    def open(self) -> None:
        """Open the editor on the game's board. Unplayed work is kept for as long as that board stands."""
        say = self._page.say
        if self._copied != (board := self._board_to_copy()):
            self._board = self._copied = board
        tools = {_NEXT_UP: say("editor.double"), "0": say("editor.erase")}
        tiles = {
            str(power): say("editor.place", tile=str(face(power))) for power in range(1, _LARGEST_POWER + 1)
        }
        sides = {str(side): str(side) for side in SIDES}
        fill_options("editor-tool", tools | tiles, _NEXT_UP)
        fill_options("editor-rows", sides, str(self._board.size.rows))
        fill_options("editor-columns", sides, str(self._board.size.columns))
        self._lay_out()
        self._modal.present()

    def _board_to_copy(self) -> Board:
        record = self._page.session.record
        return record.game.board if record.open_to_help else Board(record.size, (0,) * record.size.area)

    def _tap(self, button: HTMLElement) -> None:
        tool, cell = field("editor-tool").value, int(data(button, "cell"))
        next_up = (self._board.cells[cell] + 1) % (_LARGEST_POWER + 1)
        self._board = self._board.placed(cell, next_up if tool == _NEXT_UP else int(tool))
        self._draw()
        self._page.notices.announce(narration.cell(self._page.say, self._board, cell))

    def _set_endgame(self, button: HTMLElement) -> None:
        self._board = ENDGAMES[int(data(button, "face"))]
        field("editor-rows").value, field("editor-columns").value = map(str, self._board.size)
        self._lay_out()
        self._page.notices.announce(narration.whole_board(self._page.say, self._board))

    def _resize(self) -> None:
        """Change the board's size. The tiles that still fit keep their places."""
        size = Size(int(field("editor-rows").value), int(field("editor-columns").value))
        rows = [*self._board.rows, *[()] * size.rows][: size.rows]
        self._board = Board.from_rows([*row, *[0] * size.columns][: size.columns] for row in rows)
        self._lay_out()

    def _clear(self) -> None:
        self._board = Board(self._board.size, (0,) * self._board.size.area)
        self._draw()

    def _start(self) -> None:
        if self._board.stuck:
            key = "editor.stuck" if self._board.top else "error.board_empty"
            self._page.notices.complain(lambda say: say(key))
        else:
            self._page.session.apply(Practise(Position(self._board)))
            self._page.return_to_board()

    def _lay_out(self) -> None:
        grid, (rows, columns) = by_id("editor-cells"), self._board.size
        grid.style.cssText = f"--rows:{rows};--columns:{columns}"
        cells = range(rows * columns)
        grid.replaceChildren(*(created("button", data_cell=cell, data_repeat="") for cell in cells))
        self._draw()

    def _draw(self) -> None:
        self._page.notices.clear_errors()
        for cell, button in enumerate(by_id("editor-cells").children):
            button.className = "swatch"
            paint_swatch(button, face(self._board.cells[cell]))
            button.setAttribute("aria-label", narration.cell(self._page.say, self._board, cell))
