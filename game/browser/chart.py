"""A line chart in SVG, with a sentence as its text alternative."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import groupby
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
        self._dots: dict[int, str] = {}

    def draw(self, value: Callable[[int], float | None], total: int, dots: Iterable[int]) -> float:
        """Plot `total` points, and give the highest value drawn. None leaves a gap."""
        self._span = max(total - 1, 1)
        dots = list(dots)
        # A long line is thinned out, but never at a dot or just after it.
        wanted = {
            *range(0, total, max(total // _MOST_POINTS, 1)),
            *dots,
            *(dot + 1 for dot in dots),
            total - 1,
        }
        values = {index: value(index) for index in sorted(wanted) if 0 <= index < total}
        top = max(filter(None, values.values()), default=0)
        at = {
            index: f"{self._x(index)} {_HEIGHT * (1 - max(height, 0) / (top or 1)):.1f}"
            for index, height in values.items()
            if height is not None
        }
        line = area = ""
        for stretch in (list(indexes) for drawn, indexes in groupby(values, at.__contains__) if drawn):
            outline = "M" + "L".join(at[index] for index in stretch)
            line += outline
            area += f"{outline}V{_HEIGHT}H{self._x(stretch[0])}Z"
        self._dots = {dot: at[dot] for dot in dots if dot in at}
        self._path("line", line)
        self._path("area", area)
        self._path("dots", "".join(f"M{point}h0" for point in self._dots.values()))
        return top

    def describe(self, top: str, caption: str) -> None:
        self._figure.querySelector(".top").textContent = top
        self._figure.querySelector("svg").setAttribute("aria-label", caption)
        self._figure.querySelector("figcaption").textContent = caption

    def point_at(self, index: int) -> None:
        self._path("cursor", f"M{self._x(min(index, self._span))} 0V{_HEIGHT}")

    def index_at(self, client_x: float, reach: float) -> int:
        """The point under a finger, or the nearest dot if one is within `reach` pixels."""
        box = self._figure.getBoundingClientRect()
        index = round((client_x - box.left) / box.width * self._span)
        dot = min(self._dots, key=lambda dot: abs(dot - index), default=index)
        return dot if abs(dot - index) / self._span * box.width <= reach else index

    def _x(self, index: int) -> str:
        return f"{index / self._span * _WIDTH:.1f}"

    def _path(self, name: str, outline: str) -> None:
        self._figure.querySelector(f".{name}").setAttribute("d", outline)
