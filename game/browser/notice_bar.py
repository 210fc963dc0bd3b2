"""Errors, confirmations, progress, and what screen readers are told."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from pyscript import document

from game.app.alerts import Alerts, Wording
from game.app.tasks import Handler, Job
from game.browser.platform.boot import boot
from game.browser.platform.dom import set_progress
from game.core.page.elements import announce, by_id, focus_board, show, write
from game.storage.store import Trouble
from game.text.language import Language

if TYPE_CHECKING:
    from js import HTMLElement

_TOAST_SECONDS = 5


class NoticeBar:
    def __init__(self, language: Callable[[], Language]) -> None:
        self._language = language
        self._alerts = Alerts()
        self._dialog: HTMLElement | None = None
        self._toast_timer: asyncio.TimerHandle | None = None
        self._undo: Handler[[]] | None = None
        self._jobs: list[asyncio.Task[Any]] = []

    def move_into(self, dialog: HTMLElement | None) -> None:
        """Follow the dialog on top. What was said about the last one no longer holds."""
        if dialog != self._dialog:
            self._dialog = dialog
            if dialog:
                write("status", "")  # or it would be read out as part of the dialog
            (dialog or by_id("note")).append(by_id("notices"))
            self.clear_errors()
            self.end_toast()

    def announce(self, text: str) -> None:
        announce(text)

    def complain(self, *errors: Wording) -> None:
        self._alerts.errors = list(errors)
        self.draw()

    def clear_errors(self) -> None:
        if self._alerts.errors:
            self.complain()

    def follow(self, troubles: frozenset[Trouble]) -> None:
        self._alerts.follow(troubles)
        self.draw()

    def dismiss(self) -> None:
        self._alerts.dismiss()
        self.draw()

    def recall(self) -> None:
        self._alerts.recall()
        self.draw()
        by_id("dismiss").focus()

    def draw(self) -> None:
        text = self._alerts.text(self._language())
        if not text and by_id("problem").contains(document.activeElement):
            self._dialog.focus() if self._dialog else focus_board()
        by_id("problem").toggleAttribute("data-shown", bool(text))
        show("alert-backup", self._alerts.troubles)
        show("alert-download", self._alerts.offers_download)
        show("alert-update", boot.updateWaiting)
        show("unsaved", self._alerts.marks_unsaved)
        if by_id("alert").textContent != text:  # writing it again would have it read again
            write("alert", text)

    def toast(self, text: str, undo: Handler[[]] | None = None) -> None:
        """A confirmation. With an `undo` it stays until its dialog closes, so there is no hurry."""
        self.end_toast()
        self._undo = undo
        write("toast-text", text)
        show("toast-undo", undo)
        show("toast", True)
        self.announce(text)
        if undo:
            by_id("toast-undo").focus(preventScroll=True)
        else:
            self._toast_timer = asyncio.get_event_loop().call_later(_TOAST_SECONDS, self.end_toast)

    def undo_toast(self) -> Job | None:
        undo, self._undo = self._undo, None
        return undo() if undo else None

    def end_toast(self) -> None:
        if self._toast_timer:
            self._toast_timer.cancel()
        show("toast", False)

    @contextmanager
    def busy(self) -> Iterator[Callable[[float], None]]:
        """Gives a progress callback. The bar, with its Cancel, appears only if the job takes a while."""
        job = asyncio.current_task()
        assert job

        def report(share: float) -> None:
            if job is self._jobs[-1]:
                show("busy", True)
                set_progress("busy-progress", share)

        self._jobs.append(job)
        try:
            yield report
        finally:
            self._jobs.remove(job)
            show("busy", False)

    def cancel(self) -> None:
        """Stop the job whose progress is on show."""
        if self._jobs:
            self._jobs[-1].cancel()
