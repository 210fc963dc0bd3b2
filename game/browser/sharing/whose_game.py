"""Asks whether the game in a `#continue=` link is the player's own, since it would bring its records."""

import asyncio

from game.browser.modal import Modal
from game.browser.page import Page
from game.core.page.elements import write
from game.rules.record import Record


class WhoseGame:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._modal = Modal("continue", page, closed=lambda: self._answer(None))
        self._question: asyncio.Future[bool | None] | None = None
        page.on_click("continue-mine", lambda: self._choose(mine=True))
        page.on_click("continue-watch", lambda: self._choose(mine=False))

    async def is_mine(self, record: Record) -> bool | None:
        """Ask whether the game is the player's. None if the dialog is closed, or a link takes it over."""
        self._answer(None)
        self._question = asyncio.get_running_loop().create_future()
        say, game = self._page.say, record.game
        points, moves = say("history.points", count=game.score), say("history.moves", count=game.moves)
        write("continue-game", f"{say.size(record.size)} · {points} · {moves}")
        self._modal.present()
        return await self._question

    def _choose(self, *, mine: bool) -> None:
        self._answer(mine)
        self._modal.close()

    def _answer(self, mine: bool | None) -> None:
        if self._question and not self._question.done():
            self._question.set_result(mine)
