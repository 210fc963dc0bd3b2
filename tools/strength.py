"""How well the shipped coach plays the real game, beside random and greedy play.

Run `python -m tools.strength`. Training draws its tiles from another generator, so every seed is new to it.
"""

from __future__ import annotations

import argparse
import math
import statistics
import time
from collections import Counter
from collections.abc import Sequence

from game.bots.results import share_interval
from game.coach.search import DEPTHS
from game.rules.board import STANDARD, Size
from tools.scripted import Player, advised, at_random, greedily, hinted, played

Z_95 = 1.96
PLAYERS: dict[str, Player] = {
    "random": at_random,
    "greedy": greedily,
    "hints": hinted,
    **{f"depth{depth}": advised(depth) for depth in DEPTHS},
}


def share_with_interval(hits: int, trials: int) -> str:
    low, high = share_interval(hits, trials)
    return f"{hits / trials:.1%} ({100 * low:.1f}–{100 * high:.1f})"


def mean_with_margin(figures: Sequence[float]) -> str:
    mean, margin = statistics.mean(figures), Z_95 * statistics.stdev(figures) / math.sqrt(len(figures))
    digits = 0 if mean >= 10 else 1
    return f"{mean:,.{digits}f} ± {margin:,.{digits}f}"


def measured(name: str, seeds: Sequence[int], size: Size) -> str:
    """One row of the table."""
    started = time.process_time()
    scores, tops = [], Counter[int]()
    for seed in seeds:
        game = played(PLAYERS[name], seed, size)
        scores.append(game.score)
        tops[game.board.top] += 1
    cells = [name, f"{len(seeds):,}", mean_with_margin(scores)]
    for tile in _milestones(size):
        hits = sum(count for top, count in tops.items() if top >= tile)
        cells.append(share_with_interval(hits, len(seeds)))
    return row([*cells, f"{time.process_time() - started:.0f} s"])


def _milestones(size: Size) -> tuple[int, ...]:
    return (2048, 8192, 16384) if size.area >= STANDARD.area else (size.goal >> 2, size.goal >> 1, size.goal)


def row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _match(text: str) -> tuple[str, int]:
    name, _, games = text.partition(":")
    if name not in PLAYERS or not games.isdecimal() or int(games) < 2:
        raise argparse.ArgumentTypeError(f"give one of {', '.join(PLAYERS)}, a colon, and 2 or more games")
    return name, int(games)


def _size(text: str) -> Size:
    try:
        rows, columns = map(int, text.split("x"))
        return Size.checked(rows, columns)
    except ValueError:
        raise argparse.ArgumentTypeError("give rows x columns, from 2x2 to 8x8") from None


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.strength", description=__doc__)
    default = [("random", 1000), ("greedy", 1000), ("depth1", 1000), ("depth2", 100)]
    parser.add_argument("matches", nargs="*", type=_match, default=default, metavar="PLAYER:GAMES")
    parser.add_argument("--size", type=_size, default=STANDARD, metavar="ROWSxCOLUMNS")
    parser.add_argument("--first-seed", type=int, default=1)
    chosen = parser.parse_args(arguments)
    reaches = [f"Reaches {tile}" for tile in _milestones(chosen.size)]
    headings = ["Player", "Games", "Mean score", *reaches, "Processor time"]
    print(row(headings), row(["---"] * len(headings)), sep="\n", flush=True)
    for name, games in chosen.matches:
        print(measured(name, range(chosen.first_seed, chosen.first_seed + games), chosen.size), flush=True)


if __name__ == "__main__":
    main()
