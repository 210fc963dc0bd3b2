"""Names the friend above the score to beat, and calls for the result when the race ends."""

from game.app import rivalries
from game.app.play.events import Blocked, Event, Moved
from game.app.rivalries import Side
from game.app.tasks import Handler, Job
from game.browser.page import Page
from game.browser.platform import address_bar
from game.core.page.elements import by_id


class RaceView:
    def __init__(self, page: Page, *, ended: Handler[[Side]]) -> None:
        self._page = page
        self._ended = ended
        page.on_event(self._hear)
        page.on_wording(self.draw)
        self.draw()

    def draw(self) -> None:
        rival = rivalries.on_screen(self._page.session)
        name = rival.name if rival else ""
        by_id("target-box").firstElementChild.textContent = name or self._page.say("page.target")

    def _hear(self, event: Event) -> Job | None:
        session = self._page.session
        if not isinstance(event, Moved | Blocked):
            self.draw()
        elif isinstance(event, Moved) and session.record.rival and session.record.over:
            rival = rivalries.on_screen(session)
            if rival and not address_bar.embeds_a_game():
                return self._ended(rival)
        return None
