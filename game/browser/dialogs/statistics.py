"""Statistics for one size at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app import stats
from game.app.library import Library
from game.browser.dialogs.chart import Chart
from game.browser.dialogs.modal import Modal
from game.browser.page import Page
from game.browser.platform.dom import by_id, cloned, field, fill_options, paint_swatch, show, write
from game.formats.summary import Summary
from game.rules.board import Size

if TYPE_CHECKING:
    from js import HTMLElement

_MOST_DOTS = 40


class Statistics:
    def __init__(self, page: Page, library: Library) -> None:
        self._page = page
        self._library = library
        self._modal = Modal("stats", page)
        self._games: list[Summary] = []
        self._whole = True
        self._choices: dict[str, tuple[Size, bool]] = {}
        page.on_change("stats-size", lambda _: self._draw())

    async def open(self) -> None:
        self._games, self._whole = await self._library.listing()
        session, say = self._page.session, self._page.say
        current = (session.game.board.size, session.mode.strict)
        choices = {current, *((game.size, game.mode.strict) for game in self._games)}
        choices |= {(size, strict) for strict in (False, True) for size in session.bests(strict=strict)}
        self._choices = {_value(*choice): choice for choice in sorted(choices)}
        labels = {
            value: f"{say.size(size)} · {say('kind.strict')}" if strict else say.size(size)
            for value, (size, strict) in self._choices.items()
        }
        fill_options("stats-size", labels, _value(*current))
        self._draw()
        self._modal.present()

    def _draw(self) -> None:
        say, (size, strict) = self._page.say, self._choices[field("stats-size").value]
        figures = stats.for_size(self._games, size, strict=strict)
        games = figures.games
        write("stats-games", say.number(len(games)))
        write("stats-wins", say.number(figures.wins))
        write("stats-best", say.number(self._page.session.bests(strict=strict).get(size, 0)))
        write("stats-clean", say.number(figures.best_without_undo))
        notes = [
            "" if self._whole else say("history.partial"),
            say("stats.counted"),
            say("stats.unfinished", count=figures.unfinished) if figures.unfinished else "",
            say("stats.uncounted", count=figures.uncounted) if figures.uncounted else "",
        ]
        write("stats-note", " ".join(filter(None, notes)))
        show("stats-details", games)
        if games:
            bars = (self._bar(tile, count, len(games)) for tile, count in figures.reached.items())
            by_id("stats-tiles").replaceChildren(*bars)
            self._chart(games)

    def _bar(self, tile: int, count: int, games: int) -> HTMLElement:
        item, say = cloned("tile-bar"), self._page.say
        swatch, bar, label = item.children
        paint_swatch(swatch, tile)
        bar.style.cssText = f"--share:{count / games:.1%}"
        label.textContent = f"{say.number(count)} ({say.percent(count / games)})"
        return item

    def _chart(self, games: list[Summary]) -> None:
        say, scores, chart = self._page.say, [game.earned for game in games], Chart(by_id("stats-chart"))
        dots = range(len(scores)) if len(scores) <= _MOST_DOTS else [scores.index(max(scores))]
        chart.draw(scores.__getitem__, len(scores), len(scores), dots)
        caption = say(
            "stats.chart",
            count=len(scores),
            first=say.date(games[0].facts.updated),
            mean=round(sum(scores) / len(scores)),
            highest=max(scores),
            latest=scores[-1],
        )
        chart.describe(say.number(max(scores)), caption)


def _value(size: Size, strict: bool) -> str:
    return f"{size} strict" if strict else str(size)
