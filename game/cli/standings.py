"""What the arena measured, with 95% intervals."""

from math import sqrt
from statistics import NormalDist, fmean, median_high, stdev

from game.rules.game import Game

_Z = NormalDist().inv_cdf(0.975)


class Results:
    """One bot's games. Only the best is kept whole."""

    best: Game

    def __init__(self) -> None:
        self.scores: list[int] = []
        self.tops: list[int] = []
        self.move_milliseconds: list[float] = []

    def __len__(self) -> int:
        return len(self.scores)

    def add(self, game: Game, seconds: float) -> None:
        if not self.scores or game.score > self.best.score:
            self.best = game
        self.scores.append(game.score)
        self.tops.append(game.board.top)
        self.move_milliseconds.append(1000 * seconds / game.moves)


def table(results: dict[str, Results]) -> str:
    """The best bot first."""
    rows = [["Bot", "Mean score", "ms a move", "Games that reached a tile"]]
    for name in sorted(results, key=lambda name: fmean(results[name].scores), reverse=True):
        own = results[name]
        rows.append([name, _mean(own.scores, 0), _mean(own.move_milliseconds, 3), _reached(own.tops)])
    names, scores, times = (max(len(row[column]) for row in rows) for column in range(3))
    lines = [f"{row[0]:<{names}}  {row[1]:>{scores}}  {row[2]:>{times}}  {row[3]}" for row in rows]
    games = len(next(iter(results.values()), ()))
    return "\n".join([f"Seeds 1 to {games:,}, with 95% intervals", "", *lines])


def margin(values: list[int] | list[float]) -> float:
    """Half the interval around the mean. Few values widen it, by a close approximation of Student's t."""
    freedom = len(values) - 1
    t = _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3 + 2.9956 / freedom**4
    return t * stdev(values) / sqrt(len(values))


def share_interval(hits: int, games: int) -> tuple[float, float]:
    """Wilson's interval, which also holds near 0 and 100%."""
    centre = hits + _Z**2 / 2
    spread = _Z * sqrt(hits * (games - hits) / games + _Z**2 / 4)
    return max(centre - spread, 0) / (games + _Z**2), (centre + spread) / (games + _Z**2)


def _mean(values: list[int] | list[float], decimals: int) -> str:
    mean = f"{fmean(values):,.{decimals}f}"
    return f"{mean} +/- {margin(values):,.{decimals}f}" if len(values) > 1 else mean


def _reached(tops: list[int]) -> str:
    """From the tile that half of the games reached, up to the largest."""
    parts = []
    for tile in sorted({top for top in tops if top >= median_high(tops)}):
        hits = sum(top >= tile for top in tops)
        low, high = share_interval(hits, len(tops))
        parts.append(f"{tile}: {hits / len(tops):.0%} ({100 * low:.0f}-{100 * high:.0f})")
    return "  ".join(parts)
