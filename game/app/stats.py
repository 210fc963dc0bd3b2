"""Statistics by size, and the daily streak."""

from datetime import date, timedelta
from typing import NamedTuple

from game.formats.summary import Summary
from game.rules.board import Size
from game.rules.record import DAILY

TOP_TILES_SHOWN = 6


class Stats(NamedTuple):
    games: list[Summary]
    """Oldest first."""
    wins: int
    best_without_undo: int
    reached: dict[int, int]
    """For the largest tiles, how many games reached at least that tile."""


def for_size(summaries: list[Summary], size: Size) -> Stats:
    """Practice, imported, autoplayed and deleted games do not count."""
    games = [
        game for game in summaries if game.size == size and game.facts.sets_records and not game.facts.deleted
    ]
    games.sort(key=lambda game: game.facts.updated)
    top = max((game.facts.top for game in games), default=0)
    tiles = [top >> step for step in range(TOP_TILES_SHOWN) if top >> step >= 2]
    return Stats(
        games,
        wins=sum(game.facts.top >= size.goal for game in games),
        best_without_undo=max((game.facts.clean_peak for game in games), default=0),
        reached={tile: sum(game.facts.top >= tile for game in games) for tile in tiles},
    )


def streak(summaries: list[Summary], today: str) -> int:
    """Days in a row with a daily game played. Today's can still be played, so it breaks nothing."""
    days = {game.facts.day for game in summaries if game.facts.kind == DAILY and not game.facts.deleted}
    last = date.fromisoformat(today) - timedelta(today not in days)
    length = 0
    while (last - timedelta(length)).isoformat() in days:
        length += 1
    return length
