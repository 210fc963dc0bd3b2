"""Draws the PNG files again: the app's icons, a link's preview, and the README's picture of the real game.

Run `python -m tools.pictures` after changing the name, the colours or the icon.
"""

import html
from base64 import b64encode

from playwright.sync_api import Browser, sync_playwright

from game import Board
from game.site import markup, sources
from game.site.identity import Identity
from tools import browsers
from tools.gallery import states
from tools.gallery.camera import Camera, opened
from tools.gallery.visit import Visit
from tools.samples import coached

STATIC = sources.HERE / "static"

_BOARD = Board.from_rows([[2, 0, 0, 0], [4, 2, 0, 0], [8, 16, 32, 64], [2048, 512, 256, 128]])
_PREVIEW = """<html data-theme="light" data-palette="default"><style>{stylesheet}</style>
<body style="display:flex;align-items:center;gap:60px;padding:0 60px">
<div class="stage" style="flex:none;width:510px;height:510px"><div class="board">
<div class="cells">{cells}</div><div class="tiles">{tiles}</div></div></div>
<div style="flex:1"><h1 style="font-size:{size}px">{name}</h1>
<p style="margin-top:20px;color:var(--soft-ink);font:34px/1.3 system-ui;text-wrap:balance">
{description}</p></div>"""
_PHONES = """<body style="display:flex;gap:36px;margin:0;padding:36px;background:#0f4f54">
<style>img {{ width: 390px; border-radius: 28px; box-shadow: 0 8px 24px #0006 }}</style>{images}"""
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
        tab = browser.new_page(viewport={"width": 4 * 426 + 36, "height": 844 + 72})
        tab.set_content(f"<!doctype html>{_phones(browser)}")
        tab.screenshot(path=sources.ROOT / "docs" / "screenshot.png")


def _phones(browser: Browser) -> str:
    with opened(browser, None) as page:
        visit, camera = Visit(page), Camera(page)
        camera.turn_to("phone")
        states.review(visit)
        review = camera.shoot("light")
        visit.tidy()
        visit.take_over(coached(7, 520))
        visit.click("#hint")
        visit.see("#advice")
        hint = camera.shoot("light")
        states.puzzle(visit)
        puzzle = camera.shoot("dark")
        states.lesson_done(visit)
        states.menu(visit)
        shots = hint, review, puzzle, camera.shoot("dark")
    images = (f'<img src="data:image/png;base64,{b64encode(shot).decode()}">' for shot in shots)
    return _PHONES.format(images="".join(images))


def _preview() -> str:
    identity = Identity.read()
    name = identity.name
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
        description=html.escape(identity.description),
    )


if __name__ == "__main__":
    main()
