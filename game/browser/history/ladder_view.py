"""The ladder in Statistics: each tile that the player has made, with its day, and the next one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.browser.page import Page
from game.browser.platform.dom import cloned
from game.core.page.elements import by_id, paint_swatch
from game.rules.board import Size

if TYPE_CHECKING:
    from js import HTMLElement


def draw_ladder(page: Page, size: Size) -> None:
    rungs = page.session.goals.ladder.rungs(size)
    by_id("ladder").replaceChildren(*(_rung(page, tile, date) for tile, date in rungs))


def _rung(page: Page, tile: int, date: int | None) -> HTMLElement:
    item = cloned("ladder-rung")
    swatch, label = item.children
    paint_swatch(swatch, tile)
    label.textContent = page.say("stats.next_tile") if date is None else page.say.day_of(date)
    item.toggleAttribute("data-next", date is None)
    return item
