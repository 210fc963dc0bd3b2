"""Scripted corner players with human faults. The 4x4 tables learn what such players get from a board."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tools.training.bitboard import compiled, flipped, lean, mirrored, slid, top_power, transposed
from tools.training.tables.model import Floats

_DOWN = 1
STYLES = np.array(
    [
        [0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12],  # a snake
        [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],  # row by row
        [0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7, 8, 9],  # slanting away from the corner
    ]
)
"""The order in which a pupil likes its tiles, with its corner at the top left."""
_BLOCKS = [
    [0, 2, 4, 6, 1, 3, 5, 7, 11, 10, 9, 8, 12, 13, 14, 15],  # two rows, column by column
    [0, 1, 2, 9, 5, 4, 3, 10, 6, 7, 8, 11, 15, 14, 13, 12],  # a snake three cells wide
    [0, 1, 4, 9, 2, 3, 5, 10, 8, 7, 6, 11, 15, 14, 13, 12],  # a square that grows
]
LATE_STYLES = np.array([*STYLES, *STYLES, *_BLOCKS])
"""Past 2048, one pupil in three builds a block, as experts do."""
_WILD = 0.003


class Pupil(NamedTuple):
    liking: Floats
    """How much it likes each byte of a board, which is two cells."""
    foresight: float
    """How much the best next slide counts. It never thinks of the new tile."""
    slips: float
    """The share of moves on which it takes its second choice."""
    stubborn: bool
    """Whether it leaves its wall only when it must."""


@compiled
def drawn(styles: NDArray[np.int64], most_slips: float, chance: np.random.Generator) -> Pupil:
    ranks, ratio = styles[int(chance.random() * len(styles))], 1.25 + 0.9 * chance.random()
    liking = np.empty(8 * 256, np.float32)
    for byte in range(8):
        low, high = ratio ** -ranks[2 * byte], ratio ** -ranks[2 * byte + 1]
        for pair in range(256):
            liking[256 * byte + pair] = low * (1 << (pair & 15) & ~1) + high * (1 << (pair >> 4) & ~1)
    return Pupil(liking, 0.5 + 2 * chance.random(), most_slips * chance.random(), chance.random() < 0.8)


@lean
def _liked(liking: Floats, board: int) -> float:
    total = np.float32(0)
    for byte in range(8):
        total += liking[np.uint32(256 * byte + (board >> 8 * byte & 255))]
    return float(total)


@lean
def with_tile_placed(pupil: Pupil, board: int, power: int) -> int:
    """The board with one more tile, in the empty cell where the pupil likes it best."""
    best, most = board, -1.0
    for shift in range(0, 64, 4):
        liked = _liked(pupil.liking, power << shift)
        if liked > most and board >> shift & 15 == 0:
            best, most = board | power << shift, liked
    return best


@lean
def turned_to_suit(pupil: Pupil, board: int) -> int:
    """The board in the symmetry that the pupil likes best, which puts its corner at the top left."""
    best, most = board, -1.0
    for upright in (board, transposed(board)):
        mirror = mirrored(upright)
        for view in (upright, mirror, flipped(upright), flipped(mirror)):
            liked = _liked(pupil.liking, view)
            if liked > most:
                best, most = view, liked
    return best


@lean
def own_move(pupil: Pupil, board: int, chance: np.random.Generator) -> int:
    """The board after the pupil's slide, or the same board where no move is left."""
    liking, wild, top = pupil.liking, chance.random() < _WILD, top_power(board)
    first = second = board
    most = next_most = -1.0
    for direction in range(4):
        after = slid(board, direction)[0]
        if after == board:
            continue
        ahead = 0.0
        for following in range(4):
            ahead = max(ahead, _liked(liking, slid(after, following)[0]))
        keeps_habits = after & 15 >= top or board & 15 < top
        keeps_habits &= not (pupil.stubborn and direction == _DOWN)
        score = _liked(liking, after) + pupil.foresight * ahead + 1e6 * keeps_habits
        if wild:
            score = chance.random()
        if score > most:
            first, most, second, next_most = after, score, first, most
        elif score > next_most:
            second, next_most = after, score
    # A slip is a lapse of judgement, not of habit: only a wild move throws the corner away.
    slipped = second != board and most - next_most < 5e5 and chance.random() < pupil.slips
    return second if slipped else first


@lean
def careless_move(pupil: Pupil, board: int, carelessness: float, chance: np.random.Generator) -> int:
    """Like `own_move`, but this share of moves tries a random direction first."""
    after = own_move(pupil, board, chance)
    if after != board and chance.random() < carelessness:
        other = slid(board, int(4 * chance.random()))[0]
        return after if other == board else other
    return after
