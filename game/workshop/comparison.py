"""Sets a bot's results beside other bots', on the seeds that it has played so far."""

import json
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from game.bots.results import could_be_luck, margin, notable_tiles

SEEDS = range(1, 101)
"""The arena's."""

_MOST_TILES = 3


class Scores(NamedTuple):
    """A bot's score and largest tile for each seed, from the first."""

    name: str
    scores: list[int]
    tops: list[int]

    def as_text(self) -> str:
        return json.dumps({"version": 1} | self._asdict())

    @classmethod
    def from_text(cls, text: str | None) -> "Scores | None":
        try:
            fields = json.loads(text or "")
        except ValueError:
            return None
        match fields:
            case {"name": str(name), "scores": list(scores), "tops": list(tops)} if len(scores) == len(tops):
                if scores and all(type(each) is int and 0 <= each < 2**53 for each in scores + tops):
                    return cls(name, scores, tops)
        return None


class Row(NamedTuple):
    name: str
    games: int
    mean: float
    margin: float
    shares: list[float]
    """Of the games that reached each of the tiles."""
    verdict: str
    """How the measured bot compares with this one: own, same, luck, ahead or behind."""


def compared(own: Scores, others: Iterable[Scores]) -> tuple[list[int], list[Row]]:
    """The tiles that tell most about the measured bot, and a row for each bot, the best first."""
    tiles, games = notable_tiles(own.tops)[:_MOST_TILES], len(own.scores)
    rows = []
    for bot in (own, *others):
        scores, tops = bot.scores[:games], bot.tops[:games]
        shares = [fmean(top >= tile for top in tops) for tile in tiles]
        spread = margin(scores) if len(scores) > 1 else 0
        verdict = "own" if bot is own else _verdict(own.scores[: len(scores)], scores)
        rows.append(Row(bot.name, len(scores), fmean(scores), spread, shares, verdict))
    return tiles, sorted(rows, key=lambda row: -row.mean)


def _verdict(own: list[int], other: list[int]) -> str:
    if own == other:
        return "same"
    if could_be_luck(own, other):
        return "luck"
    return "ahead" if sum(own) > sum(other) else "behind"
