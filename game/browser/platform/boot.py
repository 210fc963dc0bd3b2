"""What the boot scripts offer to Python. They are in game/site/boot, and docs/starting.md describes them."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, Literal, Protocol, cast

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy

from game.errors import Cause, ReadError

if TYPE_CHECKING:
    from js import Bytes, Event, JsArray


class _Languages(Protocol):
    def to_py(self) -> dict[str, str]: ...


class Boot(Protocol):
    name: str
    fileName: str
    storage: str
    address: str
    """What a shared link begins with. Empty for a copy that has no web address."""
    languages: _Languages
    themes: JsArray[str]
    offline: Literal["pending", "ready", "unavailable"]
    updateWaiting: bool

    def applySettings(self, settings: object) -> str:
        """Apply the settings that CSS reads, and give the code of the language to speak."""

    def catalogue(self, code: str) -> str | None: ...
    def fetchCatalogue(self, code: str) -> Awaitable[str]: ...
    def fetchLate(self, name: str, progress: Callable[[float], object]) -> Awaitable[Bytes]: ...
    def qrCode(self, text: str) -> Awaitable[str]:
        """A QR code, as rows of 0 and 1 parted by line breaks."""

    def isKept(self, name: str) -> Awaitable[bool]: ...
    def canDownload(self) -> Awaitable[bool]: ...
    def update(self) -> Awaitable[None]: ...
    def facesOnShow(self) -> str: ...
    def takeUnanswered(self) -> JsArray[Event]: ...
    def takePendingAction(self) -> str: ...
    def stopListening(self) -> Event | None: ...
    def takeSpares(self) -> JsArray[str]: ...
    def keepSpares(self, changed: object, open_ids: str) -> None: ...
    def takeJournal(self) -> str: ...
    def journalWasTaken(self) -> bool: ...


boot: Boot = cast("Any", window).py2048


async def fetch_late(name: str, progress: Callable[[float], object] = float) -> bytes:
    """A file that is not needed to start. It is kept for offline use once it has come."""
    proxy = create_proxy(progress)
    try:
        return (await boot.fetchLate(name, proxy)).to_bytes()
    except JsException as error:
        raise download_error(error) from None


def download_error(error: JsException) -> ReadError:
    return ReadError(
        Cause.UPDATE_WAITING if getattr(error, "cause", "") == "update" else Cause.DOWNLOAD_FAILED
    )
