"""Draws the site's PNG files again: the app's icons from icon.svg, and a link's preview from a real board.

Run `python -m tools.pictures` after changing the name, the colours or the icon.
"""

import html

from playwright.sync_api import sync_playwright

from game import Board
from game.site import markup, sources
from game.site.identity import Identity
from tools import browsers

STATIC = sources.HERE / "static"

_BOARD = Board.from_rows([[2, 0, 0, 0], [4, 2, 0, 0], [8, 16, 32, 64], [2048, 512, 256, 128]])
_PREVIEW = """<html data-theme="light" data-palette="default"><style>{stylesheet}</style>
<body style="display:flex;align-items:center;gap:60px;padding:0 60px">
<div class="stage" style="flex:none;width:510px;height:510px"><div class="board">
<div class="cells">{cells}</div><div class="tiles">{tiles}</div></div></div>
<div style="flex:1;color:var(--accent);font-size:{size}px;font-weight:800;line-height:1;text-align:center">
{name}</div>"""
# A launcher cuts the icon to its own shape, so the drawing's background has to reach the corners.
_ICON = '<body style="margin:0"><style>svg {{ display: block }} svg > :first-child {{ rx: 0 }}</style>{svg}'


def main() -> None:
    icon = _ICON.format(svg=sources.text(STATIC / "icon.svg"))
    pictures = {"icon-192.png": (icon, 192, 192), "icon-512.png": (icon, 512, 512)}
    pictures["preview.png"] = (_preview(), 1200, 630)
    with sync_playwright() as playwright:
        browser = browsers.launch(playwright.chromium)
        for name, (source, width, height) in pictures.items():
            tab = browser.new_page(viewport={"width": width, "height": height})
            tab.set_content(f"<!doctype html>{source}")
            tab.screenshot(path=STATIC / name)


def _preview() -> str:
    name = Identity.read().name
    tiles = [
        f'<div class="tile" data-row="{row}" data-col="{column}" data-face="{face}" data-value="{face}" '
        f'style="--digits:{len(str(face))}">{face}</div>'
        for row, faces in enumerate(_BOARD.rows)
        for column, face in enumerate(faces)
        if face
    ]
    return _PREVIEW.format(
        stylesheet=markup.stylesheet(),
        cells="<div></div>" * len(_BOARD.cells),
        tiles="".join(tiles),
        size=min(170, 720 // max(map(len, name.split()))),
        name=html.escape(name),
    )


if __name__ == "__main__":
    main()
