"""The archive of past games, in IndexedDB."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from js import Reflect
from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy, to_js

from game.storage.archive import Change, Row
from game.storage.store import NAME, StoreError

if TYPE_CHECKING:
    from js import Event, IDBDatabase, IDBKeyRange, IDBObjectStore, IDBRequest, IDBTransaction, JsArray
    from pyscript.ffi import Proxy

    Requests = tuple[IDBRequest[JsArray[object]], IDBRequest[JsArray[object]]]  # for keys, and for texts

T = TypeVar("T")
_STORES = ("summaries", "games")
_VERSION = 2
"""It has the stores of version 1, whose release writes over rows unseen. That release cannot open this."""
_OPEN_SECONDS = 5


class IndexedArchive:
    def __init__(self, name: str = NAME) -> None:
        self._name = name
        self._connection: asyncio.Task[IDBDatabase] | None = None

    async def summaries(self) -> dict[str, str]:
        return _texts(await self._transact("readonly", lambda summaries, _: _ask_for(summaries)))

    async def rows(self, families: list[str]) -> dict[str, Row]:
        def ask(*stores: IDBObjectStore) -> list[list[Requests]]:
            # A full stop sorts just after the hyphen of a branch, and before any digit or letter.
            ranges = [window.IDBKeyRange.bound(family, f"{family}.") for family in families]
            return [[_ask_for(store, keys) for keys in ranges] for store in stores]

        rows = {}
        for summary_requests, game_requests in zip(*await self._transact("readonly", ask), strict=True):
            summaries = _texts(summary_requests)
            for game_id, game in _texts(game_requests).items():
                rows[game_id] = Row(summaries.get(game_id, ""), game)
        return rows

    async def write(self, changes: list[Change]) -> bool:
        as_expected = False
        listeners: list[Proxy[[Event], None]] = []

        def ask(summaries: IDBObjectStore, games: IDBObjectStore) -> None:
            found = [games.get(change.id) for change in changes]

            def write_if_as_expected(_: Event, /) -> None:
                nonlocal as_expected
                texts = [None if request.result is None else str(request.result) for request in found]
                as_expected = texts == [change.expected for change in changes]
                if as_expected:
                    _make(changes, summaries, games)

            # Requests are answered in order, and the transaction lives only as long as their handlers.
            listeners.append(create_proxy(write_if_as_expected))
            found[-1].onsuccess = listeners[-1]

        await self._transact("readwrite", ask)
        for listener in listeners:
            listener.destroy()
        return as_expected

    async def _transact(self, mode: str, ask: Callable[[IDBObjectStore, IDBObjectStore], T]) -> T:
        """Make the requests, and give them back once the transaction has committed."""
        # iOS closes connections in the background, so the first failure only calls for a new one.
        with suppress(StoreError):
            return await self._attempt(mode, ask)
        return await self._attempt(mode, ask)

    async def _attempt(self, mode: str, ask: Callable[[IDBObjectStore, IDBObjectStore], T]) -> T:
        connection = self._connection = self._connection or asyncio.create_task(_opened(self._name))
        try:
            # The browser cannot cancel an open, so its task outlives our wait, to close what arrives late.
            database = await asyncio.wait_for(asyncio.shield(connection), _OPEN_SECONDS)
            transaction = database.transaction(to_js(_STORES), mode, durability="strict")
            requests = ask(*map(transaction.objectStore, _STORES))
            await _outcome(transaction, "complete", "abort")
        except (JsException, AttributeError, TimeoutError, StoreError) as error:
            if self._connection is connection:
                self._connection = None
                connection.add_done_callback(_close)
            raise StoreError(str(error)) from None
        return requests


def _ask_for(store: IDBObjectStore, keys: IDBKeyRange | None = None) -> Requests:
    return store.getAllKeys(keys), store.getAll(keys)


def _texts(requests: Requests) -> dict[str, str]:
    # Converting each array whole crosses into JavaScript once, not once for each game.
    keys, texts = (map(str, request.result.to_py()) for request in requests)
    return dict(zip(keys, texts, strict=True))


def _make(changes: list[Change], summaries: IDBObjectStore, games: IDBObjectStore) -> None:
    try:
        for change in changes:
            if change.row:
                summaries.put(change.row.summary, change.id)
                games.put(change.row.game, change.id)
            else:
                summaries.delete(change.id)
                games.delete(change.id)
    except JsException:
        games.transaction.abort()


async def _opened(name: str) -> IDBDatabase:
    request = window.indexedDB.open(name, _VERSION)

    def prepare(event: Event, /) -> None:
        database = request.result
        # Set before any other event can come: a later version must be able to upgrade while this tab is open.
        database.onversionchange = Reflect.get(database, "close")
        for store in _STORES:
            if event.type == "upgradeneeded" and not database.objectStoreNames.contains(store):
                database.createObjectStore(store)

    listener = create_proxy(prepare)
    request.onupgradeneeded = request.onsuccess = listener
    try:
        await _outcome(request, "success", "error")
    finally:
        listener.destroy()
    return request.result


def _close(connection: asyncio.Task[IDBDatabase]) -> None:
    if not connection.exception():
        connection.result().close()


async def _outcome(target: IDBTransaction | IDBRequest[IDBDatabase], success: str, failure: str) -> None:
    settled = asyncio.get_running_loop().create_future()

    def settle(event: Event) -> None:
        if not settled.done():
            settled.set_result(event.type)

    listener = create_proxy(settle)
    for kind in (success, failure):
        target.addEventListener(kind, listener)
    try:
        if await settled == failure:
            raise StoreError(str(target.error))
    finally:
        for kind in (success, failure):
            target.removeEventListener(kind, listener)
        listener.destroy()
