"""Photographs the game's states onto contact sheets, and prints each fault of layout."""

import argparse
import sys
from pathlib import Path
from typing import get_args

from playwright.sync_api import sync_playwright

from tools import browsers
from tools.gallery import sheets
from tools.gallery.camera import SCREENS, Camera, Theme, opened
from tools.gallery.checks import Inspector
from tools.gallery.states import STATES
from tools.gallery.visit import Visit

_SHOTS_ON_A_SHEET = 10


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.gallery", description=__doc__)
    parser.add_argument("states", nargs="*", metavar="STATE", help=f"default all: {', '.join(STATES)}")
    parser.add_argument("--screens", nargs="+", choices=SCREENS, default=list(SCREENS))
    parser.add_argument("--themes", nargs="+", choices=get_args(Theme), default=get_args(Theme))
    parser.add_argument("--language", default="en")
    parser.add_argument("--site", type=Path, help="an existing build")
    parser.add_argument("--out", type=Path, default=Path("gallery"), help="the folder for the sheets")
    options = parser.parse_args()
    if unknown := [name for name in options.states if name not in STATES]:
        parser.error(f"no state is called {unknown[0]}; choose from {', '.join(STATES)}")
    if options.site and not (options.site / "index.html").is_file():
        parser.error(f"{options.site} holds no built site")
    return options


def main() -> int:
    options, faults = _options(), 0
    shots: dict[str, dict[str, bytes]] = {screen: {} for screen in options.screens}
    with sync_playwright() as playwright:
        browser = browsers.launch(playwright.chromium, "--disable-gpu", bare=True)
        touch = options.screens[0] != "desktop"
        with opened(browser, options.site, language=options.language, touch=touch) as page:
            visit, camera, inspector = Visit(page), Camera(page), Inspector(page)
            for name in (name for name in STATES if name in (options.states or STATES)):
                visit.tidy()
                STATES[name](visit)
                for screen in options.screens:
                    camera.turn_to(screen)
                    shots[screen] |= {f"{name}, {theme}": camera.shoot(theme) for theme in options.themes}
                    for fault in inspector.faults(name):
                        faults += 1
                        print(fault, flush=True)
        options.out.mkdir(parents=True, exist_ok=True)
        for screen, taken in shots.items():
            pairs = list(taken.items())
            for number, start in enumerate(range(0, len(pairs), _SHOTS_ON_A_SHEET), 1):
                path = options.out / f"{screen}-{number}.png"
                sheets.write(browser, dict(pairs[start : start + _SHOTS_ON_A_SHEET]), path)
                print(path)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
