"""The browser's storage and clock, in the shapes that the session asks for, and its other hardware."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from js import Date, Object
from pyodide.ffi import JsException
from pyscript import window

from game.storage.store import StoreError

if TYPE_CHECKING:
    from js import Storage

T = TypeVar("T")
_VIBRATION_MS = 12


class LocalStore:
    def __init__(self) -> None:
        self._storage: Storage | None = None

    def get(self, key: str) -> str | None:
        text = self._guarded(lambda storage: storage.getItem(key))
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        self._guarded(lambda storage: storage.setItem(key, text))

    def remove(self, key: str) -> None:
        self._guarded(lambda storage: storage.removeItem(key))

    def keys(self) -> list[str]:
        return self._guarded(Object.keys).to_py()

    def _guarded(self, action: Callable[[Storage], T]) -> T:
        # Even reading the property throws where site data is blocked, and some web views make it null.
        try:
            if self._storage is None:
                self._storage = window.localStorage
            return action(self._storage)
        except (JsException, AttributeError) as error:
            self._storage = None
            raise StoreError(str(error)) from None


class DeviceClock:
    def now(self) -> int:
        return int(time.time() * 1000)

    def today(self) -> str:
        now = Date.new()
        return f"{now.getFullYear():04}-{now.getMonth() + 1:02}-{now.getDate():02}"


async def ask_for_persistence() -> None:
    """Ask the browser not to evict the saves. Firefox asks the player."""
    with suppress(JsException, AttributeError):
        await window.navigator.storage.persist()


async def saves_are_safe() -> bool:
    """Whether the browser will keep the saves. Safari clears them after seven days away, but for an app."""
    if is_home_screen_app():
        return True
    try:
        return await window.navigator.storage.persisted()
    except (JsException, AttributeError):
        return False


def is_home_screen_app() -> bool:
    """Whether this is an app on Apple's Home Screen, which shares no storage with the browser."""
    return bool(getattr(window.navigator, "standalone", False))


def installs_apart() -> bool:
    """Whether this is a browser whose installed app would be of that kind."""
    return (is_ios() or hasattr(window.navigator, "standalone")) and not is_home_screen_app()


def can_vibrate() -> bool:
    # Desktop browsers have the function too, but nothing to shake, and Firefox's does nothing.
    navigator = window.navigator
    return (
        hasattr(navigator, "vibrate")
        and navigator.maxTouchPoints > 0
        and "Firefox/" not in navigator.userAgent
    )


def is_ios() -> bool:
    """Whether this is an iPhone or an iPad. An iPad calls itself a Mac, but no Mac has a touch screen."""
    return "Mac OS X" in window.navigator.userAgent and window.navigator.maxTouchPoints > 0


def vibrate() -> None:
    # Chrome logs an error for a vibration before the first tap.
    with suppress(AttributeError):
        if window.navigator.userActivation.hasBeenActive:
            window.navigator.vibrate(_VIBRATION_MS)


async def keyboard_layout(positions: Iterable[str]) -> dict[str, str]:
    """What is printed on these keys. Only Chromium tells, and not inside a frame."""
    try:
        layout = await window.navigator.keyboard.getLayoutMap()
    except (JsException, AttributeError):
        return {}
    return {position: printed for position in positions if (printed := layout.get(position))}
