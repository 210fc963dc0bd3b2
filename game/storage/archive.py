"""The games that are not open: any number of them, in a store that is large and slow."""

from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple, Protocol, TypeVar

from game.errors import Cause, ReadError
from game.formats.envelope import checksum
from game.formats.game_json import PackedGame
from game.formats.migrations import GAME, SUMMARY
from game.formats.summary import Summary
from game.rules.record import family
from game.rules.timeline import TURN_BYTES
from game.storage.copies import Entry
from game.storage.saves import Saves
from game.storage.store import SET_ASIDE, StoreError, Trouble
from game.work import Work, sliced

T = TypeVar("T")
_TRIES = 5


class Row(NamedTuple):
    summary: str
    game: str

    @classmethod
    def of(cls, entry: Entry) -> "Row":
        return cls(SUMMARY.dumps(entry.summary.fields()), GAME.dumps(entry.game.fields()))


class Change(NamedTuple):
    id: str
    expected: str | None  # the game's text, when the change was decided on
    row: Row | None  # None removes it


class Archive(Protocol):
    """Rows by id. Any call may raise StoreError."""

    async def summaries(self) -> dict[str, str]: ...

    async def rows(self, families: list[str]) -> dict[str, Row]:
        """Those whose id is one of these, alone or before a hyphen."""

    async def write(self, changes: list[Change]) -> bool:
        """Make all of the changes or, if any game is not as expected, none."""


Entries = dict[str, Entry]


class ArchivedGames:
    """Checks what it reads, and never writes over what it has not seen. Any call may raise StoreError."""

    def __init__(self, archive: Archive, saves: Saves) -> None:
        self._archive = archive
        self._saves = saves
        self._parsed: dict[str, Summary] = {}
        self._failing: set[str] = set()
        self.newer: set[str] = set()  # games that a later version wrote
        self._damaged: set[str] = set()  # texts

    @property
    def readable(self) -> bool:
        return "reading" not in self._failing

    async def summary_texts(self) -> dict[str, str]:
        texts = await self._watched("reading", self._archive.summaries())
        return {game_id: text for game_id, text in texts.items() if not game_id.startswith(SET_ASIDE)}

    async def set_aside(self) -> dict[str, str]:
        """The texts of the damaged games that were replaced."""
        names = [name for name in await self._archive.summaries() if name.startswith(SET_ASIDE)]
        rows = await self._rows(names) if names else {}
        return {name: rows[name].game for name in names if name in rows}

    async def drop_set_aside(self, name: str, text: str) -> None:
        await self._archive.write([Change(name, text, None)])

    async def summaries(self, texts: dict[str, str]) -> dict[str, Summary]:
        found = await sliced(self._parse_summaries(texts))
        # The game itself may have fared better than its summary.
        if unread := [game_id for game_id in texts if game_id not in found]:
            found |= {game_id: entry.summary for game_id, entry in (await self.entries(unread)).items()}
        return found

    async def entries(self, game_ids: Iterable[str]) -> Entries:
        """These games and their branches. Of a damaged one, the valid start."""
        return await self._entries(await self._rows(game_ids))

    async def change(
        self, game_ids: list[str], decide: Callable[[Entries], Entries], *, likely_new: bool = False
    ) -> None:
        """Store what `decide` makes of these games and their branches; again, if another tab was first."""
        for attempt in range(_TRIES):
            rows = {} if likely_new and attempt == 0 else await self._rows(game_ids)
            before = await self._entries(rows)
            after = decide(dict(before))
            changes = []
            for game_id in (before.keys() | after.keys()) - self.newer:
                if before.get(game_id) != after.get(game_id):
                    changes += self._changes(game_id, rows.get(game_id), after.get(game_id))
            if not changes or await self._watched("writing", self._archive.write(changes)):
                return
        raise StoreError("the archive keeps changing")

    def _changes(self, game_id: str, old: Row | None, entry: Entry | None) -> list[Change]:
        changes = [Change(game_id, old.game if old else None, Row.of(entry) if entry else None)]
        if old and old.game in self._damaged:
            aside = f"{SET_ASIDE}{game_id}:{checksum(old.game)}"
            changes.append(Change(aside, None, Row("", old.game)))
        return changes

    async def _rows(self, game_ids: Iterable[str]) -> dict[str, Row]:
        return await self._watched("reading", self._archive.rows(sorted(set(map(family, game_ids)))))

    async def _entries(self, rows: dict[str, Row]) -> Entries:
        return await sliced(self._parse_rows(rows))

    def _parse_summaries(self, texts: dict[str, str]) -> Work[dict[str, Summary]]:
        found, parsed = {}, self._parsed
        for index, (game_id, text) in enumerate(texts.items()):
            try:
                found[game_id] = parsed[text] = parsed.get(text) or Summary.parse(SUMMARY.loads(text))
            except ReadError:
                continue
            if index % 16 == 0:
                yield index / len(texts)
        return found

    def _parse_rows(self, rows: dict[str, Row]) -> Work[Entries]:
        found = {}
        for game_id, row in rows.items():
            try:
                entry = Entry(
                    Summary.parse(SUMMARY.loads(row.summary)), PackedGame.parse(GAME.loads(row.game))
                )
                if entry.id != game_id:
                    raise ReadError(Cause.DAMAGED)
                length = len(entry.game.turns) // TURN_BYTES  # which a version 1 summary can only guess
                found[game_id] = entry._replace(summary=entry.summary._replace(length=length))
            except ReadError as error:
                if error.cause == Cause.NEWER:
                    self.newer.add(game_id)
                    self._saves.archive_troubles.add(Trouble.NEWER)
                elif salvaged := (yield from self._salvage(game_id, row)):
                    found[game_id] = salvaged
            yield len(found) / len(rows)
        return found

    def _salvage(self, game_id: str, row: Row) -> Work[Entry | None]:
        if row.game not in self._damaged:
            self._damaged.add(row.game)
            self._saves.store.found_damage = True
        try:
            game = PackedGame.salvage(GAME.salvaged(row.game), game_id)
        except ReadError:
            return None
        record = yield from game.replayed(salvage=True)
        record.distrust()
        return Entry.of(record)

    async def _watched(self, task: str, request: Awaitable[T]) -> T:
        """A full archive can still be read, so each task has to succeed again for the trouble to pass."""
        try:
            result = await request
        except StoreError:
            self._failing.add(task)
            self._saves.archive_troubles.add(Trouble.ARCHIVE)
            raise
        self._failing -= {task, "reading"}
        if not self._failing:
            self._saves.archive_troubles.discard(Trouble.ARCHIVE)
        return result
