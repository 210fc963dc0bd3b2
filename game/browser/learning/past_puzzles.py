"""The date field, in Ways to play, that opens an earlier day's puzzle."""

from game.app.learning.puzzle_book import FIRST_DAY
from game.app.tasks import Handler
from game.browser.page import Page
from game.browser.platform.dom import field


class PastPuzzles:
    def __init__(self, page: Page, *, open_puzzle: Handler[[str]]) -> None:
        self._page = page
        page.on_click("play-earlier", lambda: open_puzzle(field("puzzle-day").value))

    def draw(self) -> None:
        day, today = field("puzzle-day"), self._page.session.clock.today()
        day.setAttribute("min", FIRST_DAY)
        if not day.value or day.getAttribute("max") != today:
            day.value = today
        day.setAttribute("max", today)
