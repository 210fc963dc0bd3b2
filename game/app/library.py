"""Every game that the player has: the open ones, and the many more in the archive.

A game that is open and also archived is the open one. Another tab may act during any wait, so what was
read before a wait is checked after it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from game.app.archiver import BATCH, Archiver
from game.app.play.commands import CatchUp, Resume
from game.app.play.session import Session
from game.errors import Cause, ReadError
from game.formats.envelope import LARGEST
from game.formats.game_json import PackedGame
from game.formats.info_json import LONGEST_NAME
from game.formats.summary import Summary, glance_at_date
from game.rules.board import Size
from game.rules.record import GameInfo, KeptReview, Record, family
from game.rules.ruleset import Ruleset
from game.storage import copies
from game.storage.archive import Archive, ArchivedGames, Entries
from game.storage.copies import Entry
from game.storage.store import StoreError
from game.work import OnProgress, sliced

DELETED_DAYS = 30
"""How long a deleted game can be restored."""
_EARLIEST_DELETION = 1_767_225_600_000
"""The start of 2026, before any release. An earlier date is a wrong clock's, so its days start again."""
_DAY = 86_400_000
Preview = Callable[[list[Summary]], object] | None


class Listing(NamedTuple):
    games: list[Summary]  # newest first, deleted ones included
    whole: bool


class Library:
    def __init__(self, session: Session, archive: Archive) -> None:
        self.session = session
        self.archived = ArchivedGames(archive, session.saves)
        self.archiver = Archiver(session, self.archived)
        self._games = session.saves.games

    async def listing(self, preview: Preview = None) -> Listing:
        """Of a large archive, `preview` gets the newest few early. Drops old deletions, and mends records."""
        # Read before and after the archive, so that a sweep cannot hide a game from both readings.
        found, whole = self._open_summaries(), True
        try:
            texts = await self.archived.summary_texts()
            if preview and len(texts) > BATCH:
                newest = sorted(texts.items(), key=lambda item: glance_at_date(item[1]))[-BATCH:]
                preview(_newest_first(await self.archived.summaries(dict(newest)) | found))
            archived = await self.archived.summaries(texts)
            await self._extend_open_games(found, archived)
            found |= archived
        except StoreError:
            whole = False
        found |= self._open_summaries()
        with suppress(ReadError):
            await self._drop_expired(found)
            await self._drop_repeats(found)
        with self.session.changing():
            for game in found.values():
                self.session.saves.bests.recover(game.ruleset, game.info)
            self.count_tiles(found.values(), whole=whole)
        return Listing(_newest_first(found), whole and not self.archived.newer)

    def count_tiles(self, games: Iterable[Summary], *, whole: bool = False) -> None:
        """Put these games' top tiles on the ladder, inside `changing`. They may be older than it is."""
        goals = self.session.goals
        goals.reread()
        earliest: dict[tuple[Size, int], int] = {}
        for game in games:
            reached = game.size, game.info.top
            earliest[reached] = min(game.info.updated, earliest.get(reached, game.info.updated))
        for (size, top), date in earliest.items():
            goals.ladder.note(size, top, date)
        if whole and self.session.has_uncounted_games:
            goals.ladder.note_earlier_games()

    async def record(self, game_id: str, on_progress: OnProgress | None = None) -> Record:
        with self.session.changing():
            if record := self._games.get(game_id):
                return record
        with self._needing_archive():
            entry = (await self.archived.entries([game_id])).get(game_id)
        if entry is None:
            raise self._missing(game_id)
        return await sliced(entry.game.replayed(), on_progress)

    async def resume(self, game_id: str, on_progress: OnProgress | None = None) -> None:
        self.session.apply(Resume(await self.record(game_id, on_progress)))

    async def add_replay(self, record: Record, name: str = "") -> str | None:
        """Gives the id under which it is listed, which the record takes too, or None if it was not kept."""
        record.info.started = record.info.updated = self.session.clock.now()
        record.info.name = name[:LONGEST_NAME]
        if not record.listed:
            return None
        entry = await self.archiver.identified(Entry.of(record), (await self.listing()).games)
        [placed] = await self.archiver.take([entry])
        record.info.id = placed.id or record.info.id
        return placed.id

    async def set_deleted(self, game_id: str, *, deleted: bool) -> None:
        if deleted:
            with self.session.changing():
                self.session.switcher.withdraw(game_id)
                # A clock that is behind the games themselves is wrong.
                when = max(self.session.clock.now(), *(game.info.updated for game in self._games.records()))
            await self._change_info(game_id, lambda info: replace(info, deleted=max(when, info.updated)))
            return
        entry = await self._change_info(game_id, lambda info: replace(info, deleted=0))
        if not entry.summary.over or entry.info.mode.day:
            await self.archiver.offer_slot(entry)

    async def reset_best(self, ruleset: Ruleset) -> Callable[[], None]:
        """The games stay, but count only for what they score from now on. Gives a way to take this back."""
        games, bests = (await self.listing()).games, self.session.saves.bests
        # Another device's clock may have dated a game ahead of ours.
        latest = max([self.session.clock.now(), *(game.info.updated for game in games)])
        with self.session.changing():
            earlier_date, earlier_best = bests.reset_at(ruleset), bests[ruleset]
            bests.reset(ruleset, min(max(latest, earlier_date) + 1, LARGEST), 0)

        def take_back() -> None:
            with self.session.changing():
                bests.reset(ruleset, earlier_date, max(earlier_best, bests[ruleset]))

        return take_back

    async def empty_bin(self, shown: list[Summary]) -> None:
        """Of the deleted games, drop for good those that the player has seen listed."""
        for game in shown:
            if game.info.deleted:
                await self._drop(game.info.id, game.info.deleted)

    async def set_mine(self, game_id: str, *, mine: bool) -> None:
        await self._change_info(game_id, lambda info: replace(info, mine=mine))

    async def keep_review(self, record: Record, review: KeptReview) -> None:
        """It can be made again, so it may go unkept."""
        record.review = review
        reviewed = PackedGame.of(record)

        def reviewing(entry: Entry) -> Entry:
            same_moves = copies.contains(entry.game, reviewed) and copies.contains(reviewed, entry.game)
            return entry.with_review(review) if same_moves else entry

        with suppress(ReadError):
            await self._change(record.info.id, reviewing)

    async def sweep(self) -> None:
        """Move into the archive each game that is neither in progress nor within reach of Undo."""
        await self.archiver.sweep()

    def _open_summaries(self) -> dict[str, Summary]:
        with self.session.changing():
            return {record.info.id: Summary.of(record) for record in self._games.records()}

    async def _extend_open_games(self, opened: dict[str, Summary], archived: dict[str, Summary]) -> None:
        """A game that was opened from an old copy must not hide the longer one in the archive."""
        for game_id, summary in opened.items():
            if game_id in archived and archived[game_id].length > summary.length:
                entry = (await self.archived.entries([game_id])).get(game_id)
                if entry:
                    await self.archiver.join_open_game(entry, copies.updated)

    async def _drop_expired(self, found: dict[str, Summary]) -> None:
        now = self.session.clock.now()
        for game_id, game in [(game_id, game) for game_id, game in found.items() if game.info.deleted]:
            if game.info.deleted < _EARLIEST_DELETION <= now:
                entry = await self._change_info(
                    game_id, lambda info: replace(info, deleted=info.deleted and now)
                )
                found[game_id] = entry.summary
            elif now - game.info.deleted > DELETED_DAYS * _DAY:
                await self._drop(game_id, game.info.deleted)
                del found[game_id]

    async def _drop_repeats(self, found: dict[str, Summary]) -> None:
        """A line that was kept after Undo, and then played again move for move, is listed once."""
        alike, in_play = defaultdict(list), set(map(family, self._games.ids()))
        for game_id, game in sorted(found.items()):
            if not game.info.deleted:
                # Only a game in play can have gone on beyond its kept line: the archive joins the two.
                ending = None if family(game_id) in in_play else (game.moves, game.length, game.score)
                alike[family(game_id), ending].append(game_id)
        for game_ids in (game_ids for game_ids in alike.values() if len(game_ids) > 1):
            await self.sweep()  # which may itself join some of them
            with self._needing_archive():
                archived = await self.archived.entries(game_ids)
            opened = self._games.ids()
            staying = [PackedGame.of(record) for record in map(self._games.get, game_ids) if record]
            for game_id in (game_id for game_id in game_ids if game_id not in opened):
                entry = archived.get(game_id)
                if entry and not any(_repeats(game, entry.game) for game in staying):
                    staying.append(entry.game)
                    continue
                if entry:
                    await self._drop(game_id, 0)
                del found[game_id]

    async def _drop(self, game_id: str, deleted: int) -> None:
        """Unless it has been restored meanwhile."""

        def without(entries: Entries) -> Entries:
            if game_id in entries and entries[game_id].info.deleted == deleted:
                del entries[game_id]
            return entries

        await self.sweep()
        with self._needing_archive():
            await self.archived.change([game_id], without)

    async def _change_info(self, game_id: str, change: Callable[[GameInfo], GameInfo]) -> Entry:
        return await self._change(game_id, lambda entry: entry.with_info(change(entry.info)))

    async def _change(self, game_id: str, change: Callable[[Entry], Entry]) -> Entry:
        """Change a game's facts or its review, wherever it is. Its moves are not replayed."""
        with self.session.changing():
            if record := self._games.get(game_id):
                entry = change(Entry.of(record))
                record.info, record.review = replace(entry.info), entry.game.review
                self._games.put(record)
                return entry
        changed: Entries = {}

        def decide(entries: Entries) -> Entries:
            if game_id not in entries:
                raise self._missing(game_id)
            changed[game_id] = change(entries[game_id])
            return entries | changed

        with self._needing_archive():
            await self.archived.change([game_id], decide)
        return changed[game_id]

    def _missing(self, game_id: str) -> ReadError:
        return ReadError(Cause.NEWER if game_id in self.archived.newer else Cause.GAME_MISSING)

    @contextmanager
    def _needing_archive(self) -> Iterator[None]:
        try:
            yield
        except StoreError:
            raise ReadError(Cause.ARCHIVE_UNAVAILABLE) from None
        finally:
            self.session.apply(CatchUp())  # to tell of any trouble


def _repeats(game: PackedGame, other: PackedGame) -> bool:
    return game.moves >= other.moves and copies.contains(game, other)


def _newest_first(found: dict[str, Summary]) -> list[Summary]:
    listed = [summary for summary in found.values() if summary.listed]
    return sorted(listed, key=lambda summary: summary.info.updated, reverse=True)
