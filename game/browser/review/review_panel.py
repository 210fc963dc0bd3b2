"""The coach's review of the game in the viewer. It tells the result, then where the game turned, and why."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.app import kept_reviews
from game.app.ask_coach import Coaching
from game.app.library import Library
from game.app.review import reviews
from game.app.tasks import Handler, SingleJob
from game.browser.chart import Chart
from game.browser.page import Page
from game.browser.platform.dom import created, set_progress
from game.browser.review.replay_player import ReplayPlayer
from game.coach.findings import Grade, Habit, Report, Verdict
from game.core.page.elements import by_id, data, paint_swatch, show, within, write
from game.errors import ReadError
from game.rules.record import Record
from game.text import commentary

if TYPE_CHECKING:
    from js import HTMLElement, MouseEvent

_FINGER_PIXELS = 22


class ReviewHooks(NamedTuple):
    try_again: Callable[[Record, Report, int], None]
    reviewed: Handler[[Record, Report]]
    open_lesson: Handler[[Habit]]


class ReviewPanel:
    def __init__(
        self, page: Page, library: Library, coaching: Coaching, player: ReplayPlayer, hooks: ReviewHooks
    ) -> None:
        self._page = page
        self._library = library
        self._coaching = coaching
        self._player = player
        self._hooks = hooks
        self._record = page.session.record
        self._report: Report | None = None
        self._reviewing = SingleJob(page.tasks)
        self._trail: tuple[int, ...] = ()  # the moves that Next leads through
        self._started_at: int | None = None  # where the viewer stood, until the review opens on a moment
        self._wanted = 0
        self._chart = Chart(by_id("review-chart"))
        page.on_click("start-review", self.start)
        page.on_click("cancel-review", self._finish)
        page.on_click("next-moment", self._next)
        page.on_click("try-again", self._try_again)
        page.on_click("review-lesson", self._open_lesson)
        page.on_click(
            "review-more", lambda: self._show_more(on=not by_id("viewer").hasAttribute("data-more"))
        )
        page.on_pick("review-grades", self._follow_grade)
        page.on(by_id("review-chart"), "click", self._point)

    def load(self, record: Record) -> None:
        self.stop()
        self._record, self._report = record, None
        show("review-kept", False)
        say, game = self._page.say, record.game
        paint_swatch(by_id("review-tile"), game.board.top)
        write("review-points", say("review.points", count=game.score))
        write("review-result", say("history.moves", count=game.moves))
        self._show_more(on=False)
        self._draw()

    def start(self, number: int = 0, report: Report | None = None) -> None:
        self._player.pause()
        self._started_at, self._wanted = self._player.moves, number
        self._report = report or kept_reviews.kept(self._record)
        if self._report:
            self._finish()
            self.pass_on(self._record)
            return
        self._reviewing.start(self._run(self._record))
        write("review-state", self._page.say("review.working"))
        set_progress("review-progress", 0)
        self._draw()
        self._player.seek(self._player.moves)
        by_id("cancel-review").focus(preventScroll=True)

    def stop(self) -> None:
        self._reviewing.cancel()

    def pass_on(self, record: Record) -> None:
        """Tell whoever collects mistakes of this game's finished review."""
        if report := kept_reviews.kept(record):
            self._page.tasks.run(self._hooks.reviewed, record, report)

    def show_move(self) -> Verdict | None:
        """Write, and give, the verdict on the move about to be played from the board on show."""
        report, say, number = self._report, self._page.say, self._player.moves + 1
        if report is None:
            return None
        verdict = report.verdict(number)
        if verdict:
            text = commentary.verdict(say, verdict)
        else:
            text = say("review.end" if number > report.total else "review.not_reached")
        write("verdict-title", self._title(report, number))
        write("verdict-text", text)
        by_id("verdict").setAttribute("data-grade", verdict.grade if verdict else "")
        by_id("try-again").toggleAttribute("disabled", not (verdict and verdict.grade.faulty))
        by_id("next-moment").toggleAttribute("disabled", self._trail in ((), (number,)))
        place = self._trail.index(number) + 1 if number in self._trail else 0
        write("moment-count", say("review.count", place=place, moments=len(self._trail)) if place else "")
        self._chart.point_at(self._player.moves)
        return verdict

    def _title(self, report: Report, number: int) -> str:
        if number == reviews.answer(report) and (reviews.has_answer(report) or not self._reviewing.running):
            return commentary.headline(self._page.say, report)
        return self._page.say("review.move", move=number) if number <= report.total else ""

    # Making it

    async def _run(self, record: Record) -> None:
        try:
            report = self._report = await self._coaching.review(record.game, self._progress, self._loading)
        except ReadError:
            # Where today's coach cannot be had, an earlier one's review is better than none.
            if not (earlier := kept_reviews.kept(record, any_coach=True)):
                raise
            self._report = earlier
            return
        finally:
            if self._reviewing.is_caller:
                self._finish()
        await asyncio.sleep(0)  # the answer is drawn first
        await self._library.keep_review(record, kept_reviews.to_keep(report))
        self._page.tasks.run(self._hooks.reviewed, record, report)

    def _loading(self, share: float) -> None:
        write("review-state", self._page.say("coach.loading", percent=self._page.say.percent(share)))

    def _progress(self, report: Report) -> None:
        write("review-state", self._page.say("review.working"))
        set_progress("review-progress", len(report.moves) / report.total)
        if report.moves:
            self._report = report
            self._draw()
            self._open(report, ready=reviews.has_answer(report))

    def _finish(self) -> None:
        """End the review, whether done, cancelled or failed. What has been found stays on show."""
        self.stop()
        self._draw()
        report, say, player = self._report, self._page.say, self._player
        self._open(report, ready=True)
        if report:
            summary = commentary.partial(say, report), commentary.headline(say, report), player.description()
            self._page.notices.announce(" ".join(filter(None, summary)))

    def _open(self, report: Report | None, *, ready: bool) -> None:
        """Go to the review's answer. Whoever went elsewhere in the game meanwhile is left there."""
        player = self._player
        if not (report and ready and player.moves == self._started_at) or player.is_playing:
            player.seek(player.moves)
            return
        player.seek((self._wanted or reviews.answer(report)) - 1)
        if report.deciding or not self._reviewing.running:
            self._started_at = None
            player.scroll_to_top()
            by_id("verdict").focus(preventScroll=True)
        else:
            self._started_at = player.moves

    # Drawing it

    def _draw(self) -> None:
        report, say, busy = self._report, self._page.say, self._reviewing.running
        self._player.looks_ahead = report is not None
        by_id("viewer").toggleAttribute("data-reviewing", bool(report or busy))
        write("viewer-name", say("page.review" if report or busy else "viewer.title"))
        show("review-busy", busy)
        reviewable = self._record.game.moves and self._record.open_to_help
        show("start-review", reviewable and not busy and not (report and report.complete))
        show("verdict", report)
        show("review-chart", report)
        show("review-accuracy", report and report.accuracy is not None)
        show("review-advice", report and report.habit and not busy)
        show("review-panel", report)
        write("review-partial", commentary.partial(say, report) if report and not busy else "")
        if report is None:
            return
        self._trail = report.deciding
        write("review-percent", "" if report.accuracy is None else say.percent(report.accuracy))
        by_id("review-accuracy").style.cssText = f"--share:{report.accuracy or 0}"
        write("review-habit", commentary.habit(say, report))
        write("review-luck", commentary.luck(say, report))
        write("review-caveat", commentary.caveat(say, report))
        grades = commentary.grades(say, report).items()
        by_id("review-grades").replaceChildren(
            *(created("button", text, data_grade=grade) for grade, text in grades)
        )
        self._draw_graph(report)

    def _draw_graph(self, report: Report) -> None:
        say, dots = self._page.say, [number - 1 for number in report.deciding]
        top = self._chart.draw(partial(reviews.chance_at, report), report.total + 1, dots)
        caption = commentary.chart(say, report)
        self._chart.describe(say("review.scale", percent=say.percent(top)), caption)
        write("review-trend", caption)
        show("review-chart", caption)

    # Going through it

    def _next(self) -> None:
        self._player.go((kept_reviews.following(self._trail, self._player.moves + 1) or self._trail[0]) - 1)

    def _show_more(self, *, on: bool) -> None:
        by_id("viewer").toggleAttribute("data-more", on)
        by_id("review-more").setAttribute("aria-expanded", str(on).lower())

    def _follow_grade(self, button: HTMLElement) -> None:
        if self._report:
            self._trail = reviews.graded(self._report, Grade(data(button, "grade")))
            self._player.visit(self._trail[0] - 1)
            by_id("verdict").focus(preventScroll=True)

    def _point(self, event: MouseEvent) -> None:
        if within(event.target, "svg"):
            self._player.go(self._chart.index_at(event.clientX, _FINGER_PIXELS))

    def _try_again(self) -> None:
        if self._report:
            self._hooks.try_again(self._record, self._report, self._player.moves + 1)

    def _open_lesson(self) -> None:
        if self._report and self._report.habit:
            self._page.return_to_board()
            self._page.tasks.run(self._hooks.open_lesson, self._report.habit)
