"""The part of Statistics that answers "am I getting better?", and the part about the daily games."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from game.app import streaks
from game.app.learning.achievements import puzzle_results
from game.app.learning.improvement import Change, improvement
from game.browser.page import Page
from game.browser.platform.dom import cloned, created
from game.coach.findings import Habit
from game.core.page.elements import by_id, paint_swatch, show, write
from game.formats.summary import Summary
from game.text import commentary

if TYPE_CHECKING:
    from js import HTMLElement


class ImprovementPanel:
    def __init__(self, page: Page, teach: Callable[[Habit], None]) -> None:
        self._page = page
        self._habit = Habit.CORNER
        page.on_click("stats-lesson", lambda: teach(self._habit))

    def draw(self, games: list[Summary], tiles: Iterable[int]) -> None:
        say, found = self._page.say, improvement(games, tiles)
        rows = [
            self._row(paint_swatch(created("span", **{"class": "swatch"}), tile), change)
            for tile, change in found.reached.items()
        ]
        if found.accuracy:
            rows.append(self._row(created("span", say("progress.accuracy")), found.accuracy))
        by_id("stats-changes").replaceChildren(*rows)
        show("stats-progress", rows)
        compared = say("progress.compared", count=found.recent_games, earlier=found.earlier_games)
        reviewed = (
            say("progress.reviewed", count=found.reviewed) if found.reviewed else say("progress.review")
        )
        write("stats-compared", f"{compared if found.reached else say('progress.too_few')} {reviewed}")
        show("stats-habit", found.habit)
        if found.habit:
            self._habit = found.habit
            named = say("summary.habit", habit=commentary.habit_name(say, found.habit))
            write("stats-habit-text", f"{named} {say(f'advice.{found.habit}')}")

    def draw_streaks(self, games: list[Summary]) -> None:
        session, say = self._page.session, self._page.say
        today = session.clock.today()
        write(
            "stats-puzzles", say.number(sum(result.moves > 0 for result in puzzle_results(session).values()))
        )
        write("stats-streak", say.number(streaks.streak(session, games, today)))

    def _row(self, heading: HTMLElement, change: Change) -> HTMLElement:
        row, say = cloned("change-row"), self._page.say
        head, earlier, recent = row.children
        head.append(heading)
        earlier.textContent, recent.textContent = (
            "–" if share is None else say.percent(share) for share in change
        )
        if (
            change.earlier is not None
            and change.recent is not None
            and earlier.textContent != recent.textContent
        ):
            recent.setAttribute("data-trend", "up" if change.recent > change.earlier else "down")
        return row
