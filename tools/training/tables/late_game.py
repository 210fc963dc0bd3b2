"""Learns how long a fallible player lasts from a 4x4 board past 2048, from the pupils' own games."""

from __future__ import annotations

import numpy as np

from game.core.sliding import WINNING_POWER
from tools.training.bitboard import compiled, lean, slid, top_power, with_new_tile
from tools.training.tables.model import Boards, Table, nudge, value
from tools.training.tables.pupils import (
    LATE_STYLES,
    Pupil,
    careless_move,
    drawn,
    own_move,
    turned_to_suit,
    with_tile_placed,
)
from tools.training.tables.teaching import Course
from tools.training.tables.tidy_pupil import tidy_move

LONGEST_LESSON = 700
"""A game is broken off after this many moves, so that every stage gets its share."""
_HORIZON = 400
"""A value is the share of about this many moves that the player lasts: each counts a little less."""
_MUDDLED_STARTS = 0.25
_HINTS_FOR_EACH_TILE = 0.15
"""Whoever holds more large tiles plays better, so each adds this to the share of moves taken from hints."""
_ONES = 0x1111111111111111


@lean
def _cells_with(board: int, power: int) -> int:
    """The lowest bit of each cell that holds this exponent."""
    other = board ^ power * _ONES
    other |= other >> 1
    return ~(other | other >> 2) & _ONES


@lean
def as_read(board: int) -> int:
    """The board as the table reads it. This is `game.coach.late_table.as_read`, compiled."""
    for power in range(WINNING_POWER, 16):
        cells = _cells_with(board, power)
        if cells & cells - 1:
            board -= cells * (power - WINNING_POWER + 1)
    return board


@lean
def _tiles_from(board: int, power: int) -> int:
    """How many tiles have at least this exponent."""
    count = 0
    for shift in range(0, 64, 4):
        count += board >> shift & 15 >= power
    return count


@lean
def _hinted_move(table: Table, board: int) -> int:
    best, most = board, -np.inf
    for direction in range(4):
        after = slid(board, direction)[0]
        if after != board:
            worth = value(table, as_read(after))
            if worth > most:
                best, most = after, worth
    return best


@compiled
def _start(pupil: Pupil, trail: Boards, chance: np.random.Generator) -> int:
    """Some large tiles where the pupil wants them; or now and then, what careless play makes of that."""
    top = WINNING_POWER + int(chance.random() ** 1.3 * 4)
    after = with_tile_placed(pupil, 0, top)
    for power in range(top - 1, WINNING_POWER - 3, -1):
        if chance.random() < 0.55:
            after = with_tile_placed(pupil, after, power)
    if chance.random() > _MUDDLED_STARTS:
        return after
    carelessness, moves = 0.02 + chance.random() ** 4, 0
    while moves < LONGEST_LESSON // 3:
        trail[moves] = after
        moves += 1
        board = turned_to_suit(pupil, with_new_tile(after, chance))
        after = careless_move(pupil, board, carelessness, chance)
        if after == board:
            break
    return int(trail[int(chance.random() * moves)])


@compiled
def play(table: Table, course: Course, trail: Boards, chance: np.random.Generator) -> int:
    """One pupil's game. Fills `trail` with the board after each slide. Fewer than fill it are a loss."""
    pupil = drawn(LATE_STYLES, course.most_slips, chance)
    hints = course.most_hints * chance.random()
    tidy = course.tidy_share > 0 and chance.random() < course.tidy_share
    after = _start(pupil, trail, chance)
    for moves in range(len(trail)):
        trail[moves] = after
        board = turned_to_suit(pupil, with_new_tile(after, chance))
        large, empty = _tiles_from(board, WINNING_POWER), 16 - _tiles_from(board, 1)
        wary = course.wary[1] if top_power(board) > WINNING_POWER else course.wary[0]
        share = _HINTS_FOR_EACH_TILE * (large - 1) if tidy else hints + _HINTS_FOR_EACH_TILE * large
        if chance.random() < share or empty < wary:
            after = _hinted_move(table, board)
        else:
            after = tidy_move(board) if tidy else own_move(pupil, board, chance)
        if after == board:
            return moves + 1
    return len(trail)


@compiled
def teach(table: Table, course: Course, moves: int, rate: float, chance: np.random.Generator) -> float:
    """Learn from about this many moves, by TD(0.5). Gives the mean length of a game."""
    trail = np.empty(LONGEST_LESSON, np.int64)
    games = played = 0
    while played < moves:
        length = play(table, course, trail, chance)
        target = value(table, as_read(trail[-1])) if length == len(trail) else 0.0
        for move in range(length - 1, -1, -1):
            ahead = (target + nudge(table, as_read(trail[move]), target, rate)) / 2
            target = ahead + (1 - ahead) / _HORIZON
        games, played = games + 1, played + length
    return played / games
