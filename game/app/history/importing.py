"""Takes in whatever the player opens, and says truly what became of each piece."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from game.app.alerts import Wording, wording
from game.app.history import backup_merge, open_file
from game.app.history.backup_merge import Merged
from game.app.library import Library
from game.errors import ReadError
from game.formats.links import Link
from game.rules.record import Record
from game.storage.backup import Backup
from game.text.language import Language, undirected
from game.work import OnProgress, sliced

Source = tuple[str, Callable[[], Awaitable[bytes | str]]]
"""A file's name, which pasted text lacks, and a way to read it."""


@dataclass
class Imported:
    link: Link | None = None
    replays: list[Record] = field(default_factory=list)
    listed: set[str] = field(default_factory=set)  # the ids that those replays have in History
    backups: list[Merged] = field(default_factory=list)
    errors: list[Wording] = field(default_factory=list)

    def news(self, say: Language) -> str:
        """A sentence on what was added. A lone replay needs none, as it opens."""
        sentences = []
        if self.backups:
            added, extended, restored, failed = map(sum, zip(*self.backups, strict=True))
            counts = {"added": added, "extended": extended, "restored": restored}
            sentences += [say(f"transfer.{what}", count=count) for what, count in counts.items() if count]
            if not sentences and not failed:
                sentences.append(say("transfer.nothing_new"))
        if self.listed and len(self.replays) + len(self.backups) > 1:
            sentences.append(say("transfer.replays", count=len(self.listed)))
        return " ".join(sentences)


class Importer:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._one_at_a_time = asyncio.Lock()

    async def take(self, sources: list[Source], on_progress: OnProgress | None = None) -> Imported:
        """Import each source. One's failure stops no other."""
        imported = Imported()
        async with self._one_at_a_time:
            for name, read in sources:
                try:
                    await self._take(imported, name, await read(), on_progress)
                except ReadError as error:
                    imported.errors.append(_named(name, error) if len(sources) > 1 else wording(error))
        return imported

    async def _take(
        self, imported: Imported, name: str, content: bytes | str, on_progress: OnProgress | None
    ) -> None:
        found = await sliced(open_file.read(content), on_progress)
        if isinstance(found, Backup) and found.is_one_game:
            found = await sliced(found.only_game(), on_progress)
        if isinstance(found, Link):
            imported.link = found
        elif isinstance(found, Record):
            imported.replays.append(found)
            if game_id := await self._library.add_replay(found, name):
                imported.listed.add(game_id)
            elif found.listed:
                imported.errors.append(_not_kept(1))
        else:
            merged = await backup_merge.merge(self._library, found, on_progress)
            imported.backups.append(merged)
            if merged.failed:
                imported.errors.append(_not_kept(merged.failed))


def _named(name: str, error: ReadError) -> Wording:
    return lambda say: say("transfer.file_failed", name=undirected(name), problem=say.error(error))


def _not_kept(count: int) -> Wording:
    return lambda say: say("transfer.not_kept", count=count)
