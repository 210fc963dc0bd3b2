"""What the page must know of the coach's files without loading the coach."""

import asyncio
from collections.abc import Awaitable, Callable

BEGINNER_FILES = ("to-2048.bin",)
"""All that hints need on 4x4 until the game is won."""

_Progress = Callable[[float], object]


class SharedFetch:
    """A hint may ask for a file that is already on its way. Both askers then wait for the one download."""

    def __init__(self, fetch: Callable[[str, _Progress], Awaitable[bytes]]) -> None:
        self._fetch = fetch
        self._downloads: dict[str, asyncio.Task[bytes]] = {}
        self._watchers: list[tuple[str, _Progress]] = []

    async def __call__(self, name: str, progress: _Progress = float) -> bytes:
        if name not in self._downloads:
            self._downloads[name] = asyncio.ensure_future(self._download(name))
            # Every asker may have left by then; a failure that nobody waits for is no error.
            self._downloads[name].add_done_callback(lambda task: task.cancelled() or task.exception())
        self._watchers.append((name, progress))
        try:
            return await asyncio.shield(self._downloads[name])
        finally:
            self._watchers.remove((name, progress))

    async def _download(self, name: str) -> bytes:
        def tell(share: float) -> None:
            for wanted, progress in self._watchers:
                if wanted == name:
                    progress(share)

        try:
            return await self._fetch(name, tell)
        finally:
            del self._downloads[name]
