"""The ways in which a file or a text arrives: chosen, typed, pasted or dropped."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyscript import window

from game.app.tasks import Job
from game.browser.page import Page
from game.browser.platform.dom import field
from game.core.page.elements import within
from game.errors import Cause, ReadError

if TYPE_CHECKING:
    from js import ClipboardEvent, DragEvent, HTMLInputElement

    from game.browser.history.file_transfer import FileTransfer


def listen_for_imports(page: Page, transfer: FileTransfer) -> None:
    def chosen(picker: HTMLInputElement) -> Job:
        files = list(picker.files)
        picker.value = ""  # or choosing the same file again would do nothing
        return transfer.open_files(files)

    def typed() -> Job:
        box = field("import-text")
        if not box.value.strip():
            raise ReadError(Cause.NOTHING_PASTED)
        return transfer.open_text(box.value, opened=lambda: setattr(box, "value", ""))

    def pasted(event: ClipboardEvent) -> Job | None:
        typing = within(event.target, "textarea, input[type=text]")
        return None if typing else transfer.open_carried(event.clipboardData)

    def dropped(event: DragEvent) -> Job | None:
        event.preventDefault()
        return transfer.open_carried(event.dataTransfer)

    page.on_change("import-file", chosen)
    page.on_click("import-pasted", typed)
    page.on(window, "paste", pasted)
    page.on(window, "dragover", lambda event: event.preventDefault())
    page.on(window, "drop", dropped)
