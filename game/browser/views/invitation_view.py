"""The dot that says today's puzzle is waiting, and the line that offers it or the lessons."""

from collections.abc import Callable

from pyscript import document

from game.app.events import Event, Moved, Refreshed, Switched, Undone
from game.app.learning.invitations import Invitations, Offer
from game.browser.page import Page
from game.browser.platform import address_bar
from game.core.page.elements import by_id, focus_board, show, write

_CALENDAR_SECONDS = 60


class InvitationView:
    def __init__(self, page: Page, *, lessons: Callable[[], None], puzzle: Callable[[], None]) -> None:
        self._page = page
        self._accept = {Offer.LESSONS: lessons, Offer.PUZZLE: puzzle}
        self._invitations = Invitations(page.session)
        self._offer: Offer | None = None
        page.on_event(self._hear)
        page.on_wording(self.draw)
        page.on(document, "visibilitychange", lambda _: self._follow_calendar())
        page.on_click("open-menu", self._follow_calendar)
        page.tasks.later(_CALENDAR_SECONDS, self._watch_calendar)
        page.on_click("invitation-accept", self._accepted)
        page.on_click("invitation-dismiss", self._dismiss)

    def draw(self) -> None:
        self._draw_dot()
        self._draw_offer(self._invitations.offer())

    def _watch_calendar(self) -> None:
        self._page.tasks.later(_CALENDAR_SECONDS, self._watch_calendar)
        self._follow_calendar()

    def _follow_calendar(self) -> None:
        if not address_bar.embeds_a_game():
            self._invitations.follow_calendar()
        self.draw()

    def _hear(self, event: Event) -> None:
        if isinstance(event, Moved | Undone | Switched | Refreshed):
            if (offer := self._invitations.offer()) is not self._offer:
                self._draw_offer(offer)
            if isinstance(event, Refreshed) or self._page.session.mode.move_limit:
                self._page.tasks.later(0, self._draw_dot)  # once the puzzle has kept its result

    def _draw_dot(self) -> None:
        waits = self._invitations.puzzle_waits()
        by_id("open-menu").toggleAttribute("data-waiting", waits)
        by_id("open-menu").title = self._page.say("puzzle.waiting") if waits else ""
        show("puzzle-waiting", waits)

    def _draw_offer(self, offer: Offer | None) -> None:
        self._offer, say = offer, self._page.say
        show("invitation", offer)
        if offer is Offer.LESSONS:
            write("invitation-text", say("learn.offer"))
            write("invitation-accept", say("learn.lessons"))
        elif offer is Offer.PUZZLE:
            write("invitation-text", say("puzzle.waiting"))
            write("invitation-accept", say("modes.play"))

    def _accepted(self) -> None:
        offer = self._offer
        self._dismiss()
        if offer:
            self._accept[offer]()

    def _dismiss(self) -> None:
        focus_board()
        self._invitations.dismiss()
        self._draw_offer(None)
