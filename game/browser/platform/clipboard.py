"""The clipboard and the share sheet.

WebKit allows both only inside the tap's own handler, and a coroutine starts too late. So each function
makes its call at once, and leaves only the outcome to be awaited.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any

from js import Blob
from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import to_js

if TYPE_CHECKING:
    from js import File

Attempt = Coroutine[Any, Any, bool]
"""Gives whether it worked."""


def can_send() -> bool:
    return hasattr(window.navigator, "share")


def can_send_file(file: File) -> bool:
    return hasattr(window.navigator, "canShare") and window.navigator.canShare(files=to_js([file]))


def copy(text: str) -> Attempt:
    # Over plain HTTP there is no clipboard.
    has_clipboard = hasattr(window.navigator, "clipboard")
    return _outcome(window.navigator.clipboard.writeText(text) if has_clipboard else None)


def copy_later(text: Callable[[], Awaitable[bytes]]) -> Attempt:
    """For a text that is not ready yet: the clipboard is handed a promise of it."""

    async def content() -> Blob:
        return Blob.new(to_js([await text()]), type="text/plain")

    if not hasattr(window, "ClipboardItem"):
        return _outcome(None)
    item = window.ClipboardItem.new(to_js({"text/plain": asyncio.ensure_future(content())}))
    return _outcome(window.navigator.clipboard.write(to_js([item])))


def paste() -> Coroutine[Any, Any, str]:
    """Empty where the player, or the browser, refuses."""
    reading = window.navigator.clipboard.readText() if hasattr(window.navigator, "clipboard") else None

    async def text() -> str:
        try:
            return await reading if reading else ""
        except JsException:
            return ""

    return text()


def send(**fields: str) -> Attempt:
    return _outcome(window.navigator.share(**fields))


def send_file(file: File) -> Attempt:
    return _outcome(window.navigator.share(files=to_js([file])))


async def _outcome(call: Awaitable[None] | None) -> bool:
    if call is None:
        return False
    try:
        await call
    except JsException as error:
        return error.name == "AbortError"  # the player closed the share sheet, and needs no other way
    return True
