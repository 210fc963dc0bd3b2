"""Everything that a player has, in one versioned JSON file."""

import json
from typing import NamedTuple

from game.errors import ReadError
from game.formats import envelope, game_json
from game.formats.envelope import Fields, field
from game.formats.summary import Entry
from game.rules.board import Size
from game.rules.record import Record
from game.storage.settings import parse_choices
from game.storage.slots import Table
from game.work import Work

FORMAT = "py2048-backup"


class Backup(NamedTuple):
    entries: list[Entry]
    bests: dict[Size, int]
    settings: dict[str, str]
    table: Table | None
    """None in the file of a single game."""

    @property
    def is_one_game(self) -> bool:
        return self.table is None and len(self.entries) == 1

    def only_game(self) -> Work[Record]:
        """As an imported replay, so that it sets no record for whoever opens it."""
        record = yield from game_json.parse_record(self.entries[0].fields)
        game, facts = record.game, record.facts
        game.history.truncate(game.moves)
        return Record.imported(game.history, game.seed if facts.seeded else None, facts.played)


def write(
    games: list[Fields], bests: dict[Size, int], settings: dict[str, str], table: Table | None
) -> bytes:
    opening = {
        "format": FORMAT,
        "version": envelope.VERSION,
        "bests": {str(size): score for size, score in bests.items()},
        "settings": settings,
        "table": table.fields() if table else None,
    }
    lines = ",\n".join(json.dumps(game, separators=(",", ":")) for game in games)
    return f'{json.dumps(opening)[:-1]}, "games": [\n{lines}\n]}}\n'.encode()


def of_one_game(record: Record) -> bytes:
    return write([game_json.record_fields(record)], {}, {}, None)


def read(text: str) -> Work[Backup]:
    """Check the whole file, every move included."""
    try:
        fields = envelope.parsed(text)
    except ReadError:
        raise ReadError("backup_damaged" if FORMAT in text[:200] else "unknown_file") from None
    if fields.get("format") != FORMAT:
        raise ReadError("unknown_file")
    try:
        envelope.check_version(fields)
        stored_bests = field(fields, "bests", dict)
        bests = {game_json.parse_size(size): field(stored_bests, size, int) for size in stored_bests}
        table = None if fields.get("table") is None else Table.parse(field(fields, "table", dict))
        settings, games = parse_choices(fields), field(fields, "games", list)
    except ReadError as error:
        raise ReadError("newer" if error.cause == "newer" else "backup_damaged") from None
    entries = []
    for index, game in enumerate(games):
        try:
            entries.append((yield from _entry(game, index, len(games))))
        except ReadError as error:
            raise ReadError(error.cause, **error.details, game=index + 1) from None
    return Backup(entries, bests, settings, table)


def _entry(game: object, index: int, count: int) -> Work[Entry]:
    if not isinstance(game, dict):
        raise ReadError("damaged")
    checking = game_json.parse_record(game)
    while True:
        try:
            yield (index + next(checking)) / count
        except StopIteration as stop:
            return Entry.of(stop.value)
