"""The optional clock and move count, and the splits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.play import splits
from game.app.play.events import Blocked, Event, Moved
from game.app.play.splits import Split
from game.browser.page import Page
from game.browser.platform.dom import cloned
from game.core.page.elements import by_id, paint_swatch, show
from game.text.language import fine_stopwatch, stopwatch

if TYPE_CHECKING:
    from js import HTMLElement

_TICK_SECONDS = 0.25
_LATEST_SPLITS = 3


class GameClock:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._element = by_id("clock")
        self._text = ""
        self._ticking = False
        page.on_event(self._hear)
        self._draw_all()

    def _hear(self, event: Event) -> None:
        session = self._page.session
        if not isinstance(event, Moved | Blocked):
            self._draw_all()
        elif session.settings.clock:
            if splits.note(session, event):
                self._draw_all()
            self._draw_time()

    def _draw_all(self) -> None:
        session = self._page.session
        found = splits.of_game(session)[-_LATEST_SPLITS:] if session.settings.clock else []
        show("clock", session.settings.clock)
        by_id("split-rows").replaceChildren(*map(_row, found))
        if not self._ticking:
            self._tick()

    def _tick(self) -> None:
        self._ticking = self._page.session.settings.clock
        if self._ticking:
            self._draw_time()
            self._page.tasks.later(_TICK_SECONDS, self._tick)

    def _draw_time(self) -> None:
        session, say = self._page.session, self._page.say
        time = (fine_stopwatch if session.record.over else stopwatch)(session.elapsed)
        text = say("clock.running", time=time, moves=session.game.moves)
        if text != self._text:
            self._element.textContent = self._text = text


def _row(split: Split) -> HTMLElement:
    row = cloned("split")
    paint_swatch(row.querySelector(".swatch"), split.tile)
    time, difference = row.querySelectorAll("td")
    time.textContent, difference.textContent = fine_stopwatch(split.milliseconds), split.against_best
    difference.toggleAttribute("data-ahead", split.milliseconds < split.earlier_best)
    return row
