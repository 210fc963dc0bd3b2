"""Draws the coach's note, its marks and the autoplay bar. `app/coaching/adviser.py` decides what they say."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyscript import document

from game.app.ask_coach import Coaching
from game.app.coaching.adviser import Adviser, Button
from game.app.play.commands import ChangeSettings, Command
from game.app.play.marks import Marks
from game.browser.page import Page
from game.browser.platform.dom import field
from game.browser.play.inputs import Inputs
from game.browser.play.marked_board import MarkedBoard
from game.browser.play.outcome_view import OutcomeView
from game.core.page.elements import by_id, focus_board, show, within, write
from game.text.language import Language

if TYPE_CHECKING:
    from js import Event, HTMLInputElement

_KEYS_TO_THE_BAR = ("Tab", "Shift")
_KEYS_IN_THE_BAR = ("Enter", " ", "Home", "End")


class CoachPanel:
    def __init__(
        self, page: Page, coaching: Coaching, board: MarkedBoard, inputs: Inputs, outcome: OutcomeView
    ) -> None:
        self._page = page
        self._board = board
        self._marks = Marks({})
        self._command: Command | None = None
        self._has_note = self._is_loading = False
        self._adviser = adviser = Adviser(page.session, coaching, page.tasks, self)
        self.hint, self.toggle_autoplay = adviser.hint, adviser.toggle_autoplay
        self._outcome = outcome
        inputs.watchers.append(self._interrupt)
        page.on_event(adviser.hear)
        page.on_wording(adviser.advise)
        page.on_click("advice-action", self._act)
        page.on_click("advice-chances", adviser.toggle_chances)
        page.on_click("result-action", self._act)
        page.on_click("autoplay-stop", adviser.stop_autoplay)
        page.on_change("autoplay-speed", self._set_speed, live=True)
        # Left on the slider, the focus would take the arrow that is meant to stop the coach.
        page.on(by_id("autoplay-speed"), "click", lambda _: focus_board())
        adviser.advise()

    def second_chance(self) -> None:
        self._adviser.second_chance()

    def toggle_analysis(self) -> None:
        self._adviser.toggle_analysis()
        by_id("analysis").setAttribute("aria-pressed", str(self._adviser.analysing).lower())

    # The adviser's view

    @property
    def say(self) -> Language:
        return self._page.say

    def announce(self, text: str) -> None:
        self._page.notices.announce(text)

    def show_note(self, text: str, button: Button | None) -> None:
        """Show the coach's words: in the result's card at the end of a game, and otherwise in the note."""
        label, self._command = button or ("", None)
        self._has_note = True
        if self._page.session.record.over:
            write("result-advice", text)
            write("result-action", label)
            show("result-action", button)
        else:
            write("advice-text", text)
            write("advice-action", label)
            show("advice-action", button)
            show("advice", True)

    def show_marks(self, marks: Marks) -> None:
        self._marks = marks
        self._board.mark(*marks)

    def offer_chances(self, *, shown: bool) -> None:
        by_id("advice-chances").setAttribute("aria-pressed", str(shown).lower())
        show("advice-chances", True)

    def show_loading(self, share: float | None) -> None:
        if share is not None:
            write("coach-loading-text", self.say("coach.loading", percent=self.say.percent(share)))
        if self._is_loading != (share is not None):
            self._is_loading = share is not None
            show("coach-loading", self._is_loading)

    def show_autoplay(self, *, on: bool) -> None:
        if on:
            field("autoplay-speed").value = self._page.session.settings.autoplay.value
        elif by_id("autoplay-bar").contains(document.activeElement):
            focus_board()
        show("autoplay-bar", on)

    def make_way(self) -> None:
        self._outcome.make_way()

    def clear(self) -> None:
        self._board.erase(self._marks.labels)
        if self._has_note:
            self._command, self._has_note = None, False
            show("advice", False)
            show("advice-chances", False)
            write("result-advice", "")
            show("result-action", False)

    # Input

    def _act(self) -> None:
        if self._command is not None:
            focus_board()
            self._page.session.apply(self._command)

    def _interrupt(self, event: Event, intent: str | None) -> bool:
        """Stop autoplay at any input but its own controls and the way to them, and say whether it did."""
        key = getattr(event, "key", "")  # a press has none
        if not self._adviser.is_playing or intent == "autoplay" or key in _KEYS_TO_THE_BAR:
            return False
        if key in ("", *_KEYS_IN_THE_BAR) and within(event.target, "#autoplay-bar"):
            return False
        self._adviser.stop_autoplay()
        return True

    def _set_speed(self, slider: HTMLInputElement) -> None:
        session = self._page.session
        session.apply(ChangeSettings(session.settings.with_text("autoplay", slider.value)))
