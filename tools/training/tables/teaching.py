"""Learns what a fallible corner player gets from a 4x4 board, from the pupils' own games."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.coach.plans import PROGRESS, SPARE_MASS
from game.core.sliding import WINNING_POWER
from tools.training.bitboard import compiled, lean, mass, slid, top_power, with_new_tile
from tools.training.tables.model import LONGEST_GAME, Boards, Table, learn_game, value
from tools.training.tables.pupils import STYLES, Pupil, careless_move, drawn, own_move, turned_to_suit

_GOAL = 1 << WINNING_POWER
_MUDDLED_STARTS = 0.25
"""The share of games that take over from careless play, so that beginners' boards are valued too."""


class Course(NamedTuple):
    most_hints: float
    """Each pupil follows the table on a share of its moves up to this."""
    most_slips: float
    # The rest is only for games past 2048.
    tidy_share: float = 0.0
    """The share of pupils that keep no corner."""
    wary: tuple[int, int] = (0, 0)
    """With fewer empty cells than this, a pupil follows the table: before it has made 4096, and after."""


@compiled
def prize(after: int) -> float:
    """The value of making the goal. It holds all the progress still to be had, so that waiting never pays."""
    return 1 + PROGRESS * max(1 + SPARE_MASS - mass(after) / _GOAL, 0.0)


@lean
def hinted_move(table: Table, board: int) -> int:
    """The slide that the table likes best, or the same board where no move is left."""
    best, most = board, 0.0
    for direction in range(4):
        after, points = slid(board, direction)
        if after != board:
            if points >= _GOAL and top_power(after) >= WINNING_POWER:
                return after
            worth = value(table, after)
            if best == board or worth > most:
                best, most = after, worth
    return best


@compiled
def _muddled(pupil: Pupil, after: int, trail: Boards, chance: np.random.Generator) -> int:
    """A board from late in a game with random moves mixed in."""
    carelessness, moves = 0.03 + chance.random() ** 3, 0
    while top_power(after) < WINNING_POWER:
        trail[moves] = after
        moves += 1
        board = turned_to_suit(pupil, with_new_tile(after, chance))
        after = careless_move(pupil, board, carelessness, chance)
        if after == board:
            break
    return int(trail[moves - 1 - int(chance.random() ** 2 * min(moves, 100))])


@compiled
def play(table: Table, course: Course, trail: Boards, chance: np.random.Generator) -> int:
    """One pupil's game. Fills `trail` with the board after each slide, and gives their count."""
    pupil = drawn(STYLES, course.most_slips, chance)
    hints = course.most_hints * chance.random()
    after = 1 << 4 * int(chance.random() * 16)
    if chance.random() < _MUDDLED_STARTS:
        after = _muddled(pupil, after, trail, chance)
    moves = 0
    while True:
        trail[moves] = after
        moves += 1
        if top_power(after) >= WINNING_POWER:
            return moves
        board = turned_to_suit(pupil, with_new_tile(after, chance))
        after = hinted_move(table, board) if chance.random() < hints else own_move(pupil, board, chance)
        if after == board:
            return moves


@compiled
def teach(table: Table, course: Course, moves: int, rate: float, chance: np.random.Generator) -> float:
    """Learn from about this many moves. Gives the share of games that reached the goal."""
    trail, rewards = np.empty(LONGEST_GAME, np.int64), np.empty(LONGEST_GAME, np.float32)
    games = wins = 0
    while moves > 0:
        length = play(table, course, trail, chance)
        # A move adds 2.2 to the tiles' sum, on average.
        rewards[:length] = PROGRESS * 2.2 / _GOAL
        if top_power(trail[length - 1]) >= WINNING_POWER:
            learn_game(table, trail, rewards, length - 1, prize(trail[length - 1]), rate)
            wins += 1
        else:
            learn_game(table, trail, rewards, length, 0.0, rate)
        games, moves = games + 1, moves - length
    return wins / games
