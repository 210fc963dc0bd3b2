"""The dot that says today's puzzle is waiting, and the line that makes an offer."""

from collections.abc import Mapping

from pyscript import document

from game.app.learning.invitations import Invitations, Offer
from game.app.play.events import Event, Moved, Refreshed, Switched, Undone
from game.app.tasks import Handler, Job
from game.browser.page import Page
from game.browser.platform import address_bar, device
from game.core.page.elements import by_id, focus_board, show, write

_CALENDAR_SECONDS = 60
_WORDS = {
    Offer.LESSONS: ("learn.offer", "learn.lessons"),
    Offer.PUZZLE: ("puzzle.waiting", "modes.play"),
    Offer.DRILL: ("drill.waiting", "drill.practise"),
    Offer.KEEP: ("saves.at_risk", "saves.keep"),
    Offer.IMPORT: ("saves.played_before", "saves.paste"),
}
"""Each offer's sentence, and its button."""


class InvitationView:
    def __init__(self, page: Page, accept: Mapping[Offer, Handler[[]]]) -> None:
        self._page = page
        self._accept = accept
        self._invitations = Invitations(page.session, has_own_storage=device.is_home_screen_app())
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
            if isinstance(event, Moved) and not event.by_coach and self._invitations.keeping_is_due():
                self._page.tasks.spawn(self._offer_keeping())
            if isinstance(event, Refreshed) or self._page.session.mode.move_limit:
                self._page.tasks.later(0, self._draw_dot)  # once the puzzle has kept its result

    async def _offer_keeping(self) -> None:
        is_embedded = document.documentElement.hasAttribute("data-embed")
        if not is_embedded and not await device.saves_are_safe():
            self._invitations.offer_keeping()
            self.draw()

    def _draw_dot(self) -> None:
        waits = self._invitations.puzzle_waits()
        by_id("open-menu").toggleAttribute("data-waiting", waits)
        by_id("open-menu").title = self._page.say("puzzle.waiting") if waits else ""
        show("puzzle-waiting", waits)

    def _draw_offer(self, offer: Offer | None) -> None:
        self._offer, say = offer, self._page.say
        if not offer and by_id("invitation").contains(document.activeElement):
            focus_board()
        show("invitation", offer)
        if offer:
            sentence, button = _WORDS[offer]
            write("invitation-text", say(sentence))
            write("invitation-accept", say(button))

    def _accepted(self) -> Job | None:
        offer = self._offer
        if offer is not Offer.IMPORT:  # it stays until games have come, as they may need copying first
            self._dismiss()
        return self._accept[offer]() if offer else None

    def _dismiss(self) -> None:
        focus_board()
        self._invitations.dismiss()
        self._draw_offer(None)
