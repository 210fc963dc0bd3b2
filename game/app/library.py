"""Every game that the player has: those on the shelf, and the many more in the archive."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from game.app.session import Session
from game.errors import ReadError
from game.formats import envelope, game_json
from game.formats.envelope import Fields
from game.formats.summary import Entry, Summary, glance_at_date
from game.rules.record import CLASSIC, Record
from game.storage.store import StoreError
from game.work import sliced

DELETED_DAYS = 30
"""How long a deleted game can be restored."""
BATCH = 50
"""How many summaries are read between two turns of the page."""
Report = Callable[[float], object] | None
Preview = Callable[[list[Summary]], object] | None


class Archive(Protocol):
    """A large, slow store of texts. Any call may raise StoreError."""

    async def summaries(self) -> dict[str, str]: ...
    async def game(self, game_id: str) -> str | None: ...
    async def put(self, texts: list[tuple[str, str, str]]) -> None:
        """Store (id, summary, game) rows: all of them or none."""

    async def remove(self, game_id: str) -> None: ...


class Library:
    def __init__(self, session: Session, archive: Archive) -> None:
        self.session = session
        self._saves = session.saves
        self._archive = archive
        self._parsed: dict[str, Summary] = {}
        # The game in progress that was deleted last, and whether it was on the screen.
        self._taken_off: dict[str, bool] = {}

    async def summaries(self, preview: Preview = None) -> list[Summary]:
        """Newest first, deleted games included. Of a large archive, `preview` gets the newest few early."""
        texts = await self._summary_texts()
        # With no wait in between, so that a sweep cannot hide a game from both readings.
        shelved = {record.facts.id: Summary.of(record) for record in self._shelved()}
        if preview and len(texts) > BATCH:
            newest = sorted(texts.items(), key=lambda item: glance_at_date(item[1]))[-BATCH:]
            preview(_newest_first(await self._read(dict(newest)) | shelved))
        found = await self._read(texts) | shelved
        # Every game remembers its peak, so a lost best score comes back here.
        for summary in found.values():
            self._saves.bests.offer(summary.size, summary.facts.peak)
        return _newest_first(found)

    async def fields(self, game_id: str) -> Fields | None:
        """A game as it is stored. Of a damaged one, the valid start."""
        if record := self._saves.shelf.get(game_id):
            return game_json.record_fields(record)
        text = None
        with suppress(StoreError):
            text = await self._archive.game(game_id)
        if text is None:
            return None
        try:
            return envelope.contents(envelope.unsealed(text))
        except ReadError as error:
            if error.cause == "newer":
                raise
        self._saves.vault.tell("damaged")
        record = await sliced(game_json.parse_record(envelope.salvaged(text), salvage=True))
        # Under a new id, so that playing on from it leaves the damaged text where it is.
        record.facts.id = f"r{game_id}"[:40]
        return game_json.record_fields(record)

    async def record(self, game_id: str, report: Report = None) -> Record:
        if record := self._saves.shelf.get(game_id):
            return record
        fields = await self.fields(game_id)
        if fields is None:
            raise ReadError("game_missing")
        return await sliced(game_json.parse_record(fields), report)

    async def keep(self, entries: list[Entry]) -> None:
        """Add or replace games. Where there is no archive, they stay on the shelf."""
        shelved = set(self._saves.shelf.ids())
        for_shelf = [entry for entry in entries if entry.id in shelved]
        try:
            await self._archive.put([entry.texts() for entry in entries if entry.id not in shelved])
        except StoreError:
            for_shelf = entries
        for entry in for_shelf:
            record = await sliced(game_json.parse_record(entry.fields))
            self._saves.shelf.get(entry.id)
            self._saves.shelf.put(record)
        self.session.catch_up()
        self._saves.save()

    async def add_replay(self, record: Record) -> None:
        known = {summary.facts.id for summary in await self.summaries() if not summary.facts.deleted}
        if record.facts.id not in known:
            record.facts.started = record.facts.updated = self.session.clock.now()
            await self.keep([Entry.of(record)])

    async def set_deleted(self, game_id: str, *, deleted: bool) -> None:
        self.session.catch_up()
        if deleted:
            self._take_off_table(game_id)
        when = self.session.clock.now() if deleted else 0
        if record := self._saves.shelf.get(game_id):
            record.facts.deleted = when
            self._saves.shelf.put(record)
            self._saves.save()
        else:
            await self._mark_archived(game_id, when)
        if not deleted and game_id in self._taken_off:
            await self._put_back(game_id)

    async def sweep(self) -> None:
        """Move the games that left the table into the archive. Each stays on the shelf until it is there."""
        shelf = self._saves.shelf
        for game_id in shelf.ids():
            self.session.catch_up()
            if game_id in self._saves.table.held() or not (record := shelf.get(game_id)):
                continue
            entry = Entry.of(record)
            if record.worth_keeping:
                try:
                    await self._archive.put([entry.texts()])
                except StoreError:
                    continue
            # While we waited, either tab may have taken the game up again.
            self.session.catch_up()
            unchanged = shelf.get(game_id) is record and game_json.record_fields(record) == entry.fields
            if unchanged and game_id not in self._saves.table.held():
                shelf.remove(game_id)
        shelf.tidy()
        self._saves.save()

    async def empty_bin(self, summaries: list[Summary]) -> list[Summary]:
        """Drop the games that were deleted long ago, and give the rest."""
        limit = self.session.clock.now() - DELETED_DAYS * 86_400_000
        expired = {summary.facts.id for summary in summaries if 0 < summary.facts.deleted < limit}
        for game_id in expired:
            self._saves.shelf.remove(game_id)
            with suppress(StoreError):
                await self._archive.remove(game_id)
        return [summary for summary in summaries if summary.facts.id not in expired]

    def _take_off_table(self, game_id: str) -> None:
        table = self._saves.table
        if game_id == table.current or game_id in table.seats.values():
            self._taken_off = {game_id: game_id == table.current}
        if game_id == table.current:
            if self.session.record.facts.kind == CLASSIC:
                self.session.new_game()
            else:
                self.session.leave()
        self._saves.table.forget(game_id)

    async def _put_back(self, game_id: str) -> None:
        was_on_screen, record = self._taken_off.pop(game_id), await self.record(game_id)
        if self.session.offer_seat(record) and was_on_screen:
            self.session.resume(record)
        self._saves.save()

    async def _mark_archived(self, game_id: str, deleted: int) -> None:
        """Only the facts change, so the moves are not replayed."""
        text, fields = (await self._summary_texts()).get(game_id), await self.fields(game_id)
        summary = None if text is None else (await self._read({game_id: text})).get(game_id)
        if summary is None or fields is None:
            raise ReadError("game_missing")
        facts = replace(game_json.parse_facts(fields), deleted=deleted)
        if facts.id != game_id:  # what was salvaged of a damaged game takes its place
            summary = Summary.of(await self.record(game_id))
        await self.keep([Entry(summary._replace(facts=facts), fields | {"facts": vars(facts)})])
        if facts.id != game_id:
            with suppress(StoreError):
                await self._archive.remove(game_id)

    def _shelved(self) -> list[Record]:
        return [record for record in self._saves.shelf.records() if record.worth_keeping]

    async def _summary_texts(self) -> dict[str, str]:
        try:
            return await self._archive.summaries()
        except StoreError:
            return {}

    async def _read(self, texts: dict[str, str]) -> dict[str, Summary]:
        found = {}
        for index, (game_id, text) in enumerate(texts.items()):
            if index % BATCH == 0 and len(texts) > BATCH and text not in self._parsed:
                await asyncio.sleep(0)
            try:
                found[game_id] = self._parsed.get(text) or Summary.parse(envelope.unsealed(text))
                self._parsed[text] = found[game_id]
            except ReadError as error:
                self._saves.vault.tell("newer" if error.cause == "newer" else "damaged")
                with suppress(ReadError):
                    found[game_id] = Summary.of(await self.record(game_id))
                    found[game_id].facts.id = game_id
        return found


def _newest_first(found: dict[str, Summary]) -> list[Summary]:
    return sorted(found.values(), key=lambda summary: summary.facts.updated, reverse=True)
