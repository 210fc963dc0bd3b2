"""The browser's storage and clock, in the shapes that the session asks for."""

import time
from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from game.storage.store import StoreError


class LocalStore:
    def get(self, key: str) -> str | None:
        text = _guarded(lambda storage: storage.getItem(key))
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        _guarded(lambda storage: storage.setItem(key, text))

    def remove(self, key: str) -> None:
        _guarded(lambda storage: storage.removeItem(key))

    def keys(self) -> list[str]:
        return list(_guarded(window.Object.keys))


def _guarded(action: Callable[[Any], Any]) -> Any:
    # Even reading the property throws where site data is blocked, and some web views make it null.
    try:
        return action(window.localStorage)
    except (JsException, AttributeError) as error:
        raise StoreError(str(error)) from None


class DeviceClock:
    def now(self) -> int:
        return int(time.time() * 1000)

    def today(self) -> str:
        now = window.Date.new()
        return f"{now.getFullYear():04}-{now.getMonth() + 1:02}-{now.getDate():02}"


async def ask_for_persistence() -> None:
    """Ask the browser not to evict the saves. Firefox would answer with a prompt, so it is not asked."""
    manager = getattr(window.navigator, "storage", None)
    if hasattr(manager, "persist") and "Firefox/" not in window.navigator.userAgent:
        try:
            await window.navigator.storage.persist()
        except JsException:
            return
