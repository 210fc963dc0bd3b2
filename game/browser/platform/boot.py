"""What the boot scripts offer to Python. They are in game/site/boot, and main.js gathers them."""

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
    """A change to this or to `offline` fires `py2048:change` on the window."""

    def applySettings(self, settings: object) -> str:
        """Apply the settings that CSS reads, and give the code of the language to speak."""

    def catalogue(self, code: str) -> str | None:
        """A language's JSON, if it has already been fetched."""

    def fetchCatalogue(self, code: str) -> Awaitable[str]: ...
    def fetchLate(self, name: str, progress: Callable[[float], object]) -> Awaitable[Bytes]:
        """The bytes of a file that is fetched on first use."""

    def qrCode(self, text: str) -> Awaitable[str]:
        """A QR code, as rows of 0 and 1 parted by line breaks."""

    def isKept(self, name: str) -> Awaitable[bool]:
        """Whether `fetchLate` can give that file without the network."""

    def canDownload(self) -> Awaitable[bool]:
        """Whether 2048.html can be reached."""

    def update(self) -> Awaitable[None]:
        """Open the newer build."""

    def facesOnShow(self) -> str:
        """The tiles on the screen, to tell whether an early move was made on them."""

    def takeUnanswered(self) -> JsArray[Event]:
        """The early input that nothing answered."""

    def takePendingAction(self) -> str:
        """The action that waits for Pyodide, such as a hint."""

    def stopListening(self) -> Event | None:
        """Stop taking early input, and give the touch that has not lifted, if any."""

    def takeSpares(self) -> JsArray[str]:
        """The spare copies of games, which were read while Pyodide loaded."""

    def keepSpares(self, changed: object, open_ids: str) -> None:
        """Write these spare copies, and drop those of games that are no longer open."""

    def takeJournal(self) -> str:
        """End the quick start, and give its journal."""

    def journalWasTaken(self) -> bool:
        """Whether another tab has taken this tab's journal since its last step."""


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
