"""Feedback that is not seen: words for a screen reader, and a buzz for a merge."""

from game.app import announcements
from game.app.events import Event, Moved, Redone, Switched, Undone
from game.browser.page import Page
from game.browser.platform.device import vibrate
from game.browser.views.board_reader import BoardReader
from game.core.controls import Key
from game.rules.board import Direction
from game.text import narration


class Announcer:
    def __init__(self, page: Page, reader: BoardReader) -> None:
        self._page = page
        self._reader = reader
        page.on_event(self._hear)

    def read_board(self, _: Key) -> None:
        self._page.notices.announce(narration.whole_board(self._page.say, self._page.session.game.board))

    def read_row(self, key: Key) -> None:
        board = self._page.session.game.board
        row = min(int(key.code[-1]), board.size.rows) - 1
        self._page.notices.announce(narration.row(self._page.say, board, row))

    def read_cell(self, key: Key) -> None:
        self._page.notices.announce(self._reader.next_cell(Direction(key.arrow())))

    def _hear(self, event: Event) -> None:
        page = self._page
        if isinstance(event, Moved | Undone | Redone | Switched):
            page.notices.clear_errors()  # they were about the action before this one
        if text := announcements.spoken(page.say, page.session, event):
            page.notices.announce(text)
        if isinstance(event, Moved) and page.session.settings.vibration and event.slide.points:
            vibrate()
