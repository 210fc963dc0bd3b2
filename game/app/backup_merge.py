"""Making a backup of a library, and merging one into it."""

from binascii import crc32
from dataclasses import replace

from game.app.library import Library
from game.errors import ReadError
from game.formats import game_json
from game.formats.envelope import Fields
from game.formats.summary import Entry
from game.rules.record import CLASSIC, IMPORTED, PRACTICE
from game.storage import backup
from game.storage.backup import Backup
from game.storage.slots import Table
from game.work import sliced


async def export(library: Library) -> bytes:
    session, games = library.session, []
    session.catch_up()
    ids = [summary.facts.id for summary in await library.summaries() if not summary.facts.deleted]
    for game_id in dict.fromkeys([session.record.facts.id, *ids]):
        if fields := await _readable(library, game_id):
            games.append(fields)
    return backup.write(games, session.saves.bests.all(), session.saves.settings.chosen, session.saves.table)


async def merge(library: Library, incoming: Backup) -> int:
    """Add what is missing and take nothing away. Gives the number of games added or extended."""
    saves, news = library.session.saves, {}
    for entry in incoming.entries:
        if new := await _news(library, entry):
            news[new.id] = new
    await library.keep(list(news.values()))
    for size, score in incoming.bests.items():
        saves.bests.offer(size, score)
    for entry in incoming.entries:
        saves.bests.offer(entry.summary.size, entry.summary.facts.peak)
    for name, value in incoming.settings.items():
        if name not in saves.settings.chosen:
            saves.settings.choose(name, value)
    if incoming.table:
        await _take_free_seats(library, incoming.table, set(news))
    saves.save()
    return len(news)


async def _readable(library: Library, game_id: str) -> Fields | None:
    try:
        return await library.fields(game_id)
    except ReadError:
        library.session.saves.vault.tell("damaged")
        return None


async def _news(library: Library, entry: Entry) -> Entry | None:
    """The entry to store, or None if it tells us nothing new."""
    theirs = entry.fields
    try:
        ours = await library.fields(entry.id)
    except ReadError:
        ours = {}  # unreadable, and not ours to overwrite
    if ours is None:
        return entry if theirs["turns"] or entry.summary.facts.kind in (PRACTICE, IMPORTED) else None
    same_start = (ours.get("start"), ours.get("seed")) == (theirs["start"], theirs["seed"])
    if same_start and (
        ours["turns"].startswith(theirs["turns"]) or theirs["turns"].startswith(ours["turns"])
    ):
        joined = _joined(ours, theirs)
        return None if joined == ours else Entry.of(await sliced(game_json.parse_record(joined)))
    # The game went two ways. The copy's id comes from its moves, so a second import finds it there.
    copy_id = f"c{crc32((entry.id + theirs['turns']).encode()):08x}{len(theirs['turns']):x}"
    summary = entry.summary._replace(facts=replace(entry.summary.facts, id=copy_id))
    return await _news(library, Entry(summary, theirs | {"facts": vars(summary.facts)}))


def _joined(ours: Fields, theirs: Fields) -> Fields:
    """Two states of one line of play. The cursor moves only forward, and only for later play."""
    longer, shorter = (theirs, ours) if len(theirs["turns"]) > len(ours["turns"]) else (ours, theirs)
    facts = game_json.parse_facts(longer).joined(game_json.parse_facts(shorter))
    facts.deleted = 0
    later = theirs["facts"]["updated"] > ours["facts"]["updated"]
    moves = max(ours["moves"], theirs["moves"]) if later else ours["moves"]
    return ours | {"facts": vars(facts), "turns": longer["turns"], "moves": moves}


async def _take_free_seats(library: Library, table: Table, arrived: set[str]) -> None:
    """Games that were in progress there go on here, unless that would push one of ours aside."""
    session = library.session
    untouched = not session.record.worth_keeping
    for game_id in arrived & {table.current, *table.seats.values()}:
        record = await library.record(game_id)
        if session.offer_seat(record) and untouched and game_id == table.current:
            session.resume(record)
    # An untouched deal gives way to the game that took its seat.
    if untouched and session.record.facts.kind == CLASSIC:
        session.choose_size(session.game.board.size)
