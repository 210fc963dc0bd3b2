"""Opens the site, and photographs it on each screen and in each theme without loading it again."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from playwright.sync_api import Browser, Page

from game.site import build
from game.site.serve import SiteHandler, SiteServer

Theme = Literal["light", "dark"]
SCREENS = {"phone": (390, 844), "small": (320, 568), "sideways": (844, 390), "desktop": (1280, 800)}
_NO_FOCUS_RING = ":focus-visible { outline: none !important }"


@contextmanager
def opened(
    browser: Browser, site: Path | None, *, language: str = "en", touch: bool = True
) -> Iterator[Page]:
    """A first visit to a built site, or to a fresh build."""
    with SiteServer("127.0.0.1", 0, SiteHandler) as server:
        server.files = _files(site) if site else build.site()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with browser.new_page(locale=language, has_touch=touch, reduced_motion="reduce") as page:
            page.goto(f"http://127.0.0.1:{server.server_port}/", wait_until="commit")
            page.wait_for_selector("html[data-state=ready]", timeout=300_000)
            yield page
        server.shutdown()


class Camera:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._devtools = page.context.new_cdp_session(page)

    def turn_to(self, screen: str) -> None:
        width, height = SCREENS[screen]
        self._devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": screen != "desktop"})
        self._page.set_viewport_size({"width": width, "height": height})

    def shoot(self, theme: Theme) -> bytes:
        self._page.emulate_media(color_scheme=theme)
        self._page.wait_for_selector(f"html[data-theme={theme}]")
        return self._page.screenshot(style=_NO_FOCUS_RING)


def _files(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
