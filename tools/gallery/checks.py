"""The rules of layout that every state keeps on every screen."""

from pathlib import Path

from playwright.sync_api import Page

TOUCH = 44
MOST_FIRST_BUTTONS = 9

_LEAST_TARGET = 24
"""In a frame that is smaller than any phone."""
_SMALLEST_PHONE = [320, 568]
_FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")
_STAGE = """() => {
  const { x, y, width, height } = document.getElementById("board").parentElement.getBoundingClientRect();
  return [x, y, width, height].map(Math.round);
}"""


def faults(page: Page, *, large_text: bool = False, notch: int = 0) -> list[str]:
    """What is cut off, overlaps, covers a digit or is too small to touch. Large text may scroll."""
    sides = sorted(_size(page))
    is_phone = all(side >= least for side, least in zip(sides, _SMALLEST_PHONE, strict=True))
    allowed = {"mayScroll": large_text, "touch": TOUCH if is_phone else _LEAST_TARGET, "notch": notch}
    found: list[str] = page.evaluate(_FAULTS, allowed)
    return found


class Inspector:
    """Checks one state after another, and remembers where the board stood on each screen."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._stages: dict[tuple[int, int], list[int]] = {}

    def faults(self, state: str) -> list[str]:
        page = self._page
        found, stage = faults(page), page.evaluate(_STAGE)
        if stage != (before := self._stages.setdefault(_size(page), stage)):
            found.append(f"the board has moved from {before} to {stage}")
        if state == "first" and (buttons := page.locator("button:visible").count()) > MOST_FIRST_BUTTONS:
            found.append(f"the first screen has {buttons} buttons")
        return ["{}, {}x{}: {}".format(state, *_size(page), fault) for fault in found]


def _size(page: Page) -> tuple[int, int]:
    assert page.viewport_size
    return page.viewport_size["width"], page.viewport_size["height"]
