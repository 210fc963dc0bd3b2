"""A 4x4 board in one 64-bit integer, four bits a cell, for compiled self-play."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from game.coach.layout import RADIX
from game.rules.board import Cells, slide_line

_Function = TypeVar("_Function", bound=Callable[..., Any])
LARGEST_POWER = 15


def compiled(function: _Function) -> _Function:
    return cast("_Function", numba.njit(function, error_model="numpy", fastmath={"reassoc"}))


def lean(function: _Function) -> _Function:
    """Compiled without reference counts, which can cost more than the work. It cannot make an array."""
    return cast("_Function", numba.njit(function, error_model="numpy", fastmath={"reassoc"}, _nrt=False))


def packed(cells: Cells) -> int:
    """The cells as a signed 64-bit integer, which is what compiled code computes with."""
    bits = sum(min(power, LARGEST_POWER) << 4 * cell for cell, power in enumerate(cells))
    return bits - (bits >> 63 << 64)


def _row_tables() -> tuple[NDArray[np.uint16], NDArray[np.int32], NDArray[np.uint16]]:
    """For every row: its slides both ways by the game's own rule, their points, and its clamped forms."""
    rows = [row[::-1] for row in product(range(16), repeat=4)]
    left = [packed(slide_line(row)[0]) for row in rows]
    right = [packed(slide_line(row[::-1])[0][::-1]) for row in rows]
    points = [slide_line(row)[1] for row in rows]
    clamped = np.minimum(np.array(rows), np.reshape(RADIX, (4, 1, 4))[:2] - 1) @ (1 << 4 * np.arange(4))
    return np.array([left, right], np.uint16), np.array(points, np.int32), clamped.astype(np.uint16)


_SLID, _POINTS, _CLAMPED = _row_tables()


@compiled
def transposed(board: int) -> int:
    swap = (board ^ board >> 12) & 0x0000F0F00000F0F0
    board ^= swap ^ swap << 12
    swap = (board ^ board >> 24) & 0x00000000FF00FF00
    return board ^ swap ^ swap << 24


@compiled
def mirrored(board: int) -> int:
    board = (board & 0x0F0F0F0F0F0F0F0F) << 4 | board >> 4 & 0x0F0F0F0F0F0F0F0F
    return (board & 0x00FF00FF00FF00FF) << 8 | board >> 8 & 0x00FF00FF00FF00FF


@compiled
def flipped(board: int) -> int:
    board = (board & 0x0000FFFF0000FFFF) << 16 | board >> 16 & 0x0000FFFF0000FFFF
    return board << 32 | board >> 32 & 0xFFFFFFFF


@compiled
def clamped(board: int) -> int:
    """The board with each tile cut down to the largest that its cell tells apart."""
    result = 0
    for row in range(4):
        result |= int(_CLAMPED[(row ^ row >> 1) & 1, board >> 16 * row & 0xFFFF]) << 16 * row
    return result


@compiled
def slid(board: int, direction: int) -> tuple[int, int]:
    """The board and points after a slide. Directions are up, down, left, right."""
    lines = transposed(board) if direction < 2 else board
    result = points = 0
    for row in range(4):
        line = lines >> 16 * row & 0xFFFF
        result |= int(_SLID[direction & 1, line]) << 16 * row
        points += int(_POINTS[line])
    return transposed(result) if direction < 2 else result, points


@compiled
def with_new_tile(board: int, chance: np.random.Generator) -> int:
    filled = board | board >> 1
    empty = ~(filled | filled >> 2) & 0x1111111111111111
    count = 0
    for cell in range(16):
        count += empty >> 4 * cell & 1
    for _ in range(int(chance.random() * count)):
        empty &= empty - 1
    return board | (empty & -empty) << (chance.random() < 0.1)


@compiled
def top_power(board: int) -> int:
    top = 0
    for cell in range(16):
        top = max(top, board >> 4 * cell & 15)
    return top


@compiled
def mass(board: int) -> int:
    """The sum of the tiles."""
    total = 0
    for cell in range(16):
        total += 1 << (board >> 4 * cell & 15) & ~1
    return total


@compiled
def promoted(board: int, lowest: int) -> int:
    """The board with every tile from this exponent up doubled."""
    for cell in range(16):
        if lowest <= board >> 4 * cell & 15 < LARGEST_POWER:
            board += 1 << 4 * cell
    return board
