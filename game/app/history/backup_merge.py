"""Making a backup of a library, and merging one into it."""

from collections import Counter
from typing import NamedTuple

from game.app.archiver import BATCH, Effect, Placed
from game.app.history import set_aside
from game.app.library import Library
from game.app.play.commands import CatchUp, Resume
from game.formats.game_json import PackedGame
from game.rules.record import Record, branch_id, family
from game.rules.ruleset import Ruleset
from game.storage import backup, copies
from game.storage.backup import Backup, Profile
from game.storage.copies import Entry
from game.storage.navigation import Navigation
from game.storage.store import StoreError
from game.work import OnProgress

_ROOM_FOR_GAMES_IN_PROGRESS = 1_000_000
"""Bytes of turns that an import may open. The rest of localStorage is left for play."""


class Exported(NamedTuple):
    files: list[bytes]
    games: int
    whole: bool  # False if the archive, or part of it, could not be read


class Merged(NamedTuple):
    """How many games met each fate. Those that were known already are not counted."""

    added: int = 0
    extended: int = 0
    restored: int = 0
    failed: int = 0


async def export(library: Library, on_progress: OnProgress | None = None) -> Exported:
    session, saves = library.session, library.session.saves
    with session.changing():
        saves.settings.catch_up()
        profile = Profile(
            saves.bests.all(),
            dict(saves.settings.chosen),
            saves.progress.all(),
            saves.navigation.copy(),
            saves.bests.resets(),
        )
        opened = {record.info.id: PackedGame.of(record) for record in saves.games.records() if record.listed}
    lines = [backup.line(game) for game in opened.values() if not game.info.deleted]
    damaged = await set_aside.texts(library)
    try:
        families = sorted(set(map(family, await library.archived.summary_texts())))
        for start in range(0, len(families), BATCH):
            entries = await library.archived.entries(families[start : start + BATCH])
            lines += [backup.line(entry.game) for entry in entries.values() if _adds_to(opened, entry)]
            if on_progress:
                on_progress(start / len(families))
        whole = not library.archived.newer and not saves.store.found_newer
    except StoreError:
        whole = False
    session.apply(CatchUp())  # to tell of any trouble
    return Exported(backup.write(lines, profile, whole=whole, damaged=damaged), len(lines), whole)


async def merge(library: Library, incoming: Backup, on_progress: OnProgress | None = None) -> Merged:
    """Add what is missing, and take nothing away."""
    entries = [entry for entry in incoming.entries if entry.summary.listed]
    results = await library.archiver.take(await _with_known_ids(library, entries), on_progress)
    _take_profile(library, incoming)
    if navigation := incoming.profile.navigation:
        arrived = [
            index
            for index, placed in enumerate(results)
            if placed.effect is not Effect.KNOWN and _was_in_progress(entries[index], navigation)
        ]
        room = _ROOM_FOR_GAMES_IN_PROGRESS
        # The game that was on the screen comes first, while ours may still be blank.
        for index in sorted(arrived, key=lambda index: entries[index].id != navigation.current):
            entry = entries[index]
            if len(entry.game.turns) <= room:
                room -= len(entry.game.turns)
                results[index] = await _open(library, entry, results[index])
                if entry.id == navigation.current:
                    _show_unless_playing(library, results[index], navigation.home)
    return _counted(results)


async def continue_here(library: Library, record: Record) -> Merged:
    """Take a game from another device as the player's own, and go on with it."""
    entry = Entry.of(record)
    [placed] = await library.archiver.take([entry]) if record.listed else [Placed(Effect.FAILED)]
    if placed.id:
        await _open(library, entry, placed)
        await library.resume(placed.id)
        return _counted([placed])
    # The archive does not have it, but an open game needs none.
    is_open = library.session.saves.games.get(entry.id) is not None
    library.session.apply(Resume(record.branched() if is_open and record.touched else record))
    return Merged(added=int(record.listed))


def _adds_to(opened: dict[str, PackedGame], archived: Entry) -> bool:
    if archived.id not in opened:
        return archived.summary.listed and not archived.info.deleted
    game = opened[archived.id]
    return not game.info.deleted and not copies.covers(game, archived)


async def _with_known_ids(library: Library, entries: list[Entry]) -> list[Entry]:
    """The entries, with each replay under the id that it has here, as each device gives its own."""
    if all(entry.info.mode.playable for entry in entries):
        return entries
    known = (await library.listing()).games
    ids = {summary.info.id for summary in known}
    return [
        entry
        if entry.info.mode.playable or entry.id in ids
        else await library.archiver.identified(entry, known)
        for entry in entries
    ]


def _was_in_progress(entry: Entry, navigation: Navigation) -> bool:
    """Whether the other device was playing this game. One that it only visited takes no slot here."""
    on_screen = entry.id == navigation.current and not entry.info.mode.ordinary
    return on_screen or entry.id in navigation.slots.values()


def _take_profile(library: Library, incoming: Backup) -> None:
    saves, profile = library.session.saves, incoming.profile
    with library.session.changing():
        saves.bests.take(profile.bests, profile.resets)
        for entry in incoming.entries:
            saves.bests.recover(entry.summary.ruleset, entry.info)
        saves.settings.fill_in(profile.settings)
        saves.progress.take(profile.progress)
        library.count_tiles(entry.summary for entry in incoming.entries)


async def _open(library: Library, entry: Entry, placed: Placed) -> Placed:
    """A game that was in progress there goes on here, unless that would push one of ours aside."""
    if placed.id:
        await library.archiver.offer_slot(await library.archiver.entry(placed.id) or entry.with_id(placed.id))
        return placed
    if library.session.saves.games.get(entry.id):
        entry = entry.with_id(branch_id(entry.id))
    await library.archiver.offer_slot(entry)
    return Placed(Effect.ADDED, entry.id) if library.session.saves.games.get(entry.id) else placed


def _show_unless_playing(library: Library, placed: Placed, home: Ruleset) -> None:
    session = library.session
    with session.changing():
        record = session.saves.games.get(placed.id or "")
        if record and session.mode.ordinary and not session.record.touched:
            session.switcher.choose(home)  # so that the way back is what it was there
            session.switcher.resume(record)


def _counted(results: list[Placed]) -> Merged:
    counts = Counter(placed.effect for placed in results)
    return Merged(
        counts[Effect.ADDED], counts[Effect.EXTENDED], counts[Effect.RESTORED], counts[Effect.FAILED]
    )
