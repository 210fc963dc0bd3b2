"""What every dialog shares. `<dialog>` itself traps the focus, closes on Escape and gives the focus back."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from game.browser.page import Page
from game.browser.platform.dom import cloned
from game.core.page.elements import by_id

if TYPE_CHECKING:
    from js import Event, HTMLDialogElement, MouseEvent


class Modal:
    def __init__(
        self, name: str, page: Page, *, closed: Callable[[], None] | None = None, holds_work: bool = False
    ) -> None:
        """A tap outside closes the dialog, unless it `holds_work` that a stray tap must not cost."""
        self.element = cast("HTMLDialogElement", by_id(name))
        self._page = page
        self._closed = closed
        self._pressed_outside = False
        self.element.setAttribute("tabindex", "-1")
        button = cloned("close-button")
        header = self.element.querySelector("header")
        header.setAttribute("role", "none")  # or it is read out as the page's banner
        header.append(button)
        page.on(button, "click", lambda _: self.close())
        page.on(self.element, "close", self._after_closing)
        if not holds_work:
            # Safari does not know `closedby`. A drag that only ends outside is no tap.
            page.on(self.element, "pointerdown", self._press)
            page.on(self.element, "click", self._click)

    @property
    def is_open(self) -> bool:
        return self.element.open

    def present(self) -> None:
        self._page.say.fill(self.element)
        was_open = self.is_open
        self._page.raise_dialog(self.element)
        if not was_open:
            # With the focus on its Close button, Orca often says nothing of a new dialog.
            self.element.focus(preventScroll=True)

    def close(self) -> None:
        self.element.close()
        self._page.follow_dialogs()

    def _after_closing(self, _: Event) -> None:
        self._page.follow_dialogs()
        # The event comes late, so the dialog may be open again already.
        if self._closed and not self.is_open:
            self._closed()

    def _press(self, event: MouseEvent) -> None:
        self._pressed_outside = self._is_outside(event)

    def _click(self, event: MouseEvent) -> None:
        if self._pressed_outside and self._is_outside(event):
            self.close()

    def _is_outside(self, event: MouseEvent) -> bool:
        if event.target != self.element:
            return False
        box = self.element.getBoundingClientRect()
        return not (box.left <= event.clientX <= box.right and box.top <= event.clientY <= box.bottom)
