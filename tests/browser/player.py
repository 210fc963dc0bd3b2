"""Drives the page as a person would, and reads it through its public hooks."""

import time

from playwright.sync_api import expect

from game import Board, Direction
from game.app.coach_files import BEGINNER_FILES
from game.core.presses import DOUBLE_TAP_MS
from game.site.identity import Identity
from game.storage.store import NAME

STORAGE = Identity.read().storage
KEYS = {direction: f"Arrow{direction.value.title()}" for direction in Direction}

_ROWS = """(selector) => {
  const board = document.querySelector(selector);
  const rows = Array.from({ length: board.dataset.rows }, () => Array(+board.dataset.columns).fill(0));
  for (const { dataset, textContent } of board.querySelectorAll(".tile[data-value]")) {
    if (rows[dataset.row][dataset.col] || textContent !== dataset.value) throw new Error("misdrawn");
    rows[dataset.row][dataset.col] = +dataset.value;
  }
  return rows;
}"""
_UNTIL_KEPT = """async (name) => {
  const deadline = performance.now() + 30_000;
  while (!(await py2048.isKept(name))) {
    if (performance.now() > deadline) throw new Error(`${name} was never kept`);
    await new Promise(requestAnimationFrame);
  }
}"""

_NOTE_CLICKS = "addEventListener('click', (event) => { self.clickedAt = event.timeStamp }, true)"
_RESTED = "(gap) => !(performance.now() - self.clickedAt < gap)"


class Player:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.errors, self.expected_errors = [], []
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.add_init_script(_NOTE_CLICKS)
        self._devtools = None

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def open(self, fragment="", state="ready"):
        self.page.goto(self.url + fragment, wait_until="commit")
        return self.wait_until(state)

    def follow(self, fragment):
        """Change the link of the open page, and wait until the page has taken it."""
        self.page.evaluate("fragment => { location.hash = fragment }", fragment)
        expect(self.page).to_have_url(self.url)

    def reload(self):
        self.page.reload(wait_until="commit")
        return self.wait_until("ready")

    def wait_until(self, state):
        self.page.wait_for_selector("#board", state="attached")
        if state != "loading":
            self.page.wait_for_selector("html:not([data-state=loading])", state="attached")
        assert self["html"].get_attribute("data-state") == state, self["#alert"].text_content()
        return self

    def board(self, selector="#board"):
        return Board.from_rows(self.page.evaluate(_ROWS, selector))

    def number(self, name):
        return int(self[f"#{name}"].get_attribute("data-value"))

    def message(self):
        return self["#message"].get_attribute("data-kind")

    def said(self):
        return self["[role=status]"].text_content().strip()

    def shows(self, game):
        assert (self.board(), self.number("score")) == (game.board, game.score)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(KEYS.get(key, key))

    def play(self, game, directions):
        """Make the same moves here and in the rules."""
        for direction in directions:
            self.press(direction)
            game.move(direction)

    def click(self, selector):
        """A deliberate click. A script is quick enough for two in one place to make a double tap."""
        self.rest()
        self[selector].click()

    def rest(self):
        self.page.wait_for_function(_RESTED, arg=DOUBLE_TAP_MS, polling=30)

    def double_tap(self, selector):
        self.settle()
        x, y = self.centre(selector)
        self.rest()
        # The events carry their own times, 170 ms apart, however busy the machine is.
        now = time.time()
        for when in (now, now + 0.17):
            for kind in ("mousePressed", "mouseReleased"):
                self.devtools(
                    "Input.dispatchMouseEvent",
                    type=kind,
                    x=x,
                    y=y,
                    button="left",
                    clickCount=1,
                    timestamp=when,
                )
            self.settle()

    def as_soon_as(self, condition, action):
        """Has the page itself act, in the very task that makes the condition true. Both are JavaScript."""
        self.page.evaluate(
            f"""void new MutationObserver((_, observer) => {{
              if ({condition}) observer.disconnect(), {action};
            }}).observe(document, {{ subtree: true, childList: true, attributes: true }})"""
        )

    def menu(self, item):
        self.click("#open-menu")
        self.click(item)
        self.rest()

    def dialog(self, name):
        self.menu(f"#open-{name}")
        expect(self[f"#{name}"]).to_be_visible()

    def choose_file(self, data, name="game.vrs"):
        self["#import-file"].set_input_files(
            {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        )

    def download(self, selector):
        with self.page.expect_download() as download:
            self.click(selector)
        return download.value.path().read_bytes()

    def storage(self):
        """Under our own keys, also in a fork that has taken another name for its saves."""
        values = self.page.evaluate("({ ...localStorage })")
        return {key.replace(STORAGE, NAME, 1): value for key, value in values.items()}

    def devtools(self, method, **parameters):
        self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
        return self._devtools.send(method, parameters)

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self.devtools("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=fingers)

    def swipe(self, start, travel, end="End"):
        self.touch("Start", start)
        for step in range(1, 5):
            self.touch("Move", (start[0] + travel[0] * step / 4, start[1] + travel[1] * step / 4))
        self.touch(end)

    def centre(self, selector):
        box = self[selector].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def settle(self):
        self.page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")

    def wait_for_open_games(self, games):
        """Wait until the sweep to the archive has left this many games in localStorage."""
        count = "Object.keys(localStorage).filter((key) => key.includes(':game:')).length"
        self.page.wait_for_function(f"() => {count} === {games}")

    def wait_until_kept(self, late_file):
        self.page.evaluate(_UNTIL_KEPT, late_file)

    def lose(self, host):
        """The coach's table comes unasked, and cutting it off would log any of several errors."""
        for name in BEGINNER_FILES:
            self.wait_until_kept(name)
        host.stop()

    def wait_for_offline_copy(self):
        self.page.evaluate(
            """navigator.serviceWorker.controller ?? new Promise((resolve) =>
                navigator.serviceWorker.addEventListener("controllerchange", resolve))"""
        )
