"""Opens the link in the address bar."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyscript import window

from game.browser.platform.dom import by_id
from game.errors import ReadError
from game.formats import links
from game.formats.links import Link

if TYPE_CHECKING:
    from game.browser.main import App


class LinkOpener:
    def __init__(self, app: App) -> None:
        self._app = app

    def open(self) -> None:
        if len(window.location.hash) < 2:
            by_id("viewer").close()  # the browser's Back left a replay's link
            return
        try:
            link = links.parse(window.location.hash)
        except ReadError:
            forget()
            raise
        if link.replay is None:
            # Once it is opened the game is saved, and a reload must resume it rather than start it again.
            forget()
            self.follow(link)
        else:
            self._app.run(f"transfer.replay_link:#replay={link.replay}")

    def follow(self, link: Link) -> None:
        session = self._app.session
        if link.daily:
            session.play_daily()
        elif link.board:
            session.play_board(link.board, link.seed)
        elif link.seed is None:
            session.choose_size(link.size)
        else:
            session.play_seed(link.size, link.seed)
        self._app.notices.dismiss(only="error")
        self._app.switched()


def forget() -> None:
    if window.location.hash:
        window.history.replaceState(None, "", window.location.href.partition("#")[0])
