"""The one menu, which holds everything that is not play."""

from pyscript import window

from game.browser.modal import Modal
from game.browser.page import Page
from game.browser.platform.boot import boot
from game.core.page.elements import by_id, show, within, write


class Menu:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._modal = Modal("menu", page)
        # Before the item acts, so that whatever it opens gives the focus back to the Menu button.
        page.on(
            by_id("menu"),
            "click",
            lambda event: self._leave(within(event.target, "#menu > button")),
            first=True,
        )
        page.on(window, "py2048:change", lambda _: self._draw())

    def open(self) -> None:
        self._draw()
        self._modal.present()

    def _leave(self, item: object) -> None:
        if item:
            self._modal.close()

    def _draw(self) -> None:
        write("offline-state", self._page.say(f"offline.{boot.offline}"))
        show("menu-update", boot.updateWaiting)
