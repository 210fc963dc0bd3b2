"""Everything that a player has, in a versioned JSON file that is written and read a game at a time."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from game.errors import Cause, ReadError
from game.formats import envelope, game_json
from game.formats.envelope import Fields, checked, field
from game.formats.game_json import PackedGame
from game.formats.migrations import BACKUP, GAME, NAVIGATION, PROGRESS
from game.rules.board import Size
from game.rules.record import KeptReview, Record
from game.rules.ruleset import Ruleset
from game.storage.copies import Entry
from game.storage.navigation import Navigation
from game.storage.progress import TOPIC, ProgressEntries, entries_fields, parse_entries
from game.storage.settings import parse_choices
from game.work import Work

FORMAT = "py2048-backup"
MAX_MEGABYTES = 256
MAX_GAMES = 100_000
"""A backup that would be larger is written as several files."""
_LONGEST_PROFILE = 6_000_000  # it comes from localStorage, which holds less
_LONGEST_REVIEW = 300_000
_LONGEST_VISIT_NAME = 40
_SHORTEST_GAME = 100
_HIGHEST_COUNT = 10**11  # three years, in milliseconds
_GAMES = re.compile(r'"games"\s*:\s*\[\s*')


class Profile(NamedTuple):
    """All that a backup holds beside its games."""

    bests: dict[Ruleset, int]
    settings: dict[str, str]
    progress: dict[str, ProgressEntries]
    navigation: Navigation | None  # None in the file of a single game
    resets: Mapping[Ruleset, int] = {}  # the dates on which bests were reset


class Backup(NamedTuple):
    entries: list[Entry]
    profile: Profile

    @property
    def is_one_game(self) -> bool:
        return self.profile.navigation is None and len(self.entries) == 1

    def only_game(self) -> Work[Record]:
        """As an imported replay, so that it sets no record for whoever opens it."""
        record = yield from self.entries[0].game.replayed()
        game, info = record.game, record.info
        game.history.truncate(game.moves)
        return Record.imported(game.history, game.seed if info.seeded else None, info.played)


def line(game: PackedGame) -> bytes:
    return envelope.encode(GAME.versioned(game.fields())).encode()


def write(
    lines: Iterable[bytes], profile: Profile, *, whole: bool = True, damaged: dict[str, str] | None = None
) -> list[bytes]:
    """One file or, past the limit, several that are each a backup. `damaged` is for a person to read."""
    fields: Fields = {"format": FORMAT} | BACKUP.versioned(_profile_fields(profile))
    if not whole:
        fields["partial"] = True
    for name, text in (damaged or {}).items():
        if len(envelope.encode([fields, name, text])) < _LONGEST_PROFILE:
            fields.setdefault("damaged", {})[name] = text
    opening = envelope.encode(fields).removesuffix("}").encode() + b',"games":[\n'
    separator, closing = b",\n", b"\n]}\n"
    room = MAX_MEGABYTES * 1_000_000 - len(opening) - len(closing)
    files: list[list[bytes]] = [[]]
    used = 0
    for game in lines:
        if files[-1] and (used + len(game) > room or len(files[-1]) == MAX_GAMES):
            files.append([])
            used = 0
        files[-1].append(game)
        used += len(game) + len(separator)
    return [b"".join((opening, separator.join(games), closing)) for games in files]


def of_one_game(record: Record) -> bytes:
    """Without its review, which is large and can be made again."""
    return write([line(PackedGame.of(record)._replace(review=None))], Profile({}, {}, {}, None))[0]


def read(text: str) -> Work[Backup]:
    """Check the whole file, every move included."""
    try:
        rest, spans = yield from _split(text)
        fields = envelope.parsed(rest)
    except ReadError as error:
        if error.cause == Cause.TOO_MANY_GAMES:
            raise
        raise ReadError(Cause.BACKUP_DAMAGED if FORMAT in text[:200] else Cause.UNKNOWN_FILE) from None
    if fields.get("format") != FORMAT:
        raise ReadError(Cause.UNKNOWN_FILE)
    try:
        fields = BACKUP.upgraded(fields)
        field(fields, "games", list)
        profile = _parse_profile(fields)
    except ReadError as error:
        raise ReadError(Cause.NEWER if error.cause == Cause.NEWER else Cause.BACKUP_DAMAGED) from None
    entries = []
    for number, span in enumerate(spans, 1):
        try:
            entries.append((yield from _entry(text[span], span, len(text))))
        except ReadError as error:
            raise ReadError(error.cause, **error.details, game=number) from None
    return Backup(entries, profile)


def _split(text: str) -> Work[tuple[str, list[slice]]]:
    """The text without its games, and where each game is. Nothing is built, so junk costs no memory."""
    opening = _GAMES.search(text, 0, _LONGEST_PROFILE)
    start = position = opening.end() if opening else len(text)
    spans: list[slice] = []
    while position < len(text) and text[position] != "]":
        if spans:
            if text[position] != ",":
                raise ReadError(Cause.DAMAGED)
            position += 1
        game = envelope.shallow_object().match(text, position)
        if not game or game.end() - position < _SHORTEST_GAME:
            raise ReadError(Cause.DAMAGED)
        if len(spans) == MAX_GAMES:
            raise ReadError(Cause.TOO_MANY_GAMES, limit=MAX_GAMES)
        spans.append(slice(position, game.end()))
        position = game.end()
        yield 0
    if start + len(text) - position > _LONGEST_PROFILE:
        raise ReadError(Cause.DAMAGED)
    rest = text[:start] + text[position:]
    return rest[: rest.rfind("}") + 1], spans  # without the words that a mail may have below it


def _entry(text: str, span: slice, file_length: int) -> Work[Entry]:
    game = PackedGame.parse(GAME.upgraded(envelope.parsed(text)))
    if not _could_be_true(game):
        raise ReadError(Cause.DAMAGED)
    if game.review and not _fits(game.review):
        game = game._replace(review=None)  # it can be made again
    checking = _with_room_to_count(game).replayed()
    while True:
        try:
            yield (span.start + next(checking) * len(text)) / file_length
        except StopIteration as stop:
            return Entry.of(stop.value)


def _with_room_to_count(game: PackedGame) -> PackedGame:
    """Play adds to these, and a save with a number beyond `envelope.LARGEST` would be damaged."""
    info = game.info
    return game._replace(
        info=replace(info, played=min(info.played, _HIGHEST_COUNT), undos=min(info.undos, _HIGHEST_COUNT)),
        moves_by_visit={name: min(count, _HIGHEST_COUNT) for name, count in game.moves_by_visit.items()},
    )


def _fits(review: KeptReview) -> bool:
    """It shares the room of the game in play. A real one takes about a dozen characters a move."""
    return len(envelope.encode([review.text, review.habit])) <= min(2000 + 40 * review.moves, _LONGEST_REVIEW)


def _could_be_true(game: PackedGame) -> bool:
    info, (board, score) = game.info, game.start
    peak, top = info.peak, info.top
    if info.mode.sets_records:  # its next move would make a record of its start
        peak, top = max(peak, score), max(top, board.top)
    in_reach = peak <= _highest_score(board.size) and top <= _highest_tile(board.size)
    return (
        in_reach
        and info.mode.is_possible
        and all(len(name) <= _LONGEST_VISIT_NAME for name in game.moves_by_visit)
        and info.clean_peak <= info.peak
    )


def _profile_fields(profile: Profile) -> Fields:
    navigation = profile.navigation
    return {
        "bests": {str(ruleset): score for ruleset, score in profile.bests.items()},
        "resets": {str(ruleset): date for ruleset, date in profile.resets.items()},
        "settings": profile.settings,
        "progress": {
            topic: PROGRESS.versioned(entries_fields(marks)) for topic, marks in profile.progress.items()
        },
        "table": NAVIGATION.versioned(navigation.fields()) if navigation else None,
    }


def _parse_profile(fields: Fields) -> Profile:
    bests = {}
    for name, score in field(fields, "bests", dict).items():
        ruleset = game_json.parse_ruleset(name)
        bests[ruleset] = checked(score, int)
        if score > _highest_score(ruleset.size):
            raise ReadError(Cause.DAMAGED)
    progress = {}
    for topic, marks in field(fields, "progress", dict, {}).items():
        if not TOPIC.fullmatch(topic):
            raise ReadError(Cause.DAMAGED)
        progress[topic] = parse_entries(PROGRESS.upgraded(checked(marks, dict)))
    navigation = None
    if fields.get("table") is not None:
        navigation = Navigation.parse(NAVIGATION.upgraded(field(fields, "table", dict)))
    dates = field(fields, "resets", dict, {})
    resets = {game_json.parse_ruleset(name): checked(date, int) for name, date in dates.items()}
    return Profile(bests, parse_choices(fields), progress, navigation, resets)


def _highest_tile(size: Size) -> int:
    return 1 << (size.area + 1)


def _highest_score(size: Size) -> int:
    """The tiles add up to less than twice the highest, and no point of them has merged more often than it."""
    return 2 * _highest_tile(size) * size.area
