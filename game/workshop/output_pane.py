"""What the bot printed, and its errors. Both are only ever text."""

import asyncio

from game.core.page.elements import by_id, write
from game.workshop.answers import tail

_DRAW_SECONDS = 0.05


class OutputPane:
    def __init__(self) -> None:
        self._printed = ""
        self._drawing: asyncio.TimerHandle | None = None

    def clear(self) -> None:
        self._printed = ""
        self.show_error("")

    def print(self, text: str) -> None:
        self._printed = tail(self._printed + text)
        self._drawing = self._drawing or asyncio.get_running_loop().call_later(_DRAW_SECONDS, self.draw)

    def show_error(self, text: str) -> None:
        write("bot-error", text)
        self.draw()

    def draw(self) -> None:
        self._drawing = None
        write("bot-printed", self._printed)
        by_id("bot-output").scrollTop = 1e9
