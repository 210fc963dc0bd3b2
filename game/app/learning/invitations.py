"""What the main screen offers unasked: what waits today and, once each, the lessons and keeping games."""

from enum import Enum

from game.app.learning import drill
from game.app.learning.achievements import LESSONS_DONE, OFFERS_MADE, puzzle_result
from game.app.play.commands import NoteProgress
from game.app.play.session import Session
from game.core.waiting import AWAY_MS
from game.storage.progress import ProgressEntry

NEWCOMER_BEST = 3000
"""About what a first game scores."""
LESSON_OFFER_MOVES = range(12, 40)
"""The line on how to play has gone by then."""
KEEPING_OFFER_MOVES = range(40, 100)
"""The browser has been asked to keep the saves by then."""


class Offer(Enum):
    LESSONS = "lessons"
    PUZZLE = "puzzle"
    DRILL = "drill"
    KEEP = "keep"
    IMPORT = "import"


class Invitations:
    def __init__(self, session: Session, *, has_own_storage: bool = False) -> None:
        """An installed app `has_own_storage` where it cannot see the games played in the browser."""
        self._session = session
        self._import_on_show = has_own_storage and not session.best
        self._keeping_is_new, self._keeping_on_show = True, False
        self._lessons_are_new = not (session.progress(LESSONS_DONE) or session.progress(OFFERS_MADE))
        self._lessons_on_show = False
        self._greeting: Offer | None = None
        self._greet()
        self._day, self._left_overnight = session.clock.today(), ""

    def follow_calendar(self) -> None:
        """Leave yesterday's result if the page stays open past midnight, as a new visit would."""
        session, today = self._session, self._session.clock.today()
        if today != self._day:
            self._day, self._left_overnight = today, session.record.id
        if session.record.id == self._left_overnight and session.leave_earlier_days_game():
            self._left_overnight = ""
            self._greet()

    def puzzle_waits(self) -> bool:
        return not puzzle_result(self._session, self._session.clock.today()).over

    def keeping_is_due(self) -> bool:
        """Whether it is time to ask if the saves are safe; true once. If not, call `offer_keeping`."""
        if not (self._keeping_is_new and self._is_time_for_keeping()):
            return False
        self._keeping_is_new = False
        return Offer.KEEP.value not in self._session.progress(OFFERS_MADE)

    def offer_keeping(self) -> None:
        self._keeping_on_show = True
        self._session.apply(NoteProgress(OFFERS_MADE, Offer.KEEP.value, ProgressEntry(1)))

    def offer(self) -> Offer | None:
        """The offer to show now. This is asked after every move, so it seldom reads anything."""
        session = self._session
        if self._place() != self._arrival:
            self._greeting = None
        free = session.mode.ordinary
        in_time = free and session.game.moves in LESSON_OFFER_MOVES and session.best < NEWCOMER_BEST
        if in_time and self._lessons_are_new:
            self._lessons_are_new = False
            self._lessons_on_show = not (session.progress(LESSONS_DONE) or session.progress(OFFERS_MADE))
            session.apply(NoteProgress(OFFERS_MADE, Offer.LESSONS.value, ProgressEntry(1)))
        self._lessons_on_show &= in_time
        if self._lessons_on_show:
            return Offer.LESSONS
        self._keeping_on_show = self._keeping_on_show and self._is_time_for_keeping()
        if self._keeping_on_show:
            return Offer.KEEP
        self._import_on_show &= not session.game.moves and not session.best
        if self._import_on_show and free:
            return Offer.IMPORT
        return self._greeting if free and session.switcher.way_back is None else None

    def dismiss(self) -> None:
        self._lessons_on_show, self._greeting = False, None
        self._keeping_on_show = self._import_on_show = False

    def _greet(self) -> None:
        """Until the next move, tell a player who is practised, or has come back, of what waits."""
        session = self._session
        is_back = session.record.touched and session.clock.now() - session.record.info.updated > AWAY_MS
        self._arrival, self._greeting = self._place(), None
        if is_back or session.best >= NEWCOMER_BEST:
            self._greeting = (
                Offer.PUZZLE if self.puzzle_waits() else Offer.DRILL if drill.due(session) else None
            )

    def _is_time_for_keeping(self) -> bool:
        session = self._session
        return (
            session.game.moves in KEEPING_OFFER_MOVES
            and session.mode.ordinary
            and session.best >= NEWCOMER_BEST
        )

    def _place(self) -> tuple[str, int]:
        return self._session.record.info.id, self._session.game.moves
