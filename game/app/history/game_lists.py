"""What History shows: its filters and orders, what it folds away, and each game's row."""

from enum import StrEnum
from typing import NamedTuple

from game.app import rivalries
from game.app.play.session import Session
from game.app.rivalries import Match
from game.formats.summary import Summary
from game.text.language import Language, dotted, fine_stopwatch, undirected

ALL, DELETED = "all", "deleted"
"""Every other filter is a size."""
_FEWEST_FOLDED = 3
_REAL_START = 16
"""A game has really begun after this many moves or, on a small board, one for each cell."""


class Order(StrEnum):
    DATE = "date"
    SCORE = "score"


class Verb(StrEnum):
    VIEW = "view"
    RESUME = "resume"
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


def matching(games: list[Summary], wanted: str, order: Order = Order.DATE) -> list[Summary]:
    """The games that pass a filter. They come in newest first."""
    games = [game for game in games if bool(game.info.deleted) == (wanted == DELETED)]
    games = games if wanted in (ALL, DELETED) else [game for game in games if str(game.size) == wanted]
    return sorted(games, key=lambda game: game.score, reverse=True) if order is Order.SCORE else games


def without_rivals_games(games: list[Summary], matches: list[Match]) -> list[Summary]:
    """A game that came with a challenge is watched from its result, and needs no row."""
    by_score: dict[int, list[Match]] = {}
    for match in matches:
        by_score.setdefault(match.rival.score, []).append(match)
    return [
        game
        for game in games
        if game.info.deleted
        or not any(rivalries.is_rivals_game(game, match) for match in by_score.get(game.score, ()))
    ]


def false_starts(session: Session, games: list[Summary], matches: list[Match]) -> set[str]:
    """The ids of the games to fold away: those given up before they had really begun.

    One or two are in nobody's way, and stay.
    """
    waiting = {session.record.id, *session.saves.navigation.slots.values()}
    waiting |= {match.game.info.id for match in matches}
    found = {
        game.info.id
        for game in games
        if game.length < min(game.size.area, _REAL_START)
        if game.mode.ordinary and not (game.over or game.info.deleted)
    } - waiting
    return found if len(found) >= _FEWEST_FOLDED else set()


def row(say: Language, game: Summary, *, on_screen: bool) -> Row:
    info = game.info
    marks = {
        "history.playing": on_screen and not game.over,
        "history.hinted": info.hinted,
        "history.autoplayed": info.autoplayed,
    }
    effort = [
        say.size(game.size),
        say("history.moves", count=game.moves),
        fine_stopwatch(info.played) if info.played else "",
    ]
    when = [
        undirected(info.name),
        say.date(info.updated).replace(" ", "\N{NO-BREAK SPACE}"),
        *map(say, game.mode.marks),
        say("history.undos", count=info.undos) if info.undos else "",
        *(say(key) for key, holds in marks.items() if holds),
    ]
    points = say("history.points", count=game.score)
    lines = (points, dotted(*effort), dotted(*when))
    if info.deleted:
        return Row(lines, {Verb.VIEW, Verb.RESTORE})
    return Row(lines, {Verb.VIEW, Verb.DELETE} | (set() if game.over else {Verb.RESUME}))
