"""What History shows: its filters, and each game's row."""

from enum import StrEnum
from typing import NamedTuple

from game.formats.summary import Summary
from game.text.language import Language, undirected

ALL, DELETED = "all", "deleted"
"""Every other filter is a size."""


class Verb(StrEnum):
    VIEW = "view"
    RESUME = "resume"
    EXPORT = "export"
    DELETE = "delete"
    RESTORE = "restore"


class Row(NamedTuple):
    lines: tuple[str, str, str]
    verbs: set[Verb]


def filters(say: Language, games: list[Summary]) -> dict[str, str]:
    sizes = sorted({game.size for game in games if not game.info.deleted})
    found = {ALL: say("history.all")} | {str(size): say.size(size) for size in sizes}
    if any(game.info.deleted for game in games):
        found[DELETED] = say("history.bin")
    return found


def matching(games: list[Summary], wanted: str) -> list[Summary]:
    games = [game for game in games if bool(game.info.deleted) == (wanted == DELETED)]
    return games if wanted in (ALL, DELETED) else [game for game in games if str(game.size) == wanted]


def row(say: Language, game: Summary, *, on_screen: bool) -> Row:
    info = game.info
    marks = {
        "history.playing": on_screen and not game.over,
        "history.hinted": info.hinted,
        "history.autoplayed": info.autoplayed,
    }
    when = [
        *([undirected(info.name)] if info.name else []),
        say.size(game.size),
        say.date(info.updated),  # what the list is sorted by
        *map(say, game.mode.marks),
        *(say(key) for key, holds in marks.items() if holds),
    ]
    effort = [
        say("history.moves", count=game.moves),
        say.duration(info.played),
        say("history.undos", count=info.undos),
    ]
    lines = (say("history.points", count=game.score), " · ".join(when), " · ".join(effort))
    if info.deleted:
        return Row(lines, {Verb.VIEW, Verb.RESTORE})
    return Row(lines, {Verb.VIEW, Verb.EXPORT, Verb.DELETE} | (set() if game.over else {Verb.RESUME}))
