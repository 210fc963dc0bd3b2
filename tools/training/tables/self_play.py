"""Learns a board that is too large to solve, 3x4, from the table's own games."""

from __future__ import annotations

import numpy as np

from tools.training.bitboard import compiled, lean
from tools.training.tables.model import LONGEST_GAME, Boards, Floats, Table, learn_game, value
from tools.training.tables.small_board import Frame, dealt_within, slid_within

_RESCUES = 0.15
"""The share of games that take over from careless play, so that people's boards are valued too."""
_SECOND_TRIES = 3
"""A lost game is taken up again this often, from shortly before its end, where there is most to learn."""


@lean
def play_on(
    table: Table,
    frame: Frame,
    after: int,
    carelessness: float,
    trail: Boards,
    rewards: Floats,
    chance: np.random.Generator,
) -> int:
    """Play from a slide's board to the end. Fills in each slide's board and points; gives their count."""
    moves, points = 0, 0
    while moves < len(trail):
        trail[moves], rewards[moves] = after, points
        moves += 1
        board = after = dealt_within(frame, after, chance)
        careless, most = carelessness > 0 and chance.random() < carelessness, -np.inf
        for direction in range(4):
            option, gained = slid_within(frame, board, direction)
            if option != board:
                worth = chance.random() if careless else gained + value(table, option)
                if worth > most:
                    after, points, most = option, gained, worth
        if after == board:
            break
    return moves


@compiled
def self_play(table: Table, frame: Frame, moves: int, rate: float, chance: np.random.Generator) -> float:
    """Learn from about this many moves. Gives the mean score of the whole games."""
    trail, rewards = np.empty(LONGEST_GAME, np.int64), np.empty(LONGEST_GAME, np.float32)
    games, scores = 0, 0.0
    while moves > 0:
        start, rescue = dealt_within(frame, 0, chance), chance.random() < _RESCUES
        length = play_on(table, frame, start, chance.random() ** 3 * rescue, trail, rewards, chance)
        if not rescue:
            games, scores = games + 1, scores + rewards[:length].sum()
            learn_game(table, trail, rewards, length, 0.0, rate)
        moves -= length
        for _ in range(_SECOND_TRIES):
            start = trail[length - 1 - int(chance.random() * min(length, 200))]
            length = play_on(table, frame, start, 0.0, trail, rewards, chance)
            learn_game(table, trail, rewards, length, 0.0, rate)
            moves -= length
    return scores / max(games, 1)
