"""Fits a small board's table to the exact values, on the boards that good and careless play meet."""

from __future__ import annotations

import numpy as np

from tools.training.bitboard import lean
from tools.training.tables.exact import Solver, solved
from tools.training.tables.model import Table, nudge
from tools.training.tables.small_board import dealt_within, slid_within


@lean
def fit(table: Table, solver: Solver, moves: int, rate: float, chance: np.random.Generator) -> float:
    """Learn every choice of about this many moves. Gives the mean error, in points."""
    frame = solver.frame
    errors, choices = 0.0, 0
    while moves > 0:
        carelessness = 0.3 * chance.random() ** 6
        # Following the table now and then shows it the boards that it overrates.
        trusting = chance.random() < 0.5
        after = dealt_within(frame, 0, chance)
        while True:
            board = after = dealt_within(frame, after, chance)
            careless, most = chance.random() < carelessness, -np.inf
            for direction in range(4):
                option, points = slid_within(frame, board, direction)
                if option != board:
                    exact = solved(solver, option)
                    estimate = nudge(table, option, exact, rate)
                    errors, choices = errors + abs(estimate - exact), choices + 1
                    worth = chance.random() if careless else points + (estimate if trusting else exact)
                    if worth > most:
                        after, most = option, worth
            if after == board:
                break
            moves -= 1
    return errors / choices
