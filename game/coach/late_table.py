"""The value of a 4x4 board from 2048 on: how long a fallible player is likely to last.

Every tile from 2048 up reads the same, as something that takes up a cell. So one table serves every stage.
"""

from __future__ import annotations

from game.coach.search import options
from game.coach.table import Table
from game.core.sliding import WINNING_POWER
from game.rules.board import Cells

_LARGEST_POWER = 17
_EXPERTS_POWER = 13
_LOCKED_POWER = 8
_MOST_LOCKED = 5
"""From 8192 on, more tiles of 256 and up than this leave an endgame that only exact play can judge."""


def as_read(cells: Cells) -> Cells:
    """Equal large tiles can still merge, so they read as 1024s do."""
    return tuple(
        WINNING_POWER - 1 if power >= WINNING_POWER and cells.count(power) > 1 else power for power in cells
    )


class LateTable(Table):
    @property
    def ceiling(self) -> int:
        return _LARGEST_POWER

    def knows(self, cells: Cells) -> bool:
        return max(cells) < _EXPERTS_POWER or sum(power >= _LOCKED_POWER for power in cells) <= _MOST_LOCKED

    def value(self, after: Cells) -> float:
        return super().value(as_read(after))

    def outlook(self, cells: Cells) -> float:
        large = [power for power in cells if power >= WINNING_POWER - 1]
        if len(set(large)) == len(large):
            # No slide leaves two equal large tiles, so the quick way reads them rightly.
            return super().outlook(cells)
        return max((self.value(after) for _, after, _ in options(self.size, cells)), default=0.0)
