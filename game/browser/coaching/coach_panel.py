"""The coach on the main screen: hints, the guard, analysis and autoplay."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from pyscript import document

from game.app.ask_coach import Coaching
from game.app.coaching import advice, autoplay
from game.app.play import announcements
from game.app.play.commands import ChangeSettings, Command, GoBack, NoteHint, TakeBackAutoplay, Undo
from game.app.play.events import Event, Moved, Redone, Refreshed, SettingsChanged, Switched, Undone
from game.app.play.scenes import offers_analysis, scene_of
from game.browser.page import Page
from game.browser.platform.dom import field
from game.browser.play.inputs import Inputs
from game.browser.play.marked_board import MarkedBoard
from game.browser.play.outcome_view import OutcomeView
from game.core import captions
from game.core.page.elements import by_id, focus_board, show, within, write
from game.errors import ReadError
from game.rules.board import Board, Direction
from game.rules.record import Outcome
from game.text import commentary

if TYPE_CHECKING:
    from js import Event as DomEvent
    from js import HTMLInputElement

_KEYS_TO_THE_BAR = ("Tab", "Shift")
_KEYS_IN_THE_BAR = ("Enter", " ", "Home", "End")


class _Action(NamedTuple):
    label: str
    command: Command


class CoachPanel:
    def __init__(
        self, page: Page, coaching: Coaching, board: MarkedBoard, inputs: Inputs, outcome: OutcomeView
    ) -> None:
        self._page = page
        self._session = page.session
        self._coaching = coaching
        self._board = board
        self._outcome = outcome
        self._thinking: asyncio.Task[None] | None = None
        self._playing: asyncio.Task[None] | None = None
        self._action: _Action | None = None
        self._noting = self._analysing = self._complained = False
        self._subject = self._situation()
        inputs.watchers.append(self._interrupt)
        page.on_event(self._hear)
        page.on_wording(self._advise)
        page.on_click("advice-action", self._act)
        page.on_click("result-action", self._act)
        page.on_click("autoplay-stop", self._stop_autoplay)
        page.on_change("autoplay-speed", self._set_speed, live=True)
        # Left on the slider, the focus would take the arrow that is meant to stop the coach.
        page.on(by_id("autoplay-speed"), "click", lambda _: focus_board())
        self._advise()

    def hint(self) -> None:
        if self._may_help():
            self._outcome.make_way()
            self._clear()
            self._thinking = self._page.tasks.spawn(self._show_hint())

    def toggle_analysis(self) -> None:
        self._analysing = not self._analysing
        self._complained = False
        by_id("analysis").setAttribute("aria-pressed", str(self._analysing).lower())
        self._advise()

    def toggle_autoplay(self) -> None:
        if self._playing:
            self._stop_autoplay()
        elif self._may_help():
            self._outcome.make_way()
            self._clear()
            self._playing = self._page.tasks.spawn(self._autoplay())

    def _may_help(self) -> bool:
        """The buttons are off where it may not, but a key can still ask."""
        if not advice.can_help(self._session):
            key = "hint.no_move" if self._session.game.over else "coach.no_help"
            self._page.notices.announce(self._page.say(key))
        return advice.can_help(self._session)

    # Advice

    def _hear(self, event: Event) -> None:
        if not isinstance(event, Moved | Undone | Redone | Switched | Refreshed | SettingsChanged):
            return
        subject, self._subject = self._subject, self._situation()
        if subject == self._subject or (isinstance(event, Moved) and event.by_coach):
            return
        if self._playing:
            self._stop_autoplay()
        else:
            self._advise(event)

    def _situation(self) -> object:
        """Advice holds until one of these changes."""
        session = self._session
        return session.record.info.id, session.game.board, session.settings.hints

    def _advise(self, event: Event | None = None) -> None:
        """Say whatever is said unasked about the board as it stands."""
        if self._playing:
            return
        self._clear()
        session = self._session
        if session.record.autoplay_run:
            self._tell(self._run_summary(), self._standing_action())
        guarded = advice.guarded_move(session, event)
        if guarded:
            session.apply(NoteHint())  # the guard's silence is help too
        if guarded or advice.hints_stay_on(session) or self._analyses():
            # What is announced now replaces what was announced of the move, so it repeats that.
            happened = announcements.spoken(self._page.say, session, event) if event else ""
            self._thinking = self._page.tasks.spawn(self._volunteer(guarded, happened))

    def _analyses(self) -> bool:
        return self._analysing and offers_analysis(self._session)

    async def _volunteer(self, guarded: Direction | None, happened: str) -> None:
        try:
            warned = guarded is not None and await self._guard(guarded, happened)
            if advice.hints_stay_on(self._session) and not warned:
                await self._show_hint(happened)
            elif self._analyses() and not warned:
                await self._show_chances(happened)
        except ReadError:
            # A coach that cannot be loaded says so once, not at every move.
            if not self._complained:
                self._complained = True
                raise

    async def _guard(self, direction: Direction, happened: str) -> bool:
        say, game = self._page.say, self._session.game
        verdict = await self._coaching.judge(game.history.position(game.moves - 1).board, direction)
        if verdict.grade.serious:
            warning = commentary.guard(say, verdict)
            brief = say("guard.warning", played=say(f"way.{direction.value}"))
            self._tell(brief if game.over else warning, _Action(say("page.undo"), Undo()))
            self._page.notices.announce(f"{happened} {warning}")
        return verdict.grade.serious

    async def _show_hint(self, happened: str = "") -> None:
        say = self._page.say
        with self._loading() as report:
            hint = await self._coaching.hint(self._session.game.board, report)
        self._session.apply(NoteHint())
        self._board.mark(*advice.hint_marks(say, hint))
        text = commentary.hint(say, hint)
        self._tell(text, self._standing_action())
        self._page.notices.announce(f"{happened} {text} {commentary.spoken_chances(say, hint)}".strip())

    async def _show_chances(self, happened: str) -> None:
        say = self._page.say
        with self._loading() as report:
            hint = await self._coaching.hint(self._session.game.board, report)
        self._session.apply(NoteHint())
        self._board.mark(*advice.chance_marks(say, hint))
        spoken = commentary.spoken_chances(say, hint) or commentary.hint(say, hint)
        self._page.notices.announce(f"{happened} {spoken}".strip())

    # Autoplay

    async def _autoplay(self) -> None:
        async def choose(board: Board) -> Direction | None:
            with self._loading() as report:
                return await self._coaching.autoplay_move(board, report)

        field("autoplay-speed").value = self._session.settings.autoplay.value
        show("autoplay-bar", True)
        self._page.notices.announce(self._page.say("coach.autoplay_on"))
        try:
            await autoplay.play(self._session, choose)
        finally:
            if self._playing is asyncio.current_task():
                self._stop_autoplay()

    def _interrupt(self, event: DomEvent, intent: str | None) -> bool:
        """Any input stops autoplay, but for its own controls and the way to them."""
        key = getattr(event, "key", "")  # a press has none
        if not self._playing or intent == "autoplay" or key in _KEYS_TO_THE_BAR:
            return False
        if key in ("", *_KEYS_IN_THE_BAR) and within(event.target, "#autoplay-bar"):
            return False
        self._stop_autoplay()
        return True

    def _stop_autoplay(self) -> None:
        task, self._playing = self._playing, None
        if task and task is not asyncio.current_task():
            task.cancel()
        if by_id("autoplay-bar").contains(document.activeElement):
            focus_board()
        show("autoplay-bar", False)
        self._advise()
        if self._session.record.autoplay_run:
            result = captions.result(self._page.say, scene_of(self._session)) or ""
            self._page.notices.announce(f"{self._run_summary()} {result}".strip())

    def _set_speed(self, slider: HTMLInputElement) -> None:
        self._session.apply(ChangeSettings(self._session.settings.with_text("autoplay", slider.value)))

    def _run_summary(self) -> str:
        say, session = self._page.say, self._session
        played = say("coach.autoplayed", count=session.record.autoplay_run)
        if session.outcome is Outcome.WON:
            return f"{played} {say('coach.paused', goal=str(session.goal))}"
        return played

    # The note

    def _standing_action(self) -> _Action | None:
        """The note hides the tip, so one that stays carries the tip's way back."""
        say, session = self._page.say, self._session
        if session.record.autoplay_run:
            return _Action(say("coach.take_back"), TakeBackAutoplay())
        if session.way_back and advice.hints_stay_on(session):
            return _Action(captions.way_back(say, scene_of(session)), GoBack())
        return None

    def _act(self) -> None:
        if self._action:
            focus_board()
            self._session.apply(self._action.command)

    @contextmanager
    def _loading(self) -> Iterator[Callable[[float], None]]:
        """Gives a callback that shows how much of the coach has come. It is called only during a download."""
        shown = False

        def report(share: float) -> None:
            nonlocal shown
            shown = True
            write(
                "coach-loading-text", self._page.say("coach.loading", percent=self._page.say.percent(share))
            )
            show("coach-loading", True)

        try:
            yield report
        finally:
            if shown:
                show("coach-loading", False)

    def _tell(self, text: str, action: _Action | None) -> None:
        """At the end of a game the result has the note, so the words go into its card."""
        self._action, self._noting = action, True
        label = action.label if action else ""
        if self._session.record.over:
            write("result-advice", text)
            write("result-action", label)
            show("result-action", action)
        else:
            write("advice-text", text)
            write("advice-action", label)
            show("advice-action", action)
            show("advice", True)

    def _clear(self) -> None:
        if self._thinking:
            self._thinking.cancel()
            self._thinking = None
            self._board.mark({})
        if self._noting:
            self._action, self._noting = None, False
            show("advice", False)
            write("result-advice", "")
            show("result-action", False)
