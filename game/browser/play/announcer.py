"""Feedback that is not seen: words for a screen reader, and a buzz for a merge."""

from game.app.play import announcements
from game.app.play.events import Event, Moved, Redone, Switched, Undone
from game.browser.page import Page
from game.browser.platform.device import vibrate


class Announcer:
    def __init__(self, page: Page) -> None:
        self._page = page
        page.on_event(self._hear)

    def _hear(self, event: Event) -> None:
        page = self._page
        if isinstance(event, Moved | Undone | Redone | Switched):
            page.notices.clear_errors()  # they were about the action before this one
        if text := announcements.spoken(page.say, page.session, event):
            page.notices.announce(text)
        if isinstance(event, Moved) and page.session.settings.vibration and event.slide.points:
            vibrate()
