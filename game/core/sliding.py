"""The rule of the game, written once, for one line of cells."""

from __future__ import annotations

WINNING_POWER = 11


def slide_line(line: tuple[int, ...]) -> tuple[tuple[int, ...], int, list[tuple[int, int, bool]]]:
    """Tiles pack towards index 0, and equal neighbours merge once, leading pair first.

    A cell is an exponent, or 0. Gives the new line, the points, and each tile's (source, target, merged).
    """
    waiting = [index for index, power in enumerate(line) if power]
    packed: list[int] = []
    motions = []
    points = 0
    while waiting:
        power = line[waiting[0]]
        merged = len(waiting) > 1 and line[waiting[1]] == power
        for _ in range(2 if merged else 1):
            motions.append((waiting.pop(0), len(packed), merged))
        if merged:
            power += 1
            points += 1 << power
        packed.append(power)
    return tuple(packed + [0] * (len(line) - len(packed))), points, motions


def lines(rows: int, columns: int, way: str) -> list[list[int]]:
    """The cell indexes of each line, starting from the edge that tiles slide towards."""
    if way in ("left", "right"):
        found = [[row * columns + column for column in range(columns)] for row in range(rows)]
    else:
        found = [[row * columns + column for row in range(rows)] for column in range(columns)]
    return found if way in ("left", "up") else [list(reversed(line)) for line in found]


def face(power: int) -> int:
    """The number shown on a tile, or 0 for an empty cell."""
    return 1 << power if power else 0


def goal(area: int) -> int:
    """The tile that wins: 2048, or the largest that a small board can build out of 2s."""
    return 1 << min(WINNING_POWER, area)
