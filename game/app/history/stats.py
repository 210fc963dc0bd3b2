"""Statistics by size. They count only what was done by hand."""

from typing import NamedTuple

from game.formats.summary import Summary
from game.rules.board import Size
from game.rules.record import family

TOP_TILES_SHOWN = 6


class Stats(NamedTuple):
    """The figures of one size. `games`, `unfinished` and `uncounted` add up to its rows in History."""

    games: list[Summary]  # the results: those that were won, or played to the end. Oldest first.
    wins: int
    best_without_undo: int  # or hint
    reached: dict[int, int]  # for the largest tiles, how many results reached at least that tile
    unfinished: int
    uncounted: int  # practice, replays, another ruleset's games, and a game's lesser branches


def for_size(
    summaries: list[Summary], size: Size, strict: bool = False, *, replays: bool = False, reset_at: int = 0
) -> Stats:
    """The statistics of the player's games or, with `replays`, of the replays marked as their own.

    What was reached before `reset_at` sets no best.
    """
    rows = [game for game in summaries if game.size == size and not game.info.deleted]
    if replays:
        counted = [game for game in rows if game.info.mine and not game.mode.playable]
    else:
        counted = [game for game in rows if game.mode.sets_records and game.ruleset == (size, strict)]
    distinct = _best_branches(counted)
    games = sorted(filter(_is_result, distinct), key=lambda game: game.info.updated)
    top = max((game.earned_top for game in games), default=0)
    tiles = [top >> step for step in range(TOP_TILES_SHOWN) if top >> step >= 2]
    since_reset = [game for game in counted if game.info.started >= reset_at or _rose_since(game, reset_at)]
    return Stats(
        games,
        wins=sum(game.earned_top >= size.goal for game in games),
        best_without_undo=max((game.info.clean_peak for game in since_reset), default=0),
        reached={tile: sum(game.earned_top >= tile for game in games) for tile in tiles},
        unfinished=len(distinct) - len(games),
        uncounted=len(rows) - len(distinct),
    )


def telling(figures: Stats) -> dict[int, int]:
    """`reached`, down to the first tile that every game made. Those below it would say nothing new."""
    always = [tile for tile, count in figures.reached.items() if count == len(figures.games)]
    return {tile: count for tile, count in figures.reached.items() if tile >= max(always, default=0)}


def as_counted(summaries: list[Summary]) -> list[Summary]:
    """The games as History lists them: a result that was undone later is shown as it stood."""
    counted = [game for game in summaries if game.mode.sets_records and not game.info.deleted]
    undone = {
        game.info.id: game._replace(score=game.earned, top=game.earned_top, moves=game.length)
        for game in _best_branches(counted)
        if game.earned > game.score and _is_result(game)
    }
    return [undone.get(game.info.id, game) for game in summaries]


def _best_branches(games: list[Summary]) -> list[Summary]:
    """One game of each family: where a game went two ways, the better."""
    ordered = sorted(games, key=lambda game: (_is_result(game), game.earned, game.score))
    return list({family(game.info.id): game for game in ordered}.values())


def _rose_since(game: Summary, date: int) -> bool:
    return game.info.updated >= date and not (game.info.undos or game.info.hinted)


def _is_result(game: Summary) -> bool:
    ended_by_hand = game.info.ended or (game.over and not game.info.autoplayed)
    return ended_by_hand or game.earned_top >= game.size.goal
