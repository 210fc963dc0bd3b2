"""Puts each game that arrives, or that is closed, together with whatever copies the library has of it."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from game.app.play.commands import CatchUp
from game.app.play.session import Session
from game.formats.game_json import PackedGame
from game.formats.summary import Summary
from game.rules.record import branch_id, family
from game.storage import copies
from game.storage.archive import ArchivedGames, Entries
from game.storage.copies import Entry
from game.storage.store import StoreError
from game.work import OnProgress, sliced

BATCH = 50
"""How many games go into one transaction."""


class Effect(Enum):
    KNOWN = auto()
    ADDED = auto()
    EXTENDED = auto()
    RESTORED = auto()
    FAILED = auto()


class Placed(NamedTuple):
    """What became of a game, and the id that it has here."""

    effect: Effect
    id: str | None = None


class Archiver:
    def __init__(self, session: Session, archived: ArchivedGames) -> None:
        self._session = session
        self._games = session.saves.games
        self._archived = archived
        self._sweeping = False

    async def take(self, entries: list[Entry], on_progress: OnProgress | None = None) -> list[Placed]:
        """Keep games from elsewhere. None is opened for it, so the game being played keeps its room."""
        results: list[Placed] = []
        readable = True
        for start in range(0, len(entries), BATCH):
            batch = entries[start : start + BATCH]
            open_families = set(map(family, self._games.ids()))
            joined = [
                await self.join_open_game(entry) if family(entry.id) in open_families else None
                for entry in batch
            ]
            rest = [entry for entry, placed in zip(batch, joined, strict=True) if placed is None]
            archived = [Placed(Effect.FAILED)] * len(rest)
            if rest and readable:  # an archive that will not open is slow to say so, and is asked once
                archived = await self._archive(rest, closing=False)
                readable = self._archived.readable
            results += [placed or archived.pop(0) for placed in joined]
            if on_progress:
                on_progress(len(results) / len(entries))
        self._session.apply(CatchUp())
        return results

    async def identified(self, replay: Entry, known: list[Summary]) -> Entry:
        """A replay has no id that lasts, so it takes that of the game with its moves, if there is one."""
        wanted = replay.summary
        for summary in known:
            if summary.size != wanted.size or summary.deal not in ("", wanted.deal):
                continue
            # A replay may go on from another replay, but adds no move to the player's own game.
            own = summary.mode.playable
            if own and (summary.info.deleted or summary.length < wanted.length):
                continue
            other = await self.entry(summary.info.id)
            if other and (
                copies.contains(other.game, replay.game)
                or (not own and copies.contains(replay.game, other.game))
            ):
                return replay.with_id(other.id)
        return replay

    async def knows(self, game_id: str) -> bool:
        """Whether this game, or a branch of it, is one of the player's own here."""
        relatives = self._open_relatives(game_id)
        if not relatives:
            with suppress(StoreError):
                relatives += (await self._archived.entries([game_id])).values()
        return any(other.info.mode.playable and not other.info.deleted for other in relatives)

    async def entry(self, game_id: str) -> Entry | None:
        if record := self._games.get(game_id):
            return Entry.of(record)
        with suppress(StoreError):
            return (await self._archived.entries([game_id])).get(game_id)
        return None

    async def join_open_game(
        self, entry: Entry, join: Callable[[Entry, Entry], Entry] = copies.joined
    ) -> Placed | None:
        """None if no open game is a copy of it."""
        while ours := copies.match(entry, self._open_relatives(entry.id)):
            both = join(ours, entry)
            if both.game == ours.game:
                return Placed(Effect.KNOWN, ours.id)
            record = await sliced(both.game.replayed())
            with self._session.changing():
                if self._is_open_as(ours):
                    self._games.put(record)
                    return Placed(_effect(ours, both), ours.id)
        return None

    async def offer_slot(self, entry: Entry) -> None:
        """Make this a game in progress, if its slot is free or holds a line that the player left for it."""
        switcher, start = self._session.switcher, entry.game.start.board
        slot = entry.info.mode.slot(start.size, start.cells, entry.game.seed)

        def may_take() -> bool:
            holder = switcher.holder(slot)
            return switcher.has_room(slot) or bool(
                holder and copies.succeeds(entry.game, PackedGame.of(holder))
            )

        if may_take():
            record = self._games.get(entry.id) or await sliced(entry.game.replayed())
            with self._session.changing():
                if may_take():
                    switcher.take_slot(record)

    async def sweep(self) -> None:
        """Each game stays open until the archive has it. A sweep under way does the work of the next."""
        if self._sweeping:
            return
        self._sweeping = True
        try:
            while await self._sweep_some():
                pass
        finally:
            self._sweeping = False

    async def _sweep_some(self) -> bool:
        """Whether that closed any."""
        with self._session.changing():
            records = filter(None, map(self._games.get, sorted(self._loose())[:BATCH]))
            entries = [Entry.of(record) for record in records]
        kept = [entry for entry in entries if entry.summary.listed]
        results = await self._archive(kept, closing=True) if kept else []
        failed = {
            entry.id for entry, placed in zip(kept, results, strict=True) if placed.effect is Effect.FAILED
        }
        with self._session.changing():
            loose = self._loose() - failed
            closing = {entry.id for entry in entries if entry.id in loose and self._is_open_as(entry)}
            self._games.remove(closing)
        return bool(closing - self._games.ids())

    async def _archive(self, entries: list[Entry], *, closing: bool) -> list[Placed]:
        results: list[Placed] = []

        def decide(known: Entries) -> Entries:
            hidden = self._games.ids() - {entry.id for entry in entries if closing}
            results[:] = [self._place(entry, known, hidden, closing=closing) for entry in entries]
            return known

        try:
            await self._archived.change([entry.id for entry in entries], decide, likely_new=closing)
        except StoreError:
            results = results or [Placed(Effect.FAILED)] * len(entries)
            return [
                placed if placed.effect is Effect.KNOWN and not closing else Placed(Effect.FAILED)
                for placed in results
            ]
        return results

    def _place(self, entry: Entry, known: Entries, hidden: set[str], *, closing: bool) -> Placed:
        """Put the entry among the known games, but under no id that an open game hides."""
        if entry.id in self._archived.newer:
            return Placed(Effect.FAILED)
        relatives = [other for other in known.values() if family(other.id) == family(entry.id)]
        ours = copies.match(entry, (other for other in relatives if other.id not in hidden))
        if ours is None:
            if entry.id in hidden or (entry.id in known and not _is_kept_twice(known[entry.id], relatives)):
                entry = entry.with_id(branch_id(entry.id))
            known[entry.id] = entry
            return Placed(Effect.ADDED, entry.id)
        known[ours.id] = (
            copies.updated(entry, ours) if closing and ours.id == entry.id else copies.joined(ours, entry)
        )
        return Placed(_effect(ours, known[ours.id]), ours.id)

    def _loose(self) -> set[str]:
        return self._games.ids() - self._session.saves.held()

    def _open_relatives(self, game_id: str) -> list[Entry]:
        with self._session.changing():
            relatives = [other for other in self._games.ids() if family(other) == family(game_id)]
            return [Entry.of(record) for record in map(self._games.get, relatives) if record]

    def _is_open_as(self, entry: Entry) -> bool:
        record = self._games.get(entry.id)
        return record is not None and Entry.of(record) == entry


def _is_kept_twice(entry: Entry, relatives: list[Entry]) -> bool:
    """A game that was resumed from the archive, and undone, leaves its old line there and in a branch."""
    others = (other for other in relatives if other.id != entry.id and not other.info.deleted)
    return any(copies.contains(other.game, entry.game) for other in others)


def _effect(before: Entry, after: Entry) -> Effect:
    if before.info.deleted and not after.info.deleted:
        return Effect.RESTORED
    same = copies.contains(before.game, after.game) and before.game.moves == after.game.moves
    return Effect.KNOWN if same else Effect.EXTENDED
