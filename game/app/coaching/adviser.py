"""The coach on the main screen: when it gives a hint, warns, analyses or plays, and what it says."""

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from game.app.ask_coach import Coaching
from game.app.coaching import autoplay, when_to_help
from game.app.play import announcements
from game.app.play.commands import CatchUp, Command, GoBack, NoteHint, TakeBack, TakeBackAutoplay, Undo
from game.app.play.events import Event, Moved, Redone, Refreshed, SettingsChanged, Switched, Undone
from game.app.play.marks import Marks, chance_marks, hint_marks
from game.app.play.scenes import offers_analysis, scene_of
from game.app.play.session import Session
from game.app.tasks import SingleJob, Tasks
from game.coach.findings import Hint
from game.core import captions
from game.errors import ReadError
from game.rules.board import Board, Direction
from game.rules.record import Outcome
from game.text import commentary
from game.text.language import Language
from game.work import OnProgress

T = TypeVar("T")
Button = tuple[str, Command]
"""A label, and what pressing it does."""


class AdviceView(Protocol):
    """Where the adviser's words go. `CoachPanel` is the page's."""

    @property
    def say(self) -> Language: ...
    def announce(self, text: str) -> None: ...
    def show_note(self, text: str, button: Button | None) -> None: ...
    def show_marks(self, marks: Marks) -> None: ...
    def offer_chances(self, *, shown: bool) -> None:
        """Add the button to the note that shows, or hides, the chance of each direction."""

    def show_loading(self, share: float | None) -> None: ...
    def show_autoplay(self, *, on: bool) -> None: ...
    def make_way(self) -> None:
        """End the celebration of a win, which covers the note."""

    def clear(self) -> None:
        """Take away the note and the marks."""


class Adviser:
    def __init__(self, session: Session, coaching: Coaching, tasks: Tasks, view: AdviceView) -> None:
        self.analysing = False
        self._session = session
        self._coaching = coaching
        self._view = view
        self._thinking, self._playing = SingleJob(tasks), SingleJob(tasks)
        self._complained = False
        self._hint: Hint | None = None
        self._with_chances = False
        self._subject = self._situation()

    @property
    def is_playing(self) -> bool:
        return self._playing.running

    def hint(self) -> None:
        if self._begin_help():
            self._with_chances = False
            self._thinking.start(self._show_hint())

    def toggle_chances(self) -> None:
        """The choice lasts while hints come unasked."""
        self._with_chances = not self._with_chances
        self._mark_hint()

    def second_chance(self) -> None:
        if captions.offers_second_chance(scene_of(self._session)):
            self._thinking.start(self._go_back_to_health())

    def toggle_analysis(self) -> None:
        self.analysing, self._complained = not self.analysing, False
        self.advise()

    def toggle_autoplay(self) -> None:
        if self.is_playing:
            self.stop_autoplay()
        elif self._begin_help():
            self._playing.start(self._autoplay())

    def stop_autoplay(self) -> None:
        self._playing.cancel()
        self._view.show_autoplay(on=False)
        self.advise()
        if self._session.record.autoplay_run:
            result = captions.result(self._view.say, scene_of(self._session)) or ""
            self._view.announce(f"{self._run_summary()} {result}".strip())

    def hear(self, event: Event) -> None:
        if not isinstance(event, Moved | Undone | Redone | Switched | Refreshed | SettingsChanged):
            return
        subject, self._subject = self._subject, self._situation()
        if subject == self._subject or (isinstance(event, Moved) and event.by_coach):
            return
        if self.is_playing:
            self.stop_autoplay()
        else:
            self.advise(event)

    def advise(self, event: Event | None = None) -> None:
        """Say whatever is said unasked about the board as it stands."""
        if self.is_playing:
            return
        self._clear()
        session = self._session
        if session.record.autoplay_run:
            self._view.show_note(self._run_summary(), self._standing_button())
        guarded = when_to_help.guarded_move(session, event)
        if guarded:
            session.apply(NoteHint())  # no warning also tells the player that the move was safe
        if guarded or when_to_help.hints_stay_on(session) or self._analyses():
            # What is announced now replaces what was announced of the move, so it repeats that.
            happened = announcements.spoken(self._view.say, session, event) if event else ""
            self._thinking.start(self._volunteer(guarded, happened))

    def _begin_help(self) -> bool:
        """Clear the way for help, or say why there is none: the buttons are off then, but a key can ask."""
        if not when_to_help.can_help(self._session):
            self._view.announce(
                self._view.say("hint.no_move" if self._session.game.over else "coach.no_help")
            )
            return False
        self._view.make_way()
        self._clear()
        return True

    def _clear(self) -> None:
        self._thinking.cancel()
        self._hint = None
        self._view.clear()

    def _situation(self) -> object:
        """What advice depends on: it holds until one of these changes."""
        session = self._session
        return session.record.id, session.game.board, session.settings.hints

    def _analyses(self) -> bool:
        return self.analysing and offers_analysis(self._session)

    async def _volunteer(self, guarded: Direction | None, happened: str) -> None:
        try:
            if guarded and await self._warn(guarded, happened):
                return
            if when_to_help.hints_stay_on(self._session):
                await self._show_hint(happened)
            elif self._analyses():
                await self._show_chances(happened)
        except ReadError:
            # A coach that cannot be loaded says so once, not at every move.
            if not self._complained:
                self._complained = True
                raise

    async def _warn(self, direction: Direction, happened: str) -> bool:
        """Warn of the last move, if it was a serious mistake."""
        say, game = self._view.say, self._session.game
        verdict = await self._coaching.judge(game.history.position(game.moves - 1).board, direction)
        if verdict.grade.serious:
            warning = commentary.guard(say, verdict)
            brief = say("guard.warning", played=say(f"way.{direction.value}"))
            if game.over:  # the result has its own Undo
                self._view.show_note(brief, None)
            else:
                self._view.show_note(warning, (say("page.undo"), Undo()))
            self._view.announce(f"{happened} {warning}")
        return verdict.grade.serious

    async def _show_hint(self, happened: str = "") -> None:
        hint, say = await self._take_hint(), self._view.say
        text = commentary.hint(say, hint)
        self._hint = hint
        self._view.show_note(text, self._standing_button())
        self._mark_hint()
        self._view.announce(f"{happened} {text} {commentary.spoken_chances(say, hint)}".strip())

    def _mark_hint(self) -> None:
        if hint := self._hint:
            has_chances = bool(hint.chances or hint.survival)
            shown = has_chances and (self._with_chances or self._analyses())
            self._view.show_marks(hint_marks(self._view.say, hint, with_chances=shown))
            if has_chances and not self._analyses():
                self._view.offer_chances(shown=shown)

    async def _show_chances(self, happened: str) -> None:
        hint, say = await self._take_hint(), self._view.say
        self._view.show_marks(chance_marks(say, hint))
        spoken = commentary.spoken_chances(say, hint) or commentary.hint(say, hint)
        self._view.announce(f"{happened} {spoken}".strip())

    async def _go_back_to_health(self) -> None:
        session, say, subject = self._session, self._view.say, self._situation()
        self._view.show_note(say("coach.looking_back"), None)
        try:
            healthy = await self._coaching.second_chance(session.game)
        except ReadError:
            self.advise()
            raise
        session.apply(CatchUp())
        if healthy is not None and self._situation() == subject:
            moves = session.game.moves - healthy
            session.apply(TakeBack(moves))
            text = say("coach.went_back", count=moves)
            self._view.show_note(text, self._standing_button())
            self._view.announce(text)

    async def _take_hint(self) -> Hint:
        hint = await self._ask(self._coaching.hint, self._session.game.board)
        self._session.apply(NoteHint())
        return hint

    async def _ask(self, question: Callable[[Board, OnProgress], Awaitable[T]], board: Board) -> T:
        """Ask the coach, and show its download if it needs one."""
        try:
            return await question(board, self._view.show_loading)
        finally:
            self._view.show_loading(None)

    async def _autoplay(self) -> None:
        self._view.show_autoplay(on=True)
        self._view.announce(self._view.say("coach.autoplay_on"))
        try:
            await autoplay.play(self._session, lambda board: self._ask(self._coaching.autoplay_move, board))
        finally:
            if self._playing.is_caller:
                self.stop_autoplay()

    def _run_summary(self) -> str:
        say, session = self._view.say, self._session
        played = say("coach.autoplayed", count=session.record.autoplay_run)
        if session.outcome is Outcome.WON:
            return f"{played} {say('coach.paused', goal=str(session.goal))}"
        return played

    def _standing_button(self) -> Button | None:
        """The button of a note that stays. Such a note hides the tip, so it carries the tip's way back."""
        say, session = self._view.say, self._session
        if session.record.autoplay_run:
            return say("coach.take_back"), TakeBackAutoplay()
        if session.switcher.way_back and when_to_help.hints_stay_on(session):
            return captions.way_back(say, scene_of(session)), GoBack()
        return None
