"""The archive of past games, in IndexedDB."""

import asyncio
from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy, to_js

from game.storage.store import StoreError

_STORES = ("summaries", "games")
_OPEN_SECONDS = 5


class IndexedArchive:
    def __init__(self) -> None:
        self._database: Any = None

    async def summaries(self) -> dict[str, str]:
        keys, texts = await self._transact(
            "readonly", lambda summaries, _: (summaries.getAllKeys(), summaries.getAll())
        )
        # Converting each array whole crosses into JavaScript once, not once for each game.
        return dict(zip(map(str, keys.result.to_py()), map(str, texts.result.to_py()), strict=True))

    async def game(self, game_id: str) -> str | None:
        request = await self._transact("readonly", lambda _, games: games.get(game_id))
        return None if request.result is None else str(request.result)

    async def put(self, texts: list[tuple[str, str, str]]) -> None:
        def put_all(summaries: Any, games: Any) -> None:
            for game_id, summary, game in texts:
                summaries.put(summary, game_id)
                games.put(game, game_id)

        await self._transact("readwrite", put_all)

    async def remove(self, game_id: str) -> None:
        await self._transact("readwrite", lambda *stores: [store.delete(game_id) for store in stores])

    async def _transact(self, mode: str, ask: Callable[[Any, Any], Any]) -> Any:
        """Make the requests, and give them back once the transaction has committed."""
        transaction = None
        try:
            self._database = self._database or await asyncio.wait_for(_opened(), _OPEN_SECONDS)
            transaction = self._database.transaction(to_js(_STORES), mode, durability="strict")
            requests = ask(*map(transaction.objectStore, _STORES))
            await _outcome(transaction, "complete", "abort")
        except (JsException, AttributeError, TimeoutError) as error:
            if transaction:
                transaction.abort()
            self._database = None  # Safari drops idle connections; the next call opens another
            raise StoreError(str(error)) from None
        return requests


async def _opened() -> Any:
    request = window.indexedDB.open("py2048", 1)
    upgrade = create_proxy(lambda _: [request.result.createObjectStore(name) for name in _STORES] and None)
    request.onupgradeneeded = upgrade
    await _outcome(request, "success", "error")
    upgrade.destroy()
    # A later version must be able to upgrade the database while this tab is open.
    request.result.onversionchange = window.Reflect.get(request.result, "close")
    return request.result


async def _outcome(target: Any, success: str, failure: str) -> None:
    settled = asyncio.get_running_loop().create_future()
    listener = create_proxy(lambda event: None if settled.done() else settled.set_result(event.type))
    for kind in (success, failure):
        target.addEventListener(kind, listener)
    try:
        if await settled == failure:
            raise StoreError(str(target.error))
    finally:
        for kind in (success, failure):
            target.removeEventListener(kind, listener)
        listener.destroy()
