"""A scripted player with no corner: it keeps its rows and columns smooth, wherever that takes its tiles."""

from __future__ import annotations

import numpy as np

from tools.training.bitboard import lean, slid, transposed
from tools.training.tables.model import Floats

_LOST = -1e6


def _line_likings() -> Floats:
    """For every line: it likes gaps and pairs, and dislikes a line that both rises and falls."""
    powers = np.arange(1 << 16)[:, None] >> np.arange(0, 16, 4) & 15
    steps = np.diff(powers**2.5)
    zigzag = np.minimum(steps.clip(0).sum(1), (-steps).clip(0).sum(1))
    pairs = ((np.diff(powers) == 0) & (powers[:, 1:] > 0)).sum(1)
    return np.array(25 * (powers == 0).sum(1) + 30 * pairs - zigzag, np.float32)


_LIKINGS = _line_likings()


@lean
def _liked(board: int) -> float:
    columns, total = transposed(board), np.float32(0)
    for shift in range(0, 64, 16):
        total += _LIKINGS[board >> shift & 0xFFFF] + _LIKINGS[columns >> shift & 0xFFFF]
    return float(total)


@lean
def tidy_move(board: int) -> int:
    """The board after its slide, or the same board where no move is left. It thinks of each new 2."""
    best, most = board, -np.inf
    for direction in range(4):
        after = slid(board, direction)[0]
        if after == board:
            continue
        total, landings = 0.0, 0
        for shift in range(0, 64, 4):
            if after >> shift & 15 == 0:
                dealt, ahead = after | 1 << shift, _LOST
                for way in range(4):
                    following = slid(dealt, way)[0]
                    if following != dealt:
                        ahead = max(ahead, _liked(following))
                total, landings = total + ahead, landings + 1
        if total / landings > most:
            best, most = after, total / landings
    return best
