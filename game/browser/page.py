"""What every view and dialog is handed: the session, the words, the notices, and a safe way to listen."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from game.app.alerts import wording
from game.app.play.events import Event
from game.app.play.session import Session
from game.app.tasks import Handler, Job, Tasks
from game.browser.notice_bar import NoticeBar
from game.browser.platform.words import Words
from game.core.page.elements import by_id, focus_board, within
from game.errors import ReadError

if TYPE_CHECKING:
    import js


class Page:
    def __init__(self, session: Session, say: Words) -> None:
        self.session = session
        self.say = say
        self.tasks = Tasks(self._report)
        self.notices = NoticeBar(lambda: self.say)
        self._dialogs: list[js.HTMLDialogElement] = []
        self._wording_listeners: list[Callable[[], None]] = [self.notices.draw]

    # Every listener is bound for the life of the page, so bind none for each tile, row or move.

    def on_event(self, handler: Handler[[Event]]) -> None:
        """Hear what the session does. One listener's failure does not stop the next."""
        self.session.listen(lambda event: self.tasks.run(handler, event))

    def on_wording(self, handler: Callable[[], None]) -> None:
        """Hear of a change of language."""
        self._wording_listeners.append(handler)

    def on(self, target: js.EventTarget, kind: str, handler: Handler[[Any]], *, first: bool = False) -> None:
        """Hear a DOM event; with `first`, before the element that it is aimed at."""
        target.addEventListener(kind, create_proxy(lambda event: self.tasks.run(handler, event)), first)

    def on_click(self, name: str, handler: Handler[[]]) -> None:
        self.on(by_id(name), "click", lambda _: handler())

    def on_pick(self, name: str, handler: Handler[[js.HTMLElement]]) -> None:
        """Hear a click on any button inside this element."""

        def picked(event: js.Event) -> Job | None:
            button = within(event.target, "button")
            return handler(button) if button else None

        self.on(by_id(name), "click", picked)

    def on_change(self, name: str, handler: Handler[[js.HTMLInputElement]], *, live: bool = False) -> None:
        """Hear this field, or any inside this element, once it is set; with `live`, as it moves."""
        self.on(by_id(name), "input" if live else "change", lambda event: handler(event.target))

    def reword(self, say: Words) -> None:
        self.say = say
        say.fill(document.body)
        for listener in self._wording_listeners:
            listener()

    def top_dialog(self) -> js.HTMLDialogElement | None:
        return next((dialog for dialog in reversed(self._dialogs) if dialog.open), None)

    def raise_dialog(self, dialog: js.HTMLDialogElement) -> None:
        """Open a dialog, or close whatever has opened over it."""
        if dialog.open:
            while (top := self.top_dialog()) and top != dialog:
                top.close()
        else:
            self._dialogs = [*(other for other in self._dialogs if other.open), dialog]
            dialog.showModal()
            dialog.scrollTop = 0
        self.follow_dialogs()

    def return_to_board(self) -> None:
        """Close every dialog."""
        if self.top_dialog():
            while dialog := self.top_dialog():
                dialog.close()
            self.follow_dialogs()
            focus_board()

    def follow_dialogs(self) -> None:
        self._dialogs = [dialog for dialog in self._dialogs if dialog.open]
        self.notices.move_into(self.top_dialog())

    def _report(self, error: Exception) -> None:
        if not isinstance(error, ReadError):
            from traceback import format_exception  # kept out of the start

            window.console.error("".join(format_exception(error)))
        self.notices.complain(wording(error))
