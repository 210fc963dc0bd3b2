"""What the search needs from a way of valuing boards."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol, TypeVar

from game.rules.board import Cells, Size

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Evaluator(Protocol):
    size: Size
    point_value: int
    """What a point adds to a move's worth: 1, or 0 where only the goal counts."""
    noise: float
    """A smaller gap than this between two moves means nothing."""

    @property
    def ceiling(self) -> int:
        """The largest exponent that it understands."""

    def value(self, after: Cells) -> float:
        """What is still to come once a slide has left these cells, before the new tile. Above zero."""

    def outlook(self, cells: Cells) -> float:
        """The best move's points plus the value of what it leaves, or zero where no move is left."""


class Memo(dict[_Key, _Value]):
    """A function's recent answers, read by subscript: a hit costs far less than a call to `lru_cache`."""

    def __init__(self, function: Callable[[_Key], _Value], limit: int) -> None:
        self._function = function
        self._limit = limit

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= self._limit:
            self.clear()
        answer = self[key] = self._function(key)
        return answer


def fitted(cells: Cells, ceiling: int) -> Cells:
    """The cells with outsized tiles scaled down. Tiles keep their order, and unequal ones stay unequal."""
    if max(cells) <= ceiling:
        return cells
    powers = sorted({0, *cells})
    lowest = ceiling + 1 - len(powers)
    scaled = {power: max(rank, min(power, lowest + rank)) for rank, power in enumerate(powers)}
    return tuple(scaled[power] for power in cells)
