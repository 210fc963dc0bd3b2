"""Whether the coach helps: the tables in docs/coach.md. Run `python -m tools.usefulness [PART…]`.

The players are the scripts in `scripted.py`, which training never saw, and so are the seeds.
"""

from __future__ import annotations

import argparse
import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from game import Board, Game
from game.coach import hint, judge, review_game
from game.coach.formation import uncorners
from game.coach.plans import SMALL
from game.coach.search import options, risk
from game.rules.board import STANDARD
from tools.scripted import (
    CORNER_PLAYERS,
    Player,
    at_random,
    helped_when_crowded,
    hinted,
    mashing,
    mixed,
    played,
    played_from,
)
from tools.strength import Z_95, mean_with_margin, row, share_with_interval

_CHANCE_BINS = ((0, 0.1), (0.1, 0.2), (0.2, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 1.01))
_TRIES = 4

Part = Callable[[int], Iterator[Sequence[str]]]
"""Gives a table's headings and then its rows, from so many games for each player."""


def games_of(player: Player, count: int) -> list[Game]:
    """Each is played until it is won or lost."""
    return [played(player, seed, stop_at_goal=True) for seed in range(1, count + 1)]


@cache
def unaided(name: str, count: int) -> list[Game]:
    return games_of(CORNER_PLAYERS[name], count)


def corner_given_up(boards: Sequence[Board]) -> tuple[int, int, int]:
    """Of boards where one move keeps the corner and another does not: how many there are, how many hints
    give it up, and how many of those run less risk of losing at once than some move that keeps it."""
    choices = given_up = for_safety = 0
    for board in boards:
        afters = {way: after for way, after, _ in options(board.size, board.cells)}
        keeping = [way for way, after in afters.items() if not uncorners(board.size, board.cells, after)]
        if keeping and len(keeping) < len(afters):
            told = hint(board)
            choices += 1
            if told.best not in keeping:
                given_up += 1
                for_safety += any(risk(board.size, afters[way]) > told.risk for way in keeping)
    return choices, given_up, for_safety


def stated_chances(game: Game, stride: int) -> list[float]:
    """The chance given to every so many of the moves played."""
    steps = list(game.history.steps())[game.seed % stride :: stride]
    return [judge(board, direction).chance or 0.0 for board, direction, _ in steps]


def stated_against_won(games: Sequence[list[tuple[float, bool]]]) -> str:
    """Each game's chances, and whether they came true. They share its fate, so the margin counts games."""
    stated = [each for game in games for each in game]
    if not stated:
        return "none"
    mean, share = (statistics.fmean(column) for column in zip(*stated, strict=True))
    margin = Z_95 * math.hypot(*(sum(won - share for _, won in game) for game in games)) / len(stated)
    return f"{100 * mean:.0f} → {100 * share:.0f} ± {100 * margin:.0f}"


def doubles_from(game: Game, moves: int, player: Player, seed: int) -> bool:
    """Whether the player doubles the game's largest tile, going on from there with a hint and new tiles."""
    board, goal = game.history.position(moves).board, 2 * game.board.top
    first = played_from(board, lambda seen, chance: hinted(seen, chance) if seen is board else None, seed)
    return played_from(first.board, player, seed + 1, stop_at=goal).board.top >= goal


def wins(count: int) -> Iterator[Sequence[str]]:
    yield "Player", "No hints", "A hint on 1 move in 4", "Hints at two empty cells or fewer"
    for name, player in CORNER_PLAYERS.items():
        helped = (
            games_of(mixed(player, hinted, 0.25), count),
            games_of(helped_when_crowded(player), count // 2),
        )
        tallies = [[game.won for game in games] for games in (unaided(name, count), *helped)]
        yield name, *(share_with_interval(sum(won), len(won)) for won in tallies)


def corner(count: int) -> Iterator[Sequence[str]]:
    yield "Player", "Boards", "Hints that give up the corner", "Of those, to avoid losing at once"
    for name in CORNER_PLAYERS:
        boards = [step[0] for game in unaided(name, count) for step in list(game.history.steps())[::-20]]
        choices, given_up, for_safety = corner_given_up(boards)
        yield name, f"{choices:,}", share_with_interval(given_up, choices), f"{for_safety} of {given_up}"


def chances(count: int) -> Iterator[Sequence[str]]:
    yield "Player", *(f"{low:.0%} up" for low, _ in _CHANCE_BINS)
    for name in CORNER_PLAYERS:
        games = [(stated_chances(game, 15), game.won) for game in unaided(name, count)]
        bins = [
            [[(chance, won) for chance in stated if low <= chance < high] for stated, won in games]
            for low, high in _CHANCE_BINS
        ]
        yield name, *map(stated_against_won, bins)


def accuracy(count: int) -> Iterator[Sequence[str]]:
    yield "Player", "Accuracy, %", "Mistakes and blunders in 100 moves", "Luck, %"
    stacker = CORNER_PLAYERS["stacker"]
    players = {
        "random": at_random,
        "mashing left and down": mashing,
        "stacker, 1 move in 5 at random": mixed(stacker, at_random, 0.2),
        **CORNER_PLAYERS,
        "stacker, 1 move in 2 hinted": mixed(stacker, hinted, 0.5),
    }
    for name, player in players.items():
        reports = [review_game(game) for game in games_of(player, max(count // 10, 2))]
        serious = [100 * sum(move.grade.serious for move in each.moves) / each.total for each in reports]
        figures = (
            [100 * (each.accuracy or 0) for each in reports],
            serious,
            [100 * (each.luck or 0) for each in reports],
        )
        yield name, *map(mean_with_margin, figures)


def second_chance(count: int) -> Iterator[Sequence[str]]:
    yield (
        "Player",
        "Lost games",
        "Median moves back",
        "Doubles the top tile, %",
        "After one undo",
        "After ten",
    )
    for name, player in CORNER_PLAYERS.items():
        lost = [game for game in unaided(name, count) if not game.won]
        backs = [game.moves - (review_game(game).second_chance or 0) for game in lost]
        figures = [
            [
                100 * statistics.mean(doubles_from(game, game.moves - back, player, seed) for seed in seeds)
                for game, back in zip(lost, steps, strict=True)
                for seeds in [range(_TRIES * game.seed, _TRIES * (game.seed + 1))]
            ]
            for steps in (backs, [1] * len(lost), [10] * len(lost))
        ]
        yield name, str(len(lost)), f"{statistics.median(backs):.0f}", *map(mean_with_margin, figures)


def small(count: int) -> Iterator[Sequence[str]]:
    yield "Board", "Games", "Mean score by hints", "Reaches the goal", "Chance stated at the start"
    for size in SMALL:
        seeds = range(1, max(count * STANDARD.area**2 // size.area**3 * 2, 2) + 1)
        games = [played(hinted, seed, size) for seed in seeds]
        won = share_with_interval(sum(game.won for game in games), len(games))
        stated = [max(told.values()) for game in games if (told := hint(game.history.start.board).chances)]
        yield (
            str(size),
            f"{len(games):,}",
            mean_with_margin([game.score for game in games]),
            won,
            f"{statistics.mean(stated):.0%}" if stated else "none",
        )


def print_parts(name: str, description: str | None, *known: Part, arguments: Sequence[str] | None) -> None:
    """The command line of a benchmark that is made of parts."""
    parts = {part.__name__: part for part in known}
    parser = argparse.ArgumentParser(prog=f"python -m tools.{name}", description=description)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default, all"
    )
    parser.add_argument("--games", type=int, default=200, help="for each player; the rest scale with it")
    chosen = parser.parse_args(arguments)
    if chosen.games < 2 or not parts.keys() >= set(chosen.parts):
        parser.error(f"give 2 or more games, and parts from {', '.join(parts)}")
    for part in chosen.parts or parts:
        rows = parts[part](chosen.games)
        headings = next(rows)
        print("", row(headings), row(["---"] * len(headings)), sep="\n", flush=True)
        for cells in rows:
            print(row(cells), flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    print_parts(
        "usefulness", __doc__, wins, corner, chances, accuracy, second_chance, small, arguments=arguments
    )


if __name__ == "__main__":
    main()
