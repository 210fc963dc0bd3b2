"""What the arena measured, as a table or as JSON."""

from collections.abc import Sequence
from statistics import fmean

from game.bots.results import Results, margin, notable_tiles, share_interval
from game.rules.game import Game


class TimedResults(Results):
    def __init__(self) -> None:
        super().__init__()
        self.move_milliseconds: list[float] = []

    def add_timed(self, game: Game, seconds: float) -> None:
        self.add(game)
        self.move_milliseconds.append(1000 * seconds / game.moves)


def table(results: dict[str, TimedResults], seeds: range) -> str:
    """The best bot first."""
    rows = [["Bot", "Mean score", "ms a move", "Games that reached a tile"]]
    for name in sorted(results, key=lambda name: fmean(results[name].scores), reverse=True):
        own = results[name]
        rows.append([name, _mean(own.scores, 0), _mean(own.move_milliseconds, 3), _reached(own.tops)])
    names, scores, times = (max(len(row[column]) for row in rows) for column in range(3))
    lines = [f"{row[0]:<{names}}  {row[1]:>{scores}}  {row[2]:>{times}}  {row[3]}" for row in rows]
    return "\n".join([f"Seeds {seeds[0]:,} to {seeds[-1]:,}, with 95% intervals", "", *lines])


def fields(results: TimedResults) -> dict[str, object]:
    """For `--json`. docs/api.md names these, so they are public."""
    return {
        "mean": fmean(results.scores),
        "margin": margin(results.scores) if len(results) > 1 else None,
        "move_ms": fmean(results.move_milliseconds),
        "scores": results.scores,
        "tops": results.tops,
    }


def _mean(values: Sequence[float], decimals: int) -> str:
    mean = f"{fmean(values):,.{decimals}f}"
    return f"{mean} +/- {margin(values):,.{decimals}f}" if len(values) > 1 else mean


def _reached(tops: list[int]) -> str:
    parts = []
    for tile in notable_tiles(tops):
        hits = sum(top >= tile for top in tops)
        low, high = share_interval(hits, len(tops))
        parts.append(f"{tile}: {hits / len(tops):.0%} ({100 * low:.0f}-{100 * high:.0f})")
    return "  ".join(parts)
