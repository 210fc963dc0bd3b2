"""Files and pasted text in; backups and replays out."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from pyodide.ffi import JsException

from game.app.history import backup_merge, open_file
from game.app.history.importing import Importer, Source
from game.app.library import Library
from game.app.tasks import Job
from game.browser.page import Page
from game.browser.platform import clipboard, downloads
from game.errors import Cause, ReadError
from game.formats.links import Link
from game.rules.record import Record
from game.work import sliced

if TYPE_CHECKING:
    from js import DataTransfer, File


class FileTransfer:
    def __init__(
        self,
        page: Page,
        library: Library,
        *,
        follow: Callable[[Link], Job | None],
        view: Callable[[Record], Awaitable[None]],
        changed: Callable[[], Awaitable[None]],
    ) -> None:
        self._page = page
        self._library = library
        self._importer = Importer(library)
        self._follow, self._view, self._changed = follow, view, changed

    # An event's data is gone once its handler returns, so these two take it before anything is awaited.

    def open_files(self, files: Iterable[File]) -> Job:
        return self._open([(file.name, partial(_content, file)) for file in files])

    def open_carried(self, carried: DataTransfer) -> Job | None:
        if carried.files.length:
            return self.open_files(carried.files)
        text = carried.getData("text/plain")
        return self.open_text(text) if text else None

    async def open_text(self, text: str, opened: Callable[[], object] | None = None) -> None:
        async def read() -> str:
            return text

        await self._open([("", read)], opened)

    async def export_backup(self) -> None:
        page = self._page
        page.notices.clear_errors()
        with page.notices.busy() as report:
            exported = await backup_merge.export(self._library, report)
        name = f"backup-{page.session.clock.today()}{'' if exported.whole else '-partial'}"
        for number, content in enumerate(exported.files, 1):
            downloads.save(f"{name}-{number}.json" if len(exported.files) > 1 else f"{name}.json", content)
        if not exported.whole:
            page.notices.complain(lambda say: say("transfer.partial", count=exported.games))

    # An app on Apple's Home Screen shares no storage with the browser, but it does share the clipboard.

    def copy_games(self) -> Job:
        self._page.notices.clear_errors()
        exporting = asyncio.ensure_future(backup_merge.export(self._library))

        async def content() -> bytes:
            return (await exporting).files[0]

        async def tell(attempt: clipboard.Attempt) -> None:
            copied, exported = await attempt, await exporting
            if copied and exported.whole and len(exported.files) == 1:
                self._page.notices.toast(self._page.say("saves.copied"))
            else:
                self._page.notices.complain(lambda say: say("saves.not_copied"))

        return tell(clipboard.copy_later(content))

    def paste_games(self) -> Job:
        async def take(pasting: Awaitable[str]) -> None:
            if open_file.has_backup(text := await pasting):
                await self.open_text(text)
            else:
                self._page.notices.complain(lambda say: say("saves.copy_first"))

        return take(clipboard.paste())

    async def export_game(self, record: Record) -> None:
        with self._page.notices.busy() as report:
            extension, content = await sliced(open_file.write(record), report)
        downloads.save(f"{record.size}-{record.game.score}.{extension}", content)

    async def _open(self, sources: list[Source], opened: Callable[[], object] | None = None) -> None:
        page = self._page
        page.notices.clear_errors()
        try:
            with page.notices.busy() as report:
                imported = await self._importer.take(sources, report)
        except asyncio.CancelledError:
            page.notices.toast(page.say("transfer.cancelled"))
            await self._changed()
            raise
        if opened and not imported.errors:
            opened()
        await self._changed()
        news = imported.news(page.say)
        if imported.link and (job := self._follow(imported.link)):
            await job
        elif imported.replays and not news:
            await self._view(imported.replays[0])
        if news:
            page.notices.toast(news)
        if imported.errors:
            page.notices.complain(*imported.errors)


async def _content(file: File) -> bytes:
    try:
        beginning = await file.slice(0, open_file.FIRST_BYTES).arrayBuffer()
        open_file.check_size(file.size, beginning.to_bytes())
        return (await file.arrayBuffer()).to_bytes()
    except JsException:
        raise ReadError(Cause.UNREADABLE_FILE) from None
