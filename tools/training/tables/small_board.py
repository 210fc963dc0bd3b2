"""A board smaller than 4x4, kept in the top left of a compiled 4x4 one."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.rules.board import Cells, Size
from tools.training.bitboard import compiled, flipped, mirrored, packed, slid, transposed, with_new_tile


class Frame(NamedTuple):
    mask: int
    """The bits of the cells that are in use."""
    spare_rows: int
    spare_columns: int
    """The bits by which a slide down or right overshoots."""


def embedded(size: Size, cells: Cells) -> int:
    rows = [cells[start : start + size.columns] for start in range(0, size.area, size.columns)]
    return packed(tuple(power for row in rows for power in (*row, 0, 0)[:4]))


def frame_of(size: Size) -> Frame:
    return Frame(embedded(size, (15,) * size.area), 16 * (4 - size.rows), 4 * (4 - size.columns))


@compiled
def slid_within(frame: Frame, board: int, direction: int) -> tuple[int, int]:
    after, points = slid(board, direction)
    overshoot = frame.spare_rows if direction == 1 else frame.spare_columns if direction == 3 else 0
    return after >> overshoot & frame.mask, points


@compiled
def dealt_within(frame: Frame, after: int, chance: np.random.Generator) -> int:
    return with_new_tile(after | ~frame.mask, chance) & frame.mask


@compiled
def canonical(frame: Frame, board: int) -> int:
    """The same number for a board and for all that turning and mirroring make of it."""
    mirror = mirrored(board) >> frame.spare_columns
    flip = flipped(board) >> frame.spare_rows & frame.mask
    both = flipped(mirror) >> frame.spare_rows & frame.mask
    least = min(board, mirror, flip, both)
    if frame.spare_rows == 4 * frame.spare_columns:
        return min(least, transposed(board), transposed(mirror), transposed(flip), transposed(both))
    return least
