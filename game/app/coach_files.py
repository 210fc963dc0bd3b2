"""What the page must know of the coach's files without loading the coach."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Generic, TypeVar

from game.work import OnProgress

BEGINNER_FILES = ("to-2048.bin",)
"""All that hints need on 4x4 until the game is won."""

T = TypeVar("T")


class SharedFetch(Generic[T]):
    """Fetches a file once, however many ask while it is on its way. It goes on if they are cancelled."""

    def __init__(self, fetch: Callable[[str, OnProgress], Coroutine[Any, Any, T]]) -> None:
        self._fetch = fetch
        self._downloads: dict[str, asyncio.Task[T]] = {}
        self._askers: list[tuple[str, asyncio.Task[Any], OnProgress]] = []

    async def __call__(self, name: str, on_progress: OnProgress = float) -> T:
        if name not in self._downloads:
            self._downloads[name] = asyncio.ensure_future(self._download(name))
            # Every asker may have left by then; a failure that nobody waits for is no error.
            self._downloads[name].add_done_callback(lambda task: task.cancelled() or task.exception())
        download, asker = self._downloads[name], asyncio.current_task()
        assert asker
        self._askers.append((name, asker, on_progress))
        try:
            await asyncio.wait([download])
        finally:
            self._askers.remove((name, asker, on_progress))
        return download.result()

    async def _download(self, name: str) -> T:
        def tell(share: float) -> None:
            for wanted, asker, on_progress in self._askers:
                # A cancelled task takes a turn of the loop to end, and must draw nothing meanwhile.
                if wanted == name and not asker.cancelling():
                    on_progress(share)

        try:
            return await self._fetch(name, tell)
        finally:
            del self._downloads[name]
