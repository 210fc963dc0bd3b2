"""The optional clock and move count, and the splits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.play import splits
from game.app.play.events import Blocked, Event, Moved
from game.app.play.splits import Split
from game.browser.page import Page
from game.browser.platform.dom import cloned
from game.core.page.elements import by_id, paint_swatch, show
from game.text.language import stopwatch

if TYPE_CHECKING:
    from js import HTMLElement

_TICK_SECONDS = 0.25
_SPLIT_MS = 4000
"""How long a new split stands in the clock's place; a phone has no room for the table."""
_ROWS = 4


class GameClock:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._element = by_id("clock")
        self._text = ""
        self._news: tuple[Split, int] | None = None
        self._ticking = False
        page.on_event(self._hear)
        self._draw_all()

    def _hear(self, event: Event) -> None:
        session = self._page.session
        if not isinstance(event, Moved | Blocked):
            self._news = None
            self._draw_all()
        elif session.settings.clock:
            if split := splits.note(session, event):
                self._news = split, session.clock.now()
                self._draw_all()
            self._draw_time()

    def _draw_all(self) -> None:
        session = self._page.session
        found = splits.of_game(session)[-_ROWS:] if session.settings.clock else []
        show("clock", session.settings.clock)
        show("splits", found)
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
        if self._news and session.clock.now() - self._news[1] < _SPLIT_MS:
            split = self._news[0]
            text = f"{split.tile} · {stopwatch(split.milliseconds)} {_against_best(split)}"
        else:
            text = say("clock.running", time=stopwatch(session.elapsed), moves=session.game.moves)
        if text != self._text:
            self._element.textContent = self._text = text


def _row(split: Split) -> HTMLElement:
    row = cloned("split")
    paint_swatch(row.querySelector(".swatch"), split.tile)
    time, difference = row.querySelectorAll("td")
    time.textContent, difference.textContent = stopwatch(split.milliseconds), _against_best(split)
    return row


def _against_best(split: Split) -> str:
    if not split.earlier_best:
        return ""
    difference = split.milliseconds - split.earlier_best
    return f"{'−' if difference < 0 else '+'}{stopwatch(abs(difference))}"
