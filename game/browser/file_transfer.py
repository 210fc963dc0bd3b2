"""Files and pasted text in; backups and replays out."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import to_js

from game.app import backup_merge, open_file
from game.browser.platform import address_bar
from game.browser.platform.dom import by_id, created
from game.errors import ReadError
from game.formats.links import Link
from game.rules.record import Record
from game.storage.backup import Backup
from game.work import sliced

if TYPE_CHECKING:
    from game.browser.main import App

Job = Coroutine[Any, Any, None]
_DOWNLOAD_SECONDS = 60


class Transfer:
    def __init__(self, app: App) -> None:
        self._app = app

    # An event's data is gone once its handler returns, so these take it before they wait for anything.

    def chosen(self) -> Job:
        picker = by_id("import-file")
        chosen = list(picker.files)
        picker.value = ""  # or choosing the same file again would do nothing
        return self._open_files(chosen)

    def dropped(self) -> Job | None:
        return self._carried(self._app.event.dataTransfer)

    def pasted(self) -> Job | None:
        return self._carried(self._app.event.clipboardData)

    async def typed(self) -> None:
        if not by_id("import-text").value.strip():
            raise ReadError("nothing_pasted")
        await self._open(by_id("import-text").value)
        by_id("import-text").value = ""

    async def replay_link(self, fragment: str) -> None:
        try:
            await self._open(fragment)
        except (ReadError, asyncio.CancelledError):
            address_bar.forget()
            raise

    async def export(self) -> None:
        _download(
            f"2048-backup-{self._app.session.clock.today()}.json",
            await backup_merge.export(self._app.library),
        )

    async def export_game(self, record: Record) -> None:
        extension, data = await sliced(open_file.write(record))
        _download(f"2048-{record.game.board.size}-{record.game.score}.{extension}", data)

    def _carried(self, data: Any) -> Job | None:
        if data.files.length:
            return self._open_files(list(data.files))
        text = data.getData("text/plain")
        return self._open(text) if text else None

    async def _open_files(self, chosen: list[Any]) -> None:
        for file in chosen:
            open_file.check_size(file.size)
            try:
                data = (await file.arrayBuffer()).to_bytes()
            except JsException:
                raise ReadError("unreadable_file") from None
            await self._open(data)

    async def _open(self, data: bytes | str) -> None:
        app = self._app
        with app.notices.busy() as report:
            found = await sliced(open_file.read(data), report)
        app.notices.dismiss(only="error")
        if isinstance(found, Link):
            app.part("links").follow(found)
            return
        if isinstance(found, Backup) and found.is_one_game:
            found = await sliced(found.only_game())
        if isinstance(found, Record):
            await app.library.add_replay(found)
            await app.part("viewer").view(found)
        else:
            added = await backup_merge.merge(app.library, found)
            app.render()
            app.notices.toast(
                app.say("transfer.merged", count=added) if added else app.say("transfer.nothing_new")
            )
        if by_id("history").open:
            await app.part("history").refresh()


def _download(name: str, data: bytes) -> None:
    address = window.URL.createObjectURL(window.Blob.new(to_js([data]), type="application/octet-stream"))
    created("a", href=address, download=name).click()
    asyncio.get_event_loop().call_later(_DOWNLOAD_SECONDS, window.URL.revokeObjectURL, address)
