"""A line chart in SVG, with a sentence as its text alternative."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from game.browser.platform.dom import template

if TYPE_CHECKING:
    from js import HTMLElement

_WIDTH, _HEIGHT = 1000, 100
_MOST_POINTS = 250


class Chart:
    def __init__(self, figure: HTMLElement) -> None:
        figure.replaceChildren(template("chart").cloneNode(True))
        self._figure = figure
        self._span = 1

    def draw(self, value: Callable[[int], float], known: int, total: int, dots: Iterable[int]) -> float:
        """Plot the first `known` of `total` points, and give the highest value drawn."""
        self._span = max(total - 1, 1)
        dots = list(dots)
        indexes = sorted({*range(0, known, max(known // _MOST_POINTS, 1)), *dots, known - 1} - {-1})
        top = max(map(value, indexes), default=0)
        at = {
            index: f"{self._x(index)} {_HEIGHT * (1 - max(value(index), 0) / (top or 1)):.1f}"
            for index in indexes
        }
        line = "M" + "L".join(at.values()) if at else ""
        self._path("line", line)
        self._path("area", line and f"{line}V{_HEIGHT}H0Z")
        self._path("dots", "".join(f"M{at[index]}h0" for index in dots))
        return top

    def describe(self, top: str, caption: str) -> None:
        self._figure.querySelector(".top").textContent = top
        self._figure.querySelector("svg").setAttribute("aria-label", caption)
        self._figure.querySelector("figcaption").textContent = caption

    def point_at(self, index: int) -> None:
        self._path("cursor", f"M{self._x(min(index, self._span))} 0V{_HEIGHT}")

    def index_at(self, client_x: float) -> int:
        box = self._figure.getBoundingClientRect()
        return round(float((client_x - box.left) / box.width) * self._span)

    def _x(self, index: int) -> str:
        return f"{index / self._span * _WIDTH:.1f}"

    def _path(self, name: str, outline: str) -> None:
        self._figure.querySelector(f".{name}").setAttribute("d", outline)
