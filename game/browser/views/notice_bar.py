"""Errors, confirmations, progress, and what screen readers are told."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pyscript import document

from game.browser.platform.dom import by_id, show, top_dialog, write

_TOAST_SECONDS = 5


class Notices:
    def __init__(self) -> None:
        self._box = by_id("notices")
        self._status = by_id("status")
        self._announcements = 0
        self._toast_timer: asyncio.TimerHandle | None = None
        self._job: asyncio.Task[Any] | None = None
        self._alerts: dict[str, str] = {}

    def follow_dialogs(self) -> None:
        host = top_dialog() or by_id("note")
        if self._box.parentElement != host:
            host.append(self._box)

    def announce(self, text: str) -> None:
        # A live region ignores the same text twice, so every other one ends in a space.
        self._announcements += 1
        self._status.textContent = text + "\u00a0" * (self._announcements % 2)

    def alert(self, text: str, kind: str = "error") -> None:
        """An `error` goes with the next move; news about the saves stays until it is dismissed."""
        self._alerts[kind] = text
        self._draw_alerts()

    def dismiss(self, only: str = "") -> None:
        if only and only not in self._alerts:
            return
        self._alerts = {kind: text for kind, text in self._alerts.items() if only and kind != only}
        if not self._alerts and by_id("problem").contains(document.activeElement):
            (top_dialog() or by_id("board")).focus()
        show("retry", False)
        self._draw_alerts()

    def toast(self, text: str, undo: str = "") -> None:
        """A confirmation. With an `undo` command it stays until its dialog closes, so there is no hurry."""
        self.end_toast()
        write("toast-text", text)
        by_id("toast-undo").setAttribute("data-command", undo)
        show("toast-undo", undo)
        show("toast", True)
        self.announce(text)
        if not undo:
            self._toast_timer = asyncio.get_event_loop().call_later(_TOAST_SECONDS, self.end_toast)

    def end_toast(self) -> None:
        if self._toast_timer:
            self._toast_timer.cancel()
        show("toast", False)

    @contextmanager
    def busy(self) -> Iterator[Callable[[float], None]]:
        """Gives a progress callback. The bar, with its Cancel, appears only if the job takes a while."""

        def report(share: float) -> None:
            show("busy", True)
            by_id("busy-progress").value = share

        self.cancel()
        job = self._job = asyncio.current_task()
        try:
            yield report
        finally:
            if self._job is job:
                self._job = None
                show("busy", False)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _draw_alerts(self) -> None:
        by_id("problem").toggleAttribute("data-shown", bool(self._alerts))
        show("alert-backup", self._alerts.keys() - {"error"})
        write("alert", " ".join(self._alerts.values()))
