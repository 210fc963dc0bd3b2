"""The shape of the learned value: which cells index which table. The trainer reads it too."""

SHAPES = ((0, 1, 2, 3, 4, 5), (4, 5, 6, 7, 8, 9), (0, 1, 4, 5, 2, 6), (4, 5, 8, 9, 6, 10))
"""Cells, numbered row by row. Four pick a coarse weight and a block; two more pick a fine weight in it."""
COARSE_CELLS = 4

_CORNER, _EDGE, _CENTRE = 16, 15, 13
RADIX = (
    *(_CORNER, _EDGE, _EDGE, _CORNER),
    *(_EDGE, _CENTRE, _CENTRE, _EDGE),
    *(_EDGE, _CENTRE, _CENTRE, _EDGE),
    *(_CORNER, _EDGE, _EDGE, _CORNER),
)
"""How many exponents each cell tells apart. Large tiles seldom leave the rim, and this halves the tables."""

UNIT = 4
"""The points that one step of a stored weight stands for."""


def patterns(cells: tuple[int, ...]) -> int:
    """How many different things these cells can show."""
    count = 1
    for cell in cells:
        count *= RADIX[cell]
    return count


BLOCK_COUNTS = tuple(patterns(shape[:COARSE_CELLS]) for shape in SHAPES)
BLOCK_WIDTHS = tuple(patterns(shape[COARSE_CELLS:]) for shape in SHAPES)
