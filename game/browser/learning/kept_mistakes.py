"""The line in a review that says its mistakes were kept, and leads to the drill."""

from game.app.learning import drill
from game.app.tasks import Handler
from game.browser.page import Page
from game.coach.findings import Report
from game.core.page.elements import show, write
from game.rules.record import Record


class KeptMistakes:
    def __init__(self, page: Page, open_drill: Handler[[]]) -> None:
        self._page = page
        page.on_click("review-drill", open_drill)

    def collect(self, record: Record, report: Report) -> None:
        count = drill.collect(self._page.session, record, report)
        write("review-kept-text", self._page.say("drill.kept", count=count))
        show("review-kept", count)
