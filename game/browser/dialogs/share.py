"""Shares a game as a challenge, a position, a replay or a daily result."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from pyodide.ffi import JsException
from pyscript import window

from game.app import sharing, stats
from game.app.library import Library
from game.app.sharing import Shareable
from game.app.tasks import Job
from game.browser.dialogs.modal import Modal
from game.browser.page import Page
from game.browser.platform.boot import boot
from game.browser.platform.dom import by_id, enable, field, fields, show, write
from game.rules.record import Record
from game.work import sliced

if TYPE_CHECKING:
    from js import HTMLInputElement


class Share:
    def __init__(self, page: Page, library: Library, *, export: Callable[[Record], Job]) -> None:
        self._page = page
        self._library = library
        self._modal = Modal("share", page)
        self._record, self._moves = page.session.record, 0
        self._kind = Shareable.POSITION
        page.on_change("share-kinds", self._chosen)
        page.on_click("share-copy", self._copy)
        page.on_click("share-send", self._send)
        page.on_click("share-file", lambda: export(self._record))

    async def offer(self, record: Record, moves: int) -> None:
        """`moves` picks the position to share."""
        self._record, self._moves = record, moves
        kinds = sharing.shareable(record, moves) or [Shareable.REPLAY]
        for choice in fields(self._modal.element, "[name=share]"):
            choice.parentElement.hidden = choice.value not in kinds
            choice.checked = choice.value == kinds[0]
        await self._prepare(kinds[0])
        self._modal.present()

    def _chosen(self, choice: HTMLInputElement) -> Job:
        return self._prepare(Shareable(choice.value))

    async def _prepare(self, kind: Shareable) -> None:
        self._kind, say = kind, self._page.say
        # A long replay takes a moment to encode, and the previous link must not be copied meanwhile.
        self._show_text("")
        text = await self._text(kind)
        if kind is not self._kind:
            return
        self._show_text(text)
        note = "share.too_long" if not text else "" if boot.address else "share.no_address"
        write("share-note", note and say(note))
        show("share-box", text)
        show("share-copy", text)
        show("share-send", text and hasattr(window.navigator, "share"))
        show("share-file", kind is Shareable.REPLAY or not text)

    def _show_text(self, text: str) -> None:
        field("share-text").value = text
        by_id("share-box").setAttribute("data-mirror", text)
        enable("share-copy", bool(text))
        enable("share-send", bool(text))

    async def _text(self, kind: Shareable) -> str:
        fragment = await sliced(sharing.fragment(kind, self._record, self._moves))
        link = fragment and boot.address + fragment
        if kind is not Shareable.DAILY:
            return link
        streak = stats.streak((await self._library.listing()).games, self._record.mode.day)
        return f"{sharing.daily_result(self._page.say, self._record, boot.name, streak)}\n{link}"

    # WebKit allows the clipboard and the share sheet only inside the tap's own handler. So these two are
    # not coroutines: they make the call at once, and leave only its outcome to be awaited.

    def _copy(self) -> Job:
        try:
            return self._copied(window.navigator.clipboard.writeText(field("share-text").value))
        except (JsException, AttributeError):
            return self._copied(None)

    def _send(self) -> Job:
        return self._sent(window.navigator.share(text=field("share-text").value))

    async def _copied(self, writing: Awaitable[None] | None) -> None:
        try:
            if writing:
                await writing
                return self._page.notices.toast(self._page.say("share.copied"))
        except JsException:
            pass
        field("share-text").focus()
        field("share-text").select()
        self._page.notices.toast(self._page.say("share.copy_yourself"))

    async def _sent(self, sending: Awaitable[None]) -> None:
        try:
            await sending
        except JsException as error:
            if error.name != "AbortError":  # the player closed the share sheet
                await self._copy()
