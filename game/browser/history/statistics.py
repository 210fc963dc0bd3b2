"""Statistics for one size at a time."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from game.app.history import stats
from game.app.library import Library
from game.app.play import splits
from game.browser.chart import Chart
from game.browser.history.ladder_view import draw_ladder
from game.browser.modal import Modal
from game.browser.page import Page
from game.browser.platform.dom import cloned, field, fill_options
from game.core.page.elements import by_id, paint_swatch, show, write
from game.formats.summary import Summary
from game.rules.ruleset import Ruleset
from game.text.language import fine_stopwatch

if TYPE_CHECKING:
    from js import HTMLElement

_MOST_DOTS = 40


class _Choice(NamedTuple):
    ruleset: Ruleset
    replays: bool = False  # the imported ones that the player calls their own

    @property
    def value(self) -> str:
        return str(self.ruleset.size) + " strict" * self.ruleset.strict + " replays" * self.replays


class ImprovementView(Protocol):
    """The part of this dialog that `learning/` draws."""

    def draw(self, games: list[Summary], tiles: Iterable[int]) -> None: ...
    def draw_streaks(self, games: list[Summary]) -> None: ...


class Statistics:
    def __init__(self, page: Page, library: Library, improvement: ImprovementView) -> None:
        self._page = page
        self._library = library
        self._modal = Modal("stats", page)
        self._improvement = improvement
        self._games: list[Summary] = []
        self._whole = True
        self._choices: dict[str, _Choice] = {}
        page.on_change("stats-size", lambda _: self._draw())
        page.on_click("stats-play", page.return_to_board)
        page.on_click("stats-reset", self._reset_best)

    async def open(self) -> None:
        self._games, self._whole = await self._library.listing()
        session = self._page.session
        current = _Choice(session.record.ruleset)
        choices = {current, *map(_Choice, session.bests()), *(_Choice(game.ruleset) for game in self._games)}
        choices |= {_Choice(Ruleset(game.size), replays=True) for game in self._games if game.info.mine}
        self._choices = {choice.value: choice for choice in sorted(choices)}
        fill_options(
            "stats-size", {value: self._label(each) for value, each in self._choices.items()}, current.value
        )
        self._improvement.draw_streaks(self._games)
        self._draw()
        self._modal.present()

    async def _reset_best(self) -> None:
        take_back = await self._library.reset_best(self._choices[field("stats-size").value].ruleset)

        def undo() -> None:
            take_back()
            self._page.notices.end_toast()
            self._draw()
            by_id("stats-size").focus(preventScroll=True)

        self._draw()
        self._page.notices.toast(self._page.say("stats.was_reset"), undo=undo)

    def _label(self, choice: _Choice) -> str:
        say = self._page.say
        marks = choice.ruleset.mode().marks + (["progress.replays"] if choice.replays else [])
        return " · ".join([say.size(choice.ruleset.size), *map(say, marks)])

    def _draw(self) -> None:
        say, (ruleset, replays) = self._page.say, self._choices[field("stats-size").value]
        session = self._page.session
        best, reset_at = session.bests().get(ruleset, 0), session.best_reset_at(ruleset)
        figures = stats.for_size(self._games, *ruleset, replays=replays, reset_at=reset_at)
        show("stats-reset", best and not replays)
        show("stats-ladder", not replays)
        draw_ladder(self._page, ruleset.size)
        games = figures.games
        write("stats-games", say.number(len(games)))
        write("stats-wins", say.number(figures.wins))
        if replays:
            write("stats-best", say.number(max((game.earned for game in games), default=0)))
            write("stats-clean", "–")  # a replay does not tell what help it had
        else:
            write("stats-best", say.number(best))
            write("stats-clean", say.number(figures.best_without_undo))
        notes = [
            "" if self._whole else say("history.partial"),
            say("stats.counted") if games else "",
        ]
        write("stats-note", " ".join(filter(None, notes)))
        self._draw_times(
            {} if replays else splits.best_times(session, ruleset), invite=bool(games) and not replays
        )
        show("stats-empty", not games)
        show("stats-record", games or best)
        show("stats-chart", len(games) > 1)
        show("stats-figures", games)
        show("stats-details", games)
        if games:
            bars = (self._bar(tile, count, len(games)) for tile, count in stats.telling(figures).items())
            by_id("stats-tiles").replaceChildren(*bars)
            self._improvement.draw(games, figures.reached)
            self._chart(games)

    def _draw_times(self, times: dict[int, int], *, invite: bool) -> None:
        items = []
        for tile, milliseconds in reversed(times.items()):
            items.append(item := cloned("best-time"))
            paint_swatch(item.firstElementChild, tile)
            item.lastElementChild.textContent = fine_stopwatch(milliseconds)
        by_id("stats-times").replaceChildren(*items)
        show("stats-untimed", not times)
        show("stats-timed", times or (invite and not self._page.session.settings.clock))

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
        chart.draw(scores.__getitem__, len(scores), dots)
        caption = say("stats.chart", mean=round(sum(scores) / len(scores)), latest=scores[-1])
        chart.describe(say.number(max(scores)), caption)
