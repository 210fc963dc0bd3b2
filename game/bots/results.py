"""A bot's games, and what can be said of them at 95% confidence."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, median_high, stdev

from game.rules.game import Game

_Z = NormalDist().inv_cdf(0.975)


class Results:
    """The score and the largest tile of each game, in the order of the seeds. Two games are kept whole."""

    best: Game
    worst: Game

    def __init__(self) -> None:
        self.scores: list[int] = []
        self.tops: list[int] = []

    def __len__(self) -> int:
        return len(self.scores)

    def add(self, game: Game) -> None:
        if not self.scores or game.score > self.best.score:
            self.best = game
        if not self.scores or game.score < self.worst.score:
            self.worst = game
        self.scores.append(game.score)
        self.tops.append(game.board.top)


def margin(values: Sequence[float]) -> float:
    """Half the interval around the mean. Few values widen it, by a close approximation of Student's t."""
    freedom = len(values) - 1
    t = _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3 + 2.9956 / freedom**4
    return t * stdev(values) / sqrt(len(values))


def share_interval(hits: int, games: int) -> tuple[float, float]:
    """Wilson's interval, which also holds near 0 and 100%."""
    centre = hits + _Z**2 / 2
    spread = _Z * sqrt(hits * (games - hits) / games + _Z**2 / 4)
    return max(centre - spread, 0) / (games + _Z**2), min((centre + spread) / (games + _Z**2), 1)


def could_be_luck(scores: Sequence[int], others: Sequence[int]) -> bool:
    """Whether two bots' means are too close to tell apart, over the seeds that both played."""
    gaps = [own - other for own, other in zip(scores, others, strict=False)]
    return len(gaps) < 2 or abs(fmean(gaps)) <= margin(gaps)


def notable_tiles(tops: Sequence[int]) -> list[int]:
    """From the tile that half of the games reached, up to the largest."""
    usual = median_high(tops)
    return sorted({top for top in tops if top >= usual})
