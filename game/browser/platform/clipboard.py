"""The clipboard and the share sheet.

WebKit allows both only inside the tap's own handler, and a coroutine starts too late. So `copy` and `send`
make their call at once, and leave only its outcome to be awaited. Each gives whether it worked.
"""

from __future__ import annotations

from collections.abc import Awaitable, Coroutine
from typing import TYPE_CHECKING, Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import to_js

if TYPE_CHECKING:
    from js import File

Attempt = Coroutine[Any, Any, bool]


def can_send() -> bool:
    return hasattr(window.navigator, "share")


def can_send_file(file: File) -> bool:
    return hasattr(window.navigator, "canShare") and window.navigator.canShare(files=to_js([file]))


def copy(text: str) -> Attempt:
    # Over plain HTTP there is no clipboard.
    has_clipboard = hasattr(window.navigator, "clipboard")
    return _outcome(window.navigator.clipboard.writeText(text) if has_clipboard else None)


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
