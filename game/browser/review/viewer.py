"""The replay viewer: a game to step through, and all that can be done with it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pyscript import document, window

from game.app.ask_coach import Coaching
from game.app.library import Library
from game.app.play.commands import NoteHint, Practise, Race
from game.app.play.marks import chance_marks, verdict_marks
from game.app.review import playback
from game.app.tasks import Handler, Job, SingleJob
from game.browser.modal import Modal
from game.browser.page import Page
from game.browser.platform import address_bar
from game.browser.platform.dom import field
from game.browser.review.replay_player import ReplayPlayer
from game.browser.review.review_panel import ReviewHooks, ReviewPanel
from game.coach.findings import Habit, Report
from game.core.page.elements import by_id, show, within, write
from game.errors import ReadError
from game.rules.record import Record, Rival
from game.rules.timeline import Position
from game.text import commentary
from game.work import sliced

if TYPE_CHECKING:
    from js import HTMLInputElement, KeyboardEvent


class Viewer:
    def __init__(
        self,
        page: Page,
        library: Library,
        coaching: Coaching,
        *,
        share: Callable[[Record, int], Job],
        export: Callable[[Record], Job],
        try_again: Callable[[Record, Report, int], None],
        reviewed: Handler[[Record, Report]],
        open_lesson: Handler[[Habit]],
    ) -> None:
        self._page = page
        self._library = library
        self._coaching = coaching
        self._share = share
        self._record = page.session.record
        self._link = ""
        self._modal = Modal("viewer", page, closed=self._closed)
        self._player = ReplayPlayer(page, shown=self._show_position)
        hooks = ReviewHooks(try_again, reviewed, open_lesson)
        self._review = ReviewPanel(page, library, coaching, self._player, hooks)
        self._analysing = False
        self._thinking = SingleJob(page.tasks)
        page.on(window, "keydown", self._key)
        page.on_click("replay-analysis", self._toggle_analysis)
        page.on_click("replay-practise", self._practise)
        page.on_click("replay-race", self._race)
        page.on_click("replay-share", self._offer)
        page.on_click("replay-export", lambda: export(self._record))
        page.on_change("replay-mine", self._set_mine)

    async def view(self, record: Record, player: str = "") -> None:
        game = record.game
        milestones = await sliced(playback.milestones(game))
        self._record, self._link = record, address_bar.fragment()
        self._set_analysis(on=False)
        self._review.load(record)
        self._player.load(game, milestones)
        write("replay-player", player)
        write("replay-score", self._page.say.number(game.score))
        by_id("replay-score").setAttribute("data-value", str(game.score))
        show("replay-analysis", record.open_to_help)
        show("replay-practise", record.open_to_help)
        show("replay-race", record.info.seeded and game.moves)
        show("replay-owner", not record.mode.playable and record.listed)
        field("replay-mine").checked = record.info.mine
        self._player.seek(0)
        self._modal.present()
        self._player.scroll_to_top()
        # `autofocus` would log an error in another site's frame.
        by_id("replay-slider").focus(preventScroll=True, focusVisible=False)

    async def review(self, record: Record, number: int = 0, report: Report | None = None) -> None:
        """Open on the review's answer, or on move `number`. A report that is in hand is not made again."""
        await self.view(record)
        self._player.seek(record.game.moves)
        self._review.start(number, report)

    def close(self) -> None:
        if self._modal.is_open:
            self._modal.close()

    def _closed(self) -> None:
        self._player.stop()
        self._review.stop()
        self._set_analysis(on=False)
        address_bar.forget_link(self._link)

    def _key(self, event: KeyboardEvent) -> None:
        # Autofill sends key events that name no key.
        if self._page.top_dialog() == self._modal.element and hasattr(event, "key"):
            self._player.key(event)

    def _position(self) -> Position:
        return self._record.game.history.position(self._player.moves)

    def _show_position(self) -> None:
        focused = document.activeElement
        verdict = self._review.show_move()
        by_id("replay-practise").toggleAttribute("disabled", self._position().board.stuck)
        self._thinking.cancel()
        if self._analysing:
            self._thinking.start(self._analyse())
        elif verdict:
            self._player.board.mark(*verdict_marks(self._page.say, verdict))
        else:
            self._player.board.mark({})
        if within(focused, "#viewer [hidden], #viewer :disabled"):
            by_id("replay-slider").focus(preventScroll=True)

    def _toggle_analysis(self) -> None:
        self._set_analysis(on=not self._analysing)
        self._show_position()

    def _set_analysis(self, *, on: bool) -> None:
        self._analysing = on
        by_id("replay-analysis").setAttribute("aria-pressed", str(on).lower())
        self._thinking.cancel()

    async def _analyse(self) -> None:
        say, session, board = self._page.say, self._page.session, self._position().board
        try:
            with self._page.notices.busy() as report:
                hint = await self._coaching.hint(board, report)
        except ReadError:
            self._toggle_analysis()
            raise
        if hint.best and board == session.game.board:
            session.apply(NoteHint())  # it is a hint for the game on the screen
        self._player.board.mark(*chance_marks(say, hint))
        if not self._player.is_playing:
            spoken = commentary.spoken_chances(say, hint) or commentary.hint(say, hint)
            self._page.notices.announce(f"{self._player.description()} {spoken}")

    def _practise(self) -> None:
        self._page.session.apply(Practise(self._position()))
        self._page.return_to_board()

    async def _race(self) -> None:
        record, game = self._record, self._record.game
        self._player.pause()
        with self._page.notices.busy() as report:
            rival = await sliced(Rival.of(game), report)
        if self._modal.is_open and record is self._record:
            race = Race(game.history.start, game.seed, rival, record.mode.strict, resume=False)
            self._page.session.apply(race)
            self._page.return_to_board()

    def _offer(self) -> Job:
        self._player.pause()
        return self._share(self._record, self._player.moves)

    async def _set_mine(self, box: HTMLInputElement) -> None:
        record, mine = self._record, box.checked
        try:
            await self._library.set_mine(record.info.id, mine=mine)
        except ReadError:
            box.checked = not mine
            raise
        record.info.mine = mine
        if mine:
            self._review.pass_on(record)
