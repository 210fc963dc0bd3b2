"""A spare copy of each game in play, for when localStorage loses it.

Chromium writes localStorage to disk seconds late, so a crash takes the last moves. It can also be full, or
damaged. The spares are written to IndexedDB, and the next start takes from them whatever is missing.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress

from game.app.play.handover import take_over
from game.app.play.session import Session
from game.errors import ReadError
from game.formats.envelope import checksum, field
from game.formats.game_json import PackedGame
from game.formats.migrations import GAME, JOURNAL
from game.rules.record import GameInfo, Record
from game.storage import copies
from game.storage.journal import JOURNAL_PREFIX, Journal
from game.storage.paged_game import head_name
from game.storage.store import StoreError, Trouble
from game.work import finished


def spares_of(session: Session, game_ids: Iterable[str] | None = None) -> tuple[dict[str, str], set[str]]:
    """The spares of these games, or of all that are loaded, and the ids of all that should have one."""
    games = session.saves.games
    wanted = games.loaded() if game_ids is None else game_ids
    records = [record for record in map(games.get, wanted) if record and record.touched]
    # A game that could not be saved has gone beyond its head.
    is_saved = not session.troubles & {Trouble.NOT_SAVING, Trouble.NEWER}
    texts = {}
    for record in records:
        fields = PackedGame.of(record)._replace(review=None).fields()
        texts[record.id] = GAME.dumps({"head": checksum(games.head(record.id)) if is_saved else ""} | fields)
    return texts, games.ids()


def when_a_spare_must_go(session: Session, drop: Callable[[], object]) -> None:
    """One that outlived its game would bring it back at the next start, even a deleted one."""
    session.saves.games.after_removal = drop


def recover(session: Session, texts: list[str], own_journal: str = "") -> None:
    """Take in what the spares have and localStorage lacks. A spare is a game, or a quick start journal."""
    _recover_games(session, texts)
    store, journals = session.saves.store, [own_journal]
    with suppress(StoreError):
        journals += [store.text(name) or "" for name in store.names() if name.startswith(JOURNAL_PREFIX)]
    for text in texts:
        if (steps := _steps(text)) and not any(_steps(other)[: len(steps)] == steps for other in journals):
            take_over(session, text)


def _steps(journal: str) -> list[tuple[str, str]]:
    """Each with the id of its game. Any other text has none."""
    with suppress(ReadError):
        entries = Journal.parse(JOURNAL.loads(journal)).entries
        return [(entry.game_id, step) for entry in entries for step, _ in entry.steps]
    return []


def _recover_games(session: Session, texts: list[str]) -> None:
    """The game that was played last is shown."""
    spares = [spare for text in texts if (spare := _unless_as_stored(session, text))]
    if not spares or Trouble.NEWER in session.troubles:
        return
    with session.changing():
        games = session.saves.games
        last_played = max((game.info.updated for game in games.records() if game.touched), default=0)
        undone: list[Record] = []
        for spare in sorted(spares, key=lambda spare: spare.info.updated):
            is_news = spare.info.updated > last_played
            ours = games.get(spare.info.id)
            # Without a head, an older game was put away, unless that head was damaged.
            was_damaged = session.saves.store.was_damaged(head_name(spare.info.id))
            if not (ours or is_news or was_damaged):
                continue
            with suppress(ReadError):
                record = _missing(spare, ours, undone)
                if record is None:
                    continue
                games.put(record)
                session.saves.bests.recover(record.ruleset, record.info)
                if record.info.deleted:
                    session.switcher.withdraw(record.id)
                elif spare.info.updated >= last_played:
                    # A game that was begun since takes its slot again, as New game gave it.
                    session.switcher.catch_up()
                    session.switcher.arrive(
                        record, "begun" if record.info.started >= last_played else "resumed"
                    )
                else:
                    session.switcher.offer_slot(record)
        for line in undone:
            if not any(copies.contains(PackedGame.of(game), PackedGame.of(line)) for game in games.records()):
                games.put(line.branched())


def _unless_as_stored(session: Session, text: str) -> PackedGame | None:
    """Nearly always the head is the one that the spare was made with, and no game need be loaded."""
    try:
        fields = GAME.loads(text)
        spare, head = PackedGame.parse(fields), field(fields, "head", str)
    except ReadError:
        return None
    with suppress(StoreError):
        stored = session.saves.store.text(head_name(spare.info.id)) or ""
        if head and head == checksum(stored) and Trouble.DAMAGED not in session.troubles:
            return None
    return spare


def _missing(spare: PackedGame, ours: Record | None, undone: list[Record]) -> Record | None:
    """The spare as a game, unless ours has all that it has. Where they went two ways, both are kept."""
    if ours is None:
        return finished(spare.replayed())
    entry = copies.Entry.of(ours)
    is_as_recent = _last_change(ours.info) >= _last_change(spare.info)
    if copies.succeeds(entry.game, spare) or (copies.contains(entry.game, spare) and is_as_recent):
        return None
    record = finished(spare.replayed())
    if not copies.covers(spare, entry):
        if not copies.succeeds(spare, entry.game):
            return record.branched()
        undone.append(ours)  # a finished or a long line that was undone
    return record


def _last_change(info: GameInfo) -> tuple[int, int]:
    return info.updated, info.deleted
