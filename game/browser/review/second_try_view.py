"""The note during Try again: the task, the verdict, and the ways on."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from game.app.ask_coach import Coaching
from game.app.library import Library
from game.app.play.commands import Command, GoBack, Undo
from game.app.play.events import Event, Moved, Redone, Refreshed, Switched, Undone
from game.app.review import reviews, second_try
from game.app.review.second_try import SecondTry
from game.app.tasks import Job
from game.browser.page import Page
from game.coach.findings import Report
from game.core.page.elements import by_id, focus_board, show, write
from game.errors import ReadError
from game.rules.record import Record
from game.text import commentary


class SecondTryView:
    def __init__(
        self,
        page: Page,
        library: Library,
        coaching: Coaching,
        *,
        review: Callable[[Record, int, Report | None], Job],
    ) -> None:
        self._page = page
        self._library = library
        self._coaching = coaching
        self._review = review
        self._record: Record | None = None
        self._report: Report | None = None
        self._next: int | None = None
        self._drawing: asyncio.Task[None] | None = None
        page.on_event(self._hear)
        page.on_wording(self._draw)
        page.on_click("second-again", lambda: self._apply(Undo()))
        page.on_click("second-next", self._go_on)
        page.on_click("second-review", self._back_to_review)
        page.on_click("second-leave", lambda: self._apply(GoBack()))
        self._draw()

    def begin(self, record: Record, report: Report, number: int) -> None:
        self._record, self._report = record, report
        self._page.return_to_board()
        self._apply(second_try.begin(record, number))

    def _hear(self, event: Event) -> None:
        if isinstance(event, Moved | Undone | Redone | Switched | Refreshed):
            self._draw()

    def _draw(self) -> None:
        attempt = SecondTry.of(self._page.session.mode)
        if self._drawing:
            self._drawing.cancel()
            self._drawing = None
            show("second-try", False)
        if attempt:
            say = self._page.say
            task = say("retry.prompt", played=say(f"way.{attempt.played.value}"))
            write("second-text", f"{say('review.move', move=attempt.number)} · {task}")
            show("second-try", True)
            self._drawing = self._page.tasks.spawn(self._fill_in(attempt))

    async def _fill_in(self, attempt: SecondTry) -> None:
        await self._find_source(attempt)
        self._next = reviews.following(self._report.deciding, attempt.number) if self._report else None
        game, solved = self._page.session.game, False
        self._offer(failed=game.moves > 0, solved=False)
        if game.moves:
            board = game.history.start.board
            with self._page.notices.busy() as report:
                first = await self._coaching.judge(board, attempt.played, report)
            second = await self._coaching.judge(board, game.history.turn(0).direction)
            write("second-text", commentary.second_try(self._page.say, first, second))
            solved = not second.grade.faulty
            self._offer(failed=not solved, solved=solved)
        self._page.notices.announce(by_id("second-text").textContent)

    def _offer(self, *, failed: bool, solved: bool) -> None:
        """Beside the way out there is room for two buttons."""
        show("second-again", failed)
        show("second-next", self._next)
        show("second-review", self._record and not (failed and self._next))
        by_id("second-next").className = "primary" if solved else ""
        by_id("second-review").className = "primary" if solved and not self._next else ""

    async def _find_source(self, attempt: SecondTry) -> None:
        """After a reload, the game and its review come from the library. The try works without them."""
        if self._record is None or self._record.info.id != attempt.game_id:
            self._record = self._report = None
            with suppress(ReadError):
                self._record = await self._library.record(attempt.game_id)
                self._report = reviews.kept(self._record)

    def _go_on(self) -> None:
        if self._record and self._next:
            self._apply(second_try.begin(self._record, self._next))

    def _back_to_review(self) -> Job | None:
        attempt, record = SecondTry.of(self._page.session.mode), self._record
        if not (attempt and record):
            return None
        self._apply(GoBack())
        return self._review(record, attempt.number, self._report)

    def _apply(self, command: Command) -> None:
        focus_board()
        self._page.session.apply(command)
