"""How well the coach serves players past 2048. Run `python -m tools.past_2048 [PART…]`.

The players are the scripts in `veterans.py`, which training never saw. They need numba.
"""

from __future__ import annotations

import random
import statistics
from collections.abc import Iterator, Sequence
from functools import cache

from game import Board, Game
from game.coach import judge, review_game
from game.coach.stretches import STRETCH, stretch_end
from tools.scripted import hinted, mixed, played_from
from tools.strength import share_with_interval
from tools.usefulness import print_parts, stated_against_won
from tools.veterans import NAMES, veteran

_TILES = (2048, 4096)
_STRIDE = 25
_RESAMPLES = 400

Forecast = tuple[float, bool]
"""A stated chance, and whether the player then got through the stretch."""


def just_made(tile: int) -> Board:
    return Board.from_rows([[tile, 16, 8, 2], [4, 2, 0, 0], [2, 0, 0, 0], [0, 0, 0, 0]])


@cache
def lost_games(name: str, tile: int, count: int) -> list[Game]:
    return [played_from(just_made(tile), veteran(name), seed) for seed in range(1, count + 1)]


def mass(board: Board) -> int:
    return sum(map(sum, board.rows))


def forecasts(game: Game, tile: int) -> list[Forecast]:
    """For every so many of the moves that were played while this tile was the largest."""
    last_alive = mass(game.history.position(game.moves - 1).board)
    return [
        (chance, last_alive >= stretch_end(mass(board)))
        for board, direction, _ in list(game.history.steps())[game.seed % _STRIDE :: _STRIDE]
        if board.top == tile and (chance := judge(board, direction).chance) is not None
    ]


def brier_skill(games: Sequence[list[Forecast]]) -> str:
    """The share of the base rate's squared error that the chances remove. The interval resamples games."""
    sums = [
        (len(game), sum(won for _, won in game), sum((c - won) ** 2 for c, won in game)) for game in games
    ]

    def skill(sample: Sequence[tuple[int, int, float]]) -> float:
        total, won, error = map(sum, zip(*sample, strict=True))
        return float(1 - error / (won * (1 - won / total)))

    chance = random.Random(0)
    cuts = statistics.quantiles((skill(chance.choices(sums, k=len(sums))) for _ in range(_RESAMPLES)), n=40)
    return f"{skill(sums):.0%} ({100 * cuts[0]:.0f}–{100 * cuts[-1]:.0f})"


def survival(count: int) -> Iterator[Sequence[str]]:
    yield "On the way to", "Player", "Brier skill", *(f"{20 * fifth}% up" for fifth in range(5))
    for tile in _TILES:
        players = {name: [forecasts(game, tile) for game in lost_games(name, tile, count)] for name in NAMES}
        players["both"] = [game for games in players.values() for game in games]
        for name, games in players.items():
            fifths = [[[each for each in game if int(5 * each[0]) == n] for game in games] for n in range(5)]
            yield str(2 * tile), name, brier_skill(games), *map(stated_against_won, fifths)


def moments(count: int) -> Iterator[Sequence[str]]:
    yield "Lost games", "First moment in the last stretch or the one before"
    games = [
        game for tile in _TILES for name in NAMES for game in lost_games(name, tile, max(count // 20, 1))
    ]
    near = sum(
        mass(game.board) // STRETCH - mass(game.history.position(number - 1).board) // STRETCH <= 1
        for game in games
        for number in review_game(game).deciding[:1]
    )
    yield str(len(games)), share_with_interval(near, len(games))


def hints(count: int) -> Iterator[Sequence[str]]:
    yield "Reaches", "No hints", "A hint on 1 move in 4"
    alone = [game for name in NAMES for game in lost_games(name, 4096, count)]
    helped = [
        played_from(just_made(4096), mixed(veteran(name), hinted, 0.25), seed, stop_at=8192)
        for name in NAMES
        for seed in range(1, count // 2 + 1)
    ]
    tallies = [[game.board.top >= 8192 for game in games] for games in (alone, helped)]
    yield "8192", *(share_with_interval(sum(won), len(won)) for won in tallies)


def main(arguments: Sequence[str] | None = None) -> None:
    print_parts("past_2048", __doc__, survival, moments, hints, arguments=arguments)


if __name__ == "__main__":
    main()
