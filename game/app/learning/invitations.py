"""What the main screen offers unasked: the lessons, once, and today's puzzle."""

from enum import Enum

from game.app.commands import NoteProgress
from game.app.learning.achievements import LESSONS_DONE, OFFERS_MADE, puzzle_result
from game.app.session import Session
from game.storage.progress import Mark

NEWCOMER_BEST = 3000
"""About what a first game scores."""
LESSON_OFFER_MOVES = range(12, 40)
"""The line on how to play has gone by then."""


class Offer(Enum):
    LESSONS = "lessons"
    PUZZLE = "puzzle"


class Invitations:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._lessons_are_new = not (session.progress(LESSONS_DONE) or session.progress(OFFERS_MADE))
        self._lessons_on_show = False
        self._arrival: tuple[str, int] | None = self._place() if self.puzzle_waits() else None
        self._day, self._left_overnight = session.clock.today(), ""

    def follow_calendar(self) -> None:
        """A page that stays open past midnight leaves yesterday's result, as a new visit would."""
        session, today = self._session, self._session.clock.today()
        if today != self._day:
            self._day, self._left_overnight = today, session.record.id
        if session.record.id == self._left_overnight and session.leave_old_daily():
            self._left_overnight = ""
            self._arrival = self._place() if self.puzzle_waits() else None

    def puzzle_waits(self) -> bool:
        return not puzzle_result(self._session, self._session.clock.today()).over

    def offer(self) -> Offer | None:
        """What to show now. It is asked after every move, so it seldom reads anything."""
        session = self._session
        if self._place() != self._arrival:
            self._arrival = None
        free = session.mode.ordinary
        in_time = free and session.game.moves in LESSON_OFFER_MOVES and session.best < NEWCOMER_BEST
        if in_time and self._lessons_are_new:
            self._lessons_are_new = False
            self._lessons_on_show = not (session.progress(LESSONS_DONE) or session.progress(OFFERS_MADE))
            session.apply(NoteProgress(OFFERS_MADE, Offer.LESSONS.value, Mark(1)))
        self._lessons_on_show &= in_time
        if self._lessons_on_show:
            return Offer.LESSONS
        greets = self._arrival and free and session.best >= NEWCOMER_BEST and session.way_back is None
        return Offer.PUZZLE if greets else None

    def dismiss(self) -> None:
        self._lessons_on_show, self._arrival = False, None

    def _place(self) -> tuple[str, int]:
        return self._session.record.facts.id, self._session.game.moves
