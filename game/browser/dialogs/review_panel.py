"""The coach's review of the game in the viewer, shown as it comes."""

from __future__ import annotations

from collections.abc import Generator
from time import perf_counter
from typing import TYPE_CHECKING

from pyscript import document

from game.browser.dialogs.chart import Chart
from game.browser.platform.dom import Element, by_id, cloned, created, show, write
from game.coach.review import Review, Verdict
from game.text import commentary
from game.work import sliced

if TYPE_CHECKING:
    from game.browser.dialogs.viewer import Viewer

_REDRAW_SECONDS = 0.3


class ReviewPanel:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._say = viewer.say
        self._game = viewer.record.game
        self._review: Review | None = None
        self._moments: list[int] | None = None
        self._drawn_at = 0.0
        self.chart = Chart(by_id("review-chart"))
        for name in ("review-accuracy", "review-luck", "review-grades", "review-moments", "review-caveat"):
            write(name, "")
        by_id("review-progress").value = 0
        show("review-panel", True)
        self._set_busy(True)
        by_id("cancel-review").focus()
        self._task = viewer.app.spawn(self._run())

    def cancel(self) -> None:
        """What has been found so far stays on show."""
        self._task.cancel()
        self._draw()
        self._set_busy(False)
        show("review-panel", self._review and self._review.moves)

    def verdict_at(self, moves: int) -> Verdict:
        assert self._review
        return self._review.moves[moves]

    def show_move(self) -> None:
        """The verdict on the move about to be played from the board on show."""
        moves, say, review = self._viewer.moves, self._say, self._review
        found = review.moves[moves] if review and moves < len(review.moves) else None
        serious = found is not None and found.grade in commentary.SERIOUS
        marks = {found.played: say("review.played")} if found else {}
        if found and serious:
            marks[found.best] = say("review.better")
        self._viewer.board.mark(marks, found.best if found and serious else None)
        by_id("verdict").setAttribute("data-grade", found.grade if found else "")
        ended = say("review.end") if moves == self._game.moves else ""
        write("verdict-text", commentary.numbered(say, moves, review) if review and found else ended)
        show("try-again", serious)
        show("verdict", True)
        self.chart.point_at(moves)

    async def _run(self) -> None:
        def loading(share: float) -> None:
            write("review-luck", self._say("coach.loading", percent=self._say.percent(share)))

        try:
            evaluator = await self._viewer.app.part("coach").engine.evaluator(self._game.board.size, loading)
        except ValueError:
            self._set_busy(False)
            show("review-panel", False)
            raise
        write("review-caveat", commentary.caveat(self._say, evaluator))
        review = self._review = Review(evaluator)
        await sliced(self._work(review), self._report)
        self._draw()
        self._set_busy(False)
        self._viewer.app.notices.announce(
            f"{commentary.accuracy(self._say, review)} {commentary.luck(self._say, review)}"
        )

    def _work(self, review: Review) -> Generator[None, None, None]:
        yield from review.run(self._game.history.steps(self._game.moves))

    def _report(self, _: None) -> None:
        if perf_counter() - self._drawn_at > _REDRAW_SECONDS:
            self._draw()

    def _set_busy(self, busy: bool) -> None:
        if not busy and document.activeElement == by_id("cancel-review"):
            by_id("replay-slider").focus(preventScroll=True)
        show("review-busy", busy)
        show("start-review", not busy and not self._complete())

    def _complete(self) -> bool:
        return self._review is not None and len(self._review.moves) == self._game.moves

    def _draw(self) -> None:
        review, say = self._review, self._say
        if not review or not review.moves:
            return
        known, moments = len(review.moves), review.deciding()
        by_id("review-progress").value = known / self._game.moves
        write("review-accuracy", commentary.accuracy(say, review))
        write("review-luck", commentary.luck(say, review))
        grades = commentary.grades(say, review).items()
        by_id("review-grades").replaceChildren(
            *(created("li", text, data_grade=grade) for grade, text in grades)
        )
        self._draw_chart(review, moments)
        # Replacing the list would take the focus from whoever is already reading it.
        if moments != self._moments:
            self._moments = moments
            none = [created("li", say("review.no_mistakes"))]
            by_id("review-moments").replaceChildren(
                *[self._moment(review, index) for index in moments] or none
            )
        self.show_move()
        self._drawn_at = perf_counter()

    def _draw_chart(self, review: Review, moments: list[int]) -> None:
        def outlook(index: int) -> float:
            return review.moves[index].outlook if index < len(review.moves) else 0

        # A lost game's line runs down to nothing.
        points = len(review.moves) + (self._complete() and self._game.over)
        top = self.chart.draw(outlook, points, self._game.moves + 1, moments)
        scale = self._say.number(commentary.rounded(top)) if review.evaluator.learned else ""
        self.chart.describe(scale, commentary.outlook(self._say, review, outlook(points - 1)))

    def _moment(self, review: Review, index: int) -> Element:
        item, found = cloned("moment"), review.moves[index]
        item.setAttribute("data-grade", found.grade)
        item.firstElementChild.setAttribute("data-command", f"viewer.visit:{index}")
        item.querySelector("strong").textContent = self._say("review.move", move=index + 1)
        item.querySelector("span").textContent = commentary.verdict(self._say, found, review.evaluator)
        return item
