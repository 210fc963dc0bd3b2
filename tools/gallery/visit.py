"""One open page, led from state to state."""

from playwright.sync_api import Page, expect

from game import Direction, Game
from game.app.sharing import continue_link
from game.work import finished
from tools.samples import recorded

_MOST_MS = 120_000


class Visit:
    def __init__(self, page: Page) -> None:
        self.page = page
        page.set_default_timeout(_MOST_MS)

    def tidy(self) -> None:
        """Close whatever the last state left open."""
        while self.page.locator("dialog[open]").count():
            self.page.keyboard.press("Escape")
        self.click("#dismiss")
        self.page.evaluate("document.getElementById('toast').hidden = true")

    def follow(self, fragment: str) -> None:
        """Open a link, and wait until the page has taken it."""
        self.page.evaluate("fragment => { location.hash = fragment }", fragment)
        self.page.wait_for_function("() => !location.hash")

    def take_over(self, game: Game) -> None:
        """Put this game on the screen as the player's own."""
        self.page.evaluate("link => { location.hash = link }", link_to(game))
        self.see("#continue-mine")
        self.click("#continue-mine")
        self.see(f"#score[data-value='{game.score}']")

    def move(self, *directions: Direction) -> None:
        for direction in directions:
            self.page.keyboard.press(f"Arrow{direction.value.title()}")

    def click(self, selector: str) -> None:
        """Press a control wherever it is, even in a closed menu."""
        self.page.locator(selector).first.evaluate("control => control.click()")

    def open(self, dialog: str) -> None:
        self.click(f"#open-{dialog}")
        self.see(f"#{dialog}")

    def see(self, selector: str) -> None:
        expect(self.page.locator(selector).first).to_be_visible(timeout=_MOST_MS)

    def see_no(self, selector: str) -> None:
        expect(self.page.locator(selector)).to_be_hidden(timeout=_MOST_MS)


def link_to(game: Game) -> str:
    return finished(continue_link.write(recorded(game)))
