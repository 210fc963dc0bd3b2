"""A picture of a board and its score, in the colours that the page is wearing."""

from __future__ import annotations

from binascii import a2b_base64
from typing import TYPE_CHECKING, cast

from js import File
from pyscript import document, window
from pyscript.ffi import to_js

from game.browser.platform.dom import created
from game.core.page.elements import paint_swatch
from game.core.sliding import face
from game.rules.board import Board

if TYPE_CHECKING:
    from js import CanvasContext, HTMLCanvasElement

_WIDTH, _MARGIN, _HEADING = 720, 40, 130
_GAP = 0.09
"""Between tiles, as a share of their side; as in board.css."""


def drawn(board: Board, name: str, score: str) -> HTMLCanvasElement:
    rows, columns = board.size
    room = _WIDTH - 2 * _MARGIN
    side = room / (max(rows, columns) * (1 + _GAP) + _GAP)
    step, gap = side * (1 + _GAP), side * _GAP
    width, height = columns * step + gap, rows * step + gap
    left = (_WIDTH - width) / 2
    canvas = cast(
        "HTMLCanvasElement", created("canvas", width=_WIDTH, height=int(_HEADING + height + _MARGIN))
    )
    pen, theme = canvas.getContext("2d"), window.getComputedStyle(document.documentElement)
    colour, font = theme.getPropertyValue, theme.fontFamily

    _box(pen, colour("--page"), (0, 0, _WIDTH, 2 * _WIDTH), 0)
    pen.textBaseline, pen.font = "middle", f"800 56px {font}"
    _text(pen, colour("--accent"), name, "left", (_MARGIN, _HEADING / 2), room * 0.4)
    pen.font = f"700 44px {font}"
    _text(pen, colour("--ink"), score, "right", (_WIDTH - _MARGIN, _HEADING / 2), room * 0.55)
    _box(pen, colour("--board"), (left, _HEADING, width, height), side * 0.2)
    for cell, power in enumerate(board.cells):
        row, column = divmod(cell, columns)
        x, y, digits = left + gap + column * step, _HEADING + gap + row * step, str(face(power))
        background, ink = _tile_colours(face(power)) if power else (colour("--cell"), "")
        _box(pen, background, (x, y, side, side), side * 0.13)
        if power:
            pen.font = f"750 {side * min(0.46, 1.25 / len(digits)):.0f}px {font}"
            _text(pen, ink, digits, "center", (x + side / 2, y + side * 0.53), side)
    return canvas


def as_file(canvas: HTMLCanvasElement, name: str) -> File:
    """The picture as a file. `toBlob` would come too late for the tap that opens the share sheet."""
    content = a2b_base64(canvas.toDataURL("image/png").partition(",")[2])
    return File.new(to_js([content]), name, type="image/png")


def _tile_colours(tile: int) -> tuple[str, str]:
    swatch = paint_swatch(created("span", hidden=""), tile)
    document.body.append(swatch)
    style = window.getComputedStyle(swatch)
    colours = style.getPropertyValue("--tile"), style.getPropertyValue("--digits-ink")
    swatch.remove()
    return colours


def _box(pen: CanvasContext, colour: str, box: tuple[float, float, float, float], radius: float) -> None:
    pen.fillStyle = colour
    pen.beginPath()
    pen.roundRect(*box, radius)
    pen.fill()


def _text(
    pen: CanvasContext, colour: str, text: str, align: str, place: tuple[float, float], room: float
) -> None:
    pen.fillStyle, pen.textAlign = colour, align
    pen.fillText(text, *place, room)
