"""Scripted players for measuring the coach. They share no code, and no way of scoring, with its pupils."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from operator import itemgetter, mul

from game import Board, Direction, Game
from game.coach import advise, hint
from game.coach.search import options
from game.rules.board import DIRECTIONS, STANDARD, Cells, Size, slide_line
from game.rules.timeline import Position, Timeline

Player = Callable[[Board, random.Random], Direction | None]
_TRANSPOSED = itemgetter(*(4 * column + row for row in range(4) for column in range(4)))
_HOME = 12
"""The corner players build at the bottom left."""


def at_random(board: Board, chance: random.Random) -> Direction | None:
    legal = [direction for direction, _, _ in options(board.size, board.cells)]
    return chance.choice(legal) if legal else None


def greedily(board: Board, chance: random.Random) -> Direction | None:
    """The move that scores most right now, with ties settled by chance."""
    points = {direction: gained for direction, _, gained in options(board.size, board.cells)}
    return max(points, key=lambda direction: (points[direction], chance.random()), default=None)


def mashing(board: Board, chance: random.Random) -> Direction | None:
    """Left and down at random; right when both are blocked, and up when that is too."""
    legal = [direction for direction, _, _ in options(board.size, board.cells)]
    keys = [*chance.sample([Direction.LEFT, Direction.DOWN], 2), Direction.RIGHT, Direction.UP]
    return next((key for key in keys if key in legal), None)


def hinted(board: Board, _chance: random.Random) -> Direction | None:
    return hint(board).best


def advised(depth: int) -> Player:
    return lambda board, _chance: advise(board, depth).best


def _corner_player(liking: Callable[[Cells], float]) -> Player:
    """Plans two slides with no thought of new tiles. It goes up, or leaves its corner, only when it must."""

    def play(board: Board, _chance: random.Random) -> Direction | None:
        top = max(board.cells)
        ranked = {}
        for direction, after in _slides(board.cells):
            now = liking(after)
            ahead = [liking(cells) for way, cells in _slides(after) if way is not Direction.UP]
            keeps = board.cells[_HOME] < top or after[_HOME] >= top
            ranked[direction] = (keeps, direction is not Direction.UP, now + max([now, *ahead]))
        return max(ranked, key=ranked.__getitem__, default=None)

    return play


def _slides(cells: Cells) -> list[tuple[Direction, Cells]]:
    """The legal moves on 4x4, several times as fast as `options`."""
    rows = [_both_ways(cells[start : start + 4]) for start in range(0, 16, 4)]
    columns = [_both_ways(cells[start::4]) for start in range(4)]
    left, right = (sum(lines, ()) for lines in zip(*rows, strict=True))
    up, down = (_TRANSPOSED(sum(lines, ())) for lines in zip(*columns, strict=True))
    return [
        (way, after) for way, after in zip(DIRECTIONS, (up, down, left, right), strict=True) if after != cells
    ]


@cache
def _both_ways(line: Cells) -> tuple[Cells, Cells]:
    return slide_line(line)[0], slide_line(line[::-1])[0][::-1]


_STAIRS = (1, 1, 1, 1, 6, 5, 4, 3, 12, 15, 19, 24, 120, 80, 56, 40)


def _stacked(cells: Cells) -> float:
    """Likes large tiles on the high steps of a hand-made staircase."""
    return float(sum(map(mul, _STAIRS, [1 << power & ~1 for power in cells])))


def _tidy(cells: Cells) -> float:
    """Likes rows and columns that fall away from the corner, smoothly, and empty cells."""
    rows = [cells[start : start + 4] for start in range(0, 16, 4)]
    columns = [cells[_HOME + start :: -4] for start in range(4)]
    return sum(map(_tidy_line, rows + columns)) + 4 * cells[_HOME] ** 2


@cache
def _tidy_line(line: Cells) -> float:
    rises = sum(second**2 - first**2 for first, second in pairwise(line) if second > first)
    steps = sum(abs(first - second) for first, second in pairwise(line) if first and second)
    return 12 * line.count(0) - rises / 2 - 2 * steps - sum(power**2 for power in line) / 2


CORNER_PLAYERS = {"stacker": _corner_player(_stacked), "tidier": _corner_player(_tidy)}


def mixed(player: Player, other: Player, share: float) -> Player:
    """The other player takes this share of the moves."""
    return lambda board, chance: (other if chance.random() < share else player)(board, chance)


def helped_when_crowded(player: Player) -> Player:
    return lambda board, chance: (hinted if board.cells.count(0) <= 2 else player)(board, chance)


def played(player: Player, seed: int, size: Size = STANDARD, *, stop_at_goal: bool = False) -> Game:
    game, chance = Game(seed, *size), random.Random(seed)
    while not (stop_at_goal and game.won) and (direction := player(game.board, chance)):
        game.move(direction)
    return game


def played_from(board: Board, player: Player, seed: int, *, stop_at: int = 0) -> Game:
    """The game from this board until no move is left, or until it makes the tile to stop at."""
    game, chance = Game.resumed(Timeline(Position(board)), seed, 0), random.Random(seed)
    while not 0 < stop_at <= game.board.top and (direction := player(game.board, chance)):
        game.move(direction)
    return game
