"""What the menu tells of today's puzzle, the streak and the lessons."""

from game.app import streaks
from game.app.learning.achievements import LESSONS_DONE, puzzle_result
from game.app.learning.lesson_book import LESSONS
from game.app.learning.puzzle_book import level_of
from game.browser.page import Page
from game.browser.platform.dom import set_progress
from game.core.page.elements import show, write
from game.formats.summary import Summary


class MenuProgress:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._games: list[Summary] = []

    def draw(self) -> None:
        self._draw_puzzle()
        self._draw_lessons()

    def add_marathons(self, games: list[Summary]) -> None:
        """The games are read after the menu has opened, and may lengthen the streak."""
        self._games = games
        self._draw_puzzle()

    def _draw_puzzle(self) -> None:
        session, say = self._page.session, self._page.say
        today = session.clock.today()
        result, days = puzzle_result(session, today), streaks.streak(session, self._games, today)
        if result.over:
            write("menu-puzzle", say("menu.puzzle_solved") if result.moves else say("menu.puzzle_missed"))
        else:
            write("menu-puzzle", say(f"menu.puzzle_{level_of(today)}"))
        write("menu-streak-days", say("menu.streak", count=days))
        show("menu-streak", days)

    def _draw_lessons(self) -> None:
        kept = self._page.session.progress(LESSONS_DONE)
        done, say = sum(lesson.name in kept for lesson in LESSONS), self._page.say
        write(
            "menu-lessons",
            say("menu.lessons_done", done=done, all=len(LESSONS)) if done else say("menu.lessons"),
        )
        set_progress("menu-lessons-done", done / len(LESSONS))
        show("menu-lessons-done", done)
