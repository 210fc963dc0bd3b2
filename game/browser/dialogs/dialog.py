"""What every dialog shares. `<dialog>` itself traps the focus, closes on Escape and gives the focus back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.browser.platform.dom import by_id, cloned
from game.browser.platform.words import Words

if TYPE_CHECKING:
    from game.browser.main import App


class Dialog:
    name: str
    """The id of its element, and its name in commands."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.session = app.session
        self.element = by_id(self.name)
        self.element.querySelector("header").append(cloned("close-button"))

    @property
    def say(self) -> Words:
        return self.app.say

    def present(self) -> None:
        self.say.fill(self.element)
        # Anything that opened over this dialog gives way, so that the last one in the markup is the top one.
        for later in self.element.parentElement.querySelectorAll(f"#{self.name} ~ dialog[open]"):
            later.close()
        if not self.element.open:
            self.app.notices.end_toast()
            self.element.showModal()
            self.element.scrollTop = 0
        self.app.notices.follow_dialogs()

    def closed(self) -> None:
        self.app.notices.end_toast()
