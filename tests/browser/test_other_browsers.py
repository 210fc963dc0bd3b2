"""Start, move, reload and play offline in Firefox and WebKit: Playwright's builds, else the system's."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from game import Direction, Game
from tests.browser import hostile_bots
from tools import browsers

READY = "document.documentElement.dataset.state !== 'loading' && document.documentElement.dataset.state"
TILES = """[...document.querySelectorAll("#board .tile[data-value]")]
    .map(({ dataset }) => [+dataset.row, +dataset.col, +dataset.value])"""


class ByPlaywright:
    def __init__(self, page):
        self.open, self.reload, self.value = page.goto, page.reload, page.evaluate
        self.press = lambda direction: page.keyboard.press(f"Arrow{direction.value.title()}")


class BySelenium:
    def __init__(self, driver):
        self.open = driver.get
        # Firefox's driver refreshes as Shift+Reload does, past the service worker.
        self.reload = lambda: driver.get(driver.current_url)
        self.value = lambda expression: driver.execute_script(f"return {expression}")
        self.press = lambda way: driver.find_element("id", "board").send_keys(
            getattr(Keys, f"ARROW_{way.name}")
        )


def program(*names):
    return browsers.program(*names) or pytest.skip(
        f"neither Playwright's build of this browser nor {names[0]} is installed"
    )


@contextmanager
def system_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def system_webkit():
    driver_path = program("WebKitWebDriver")
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver_path, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def other(request, playwright, tmp_path_factory):
    """The tests share it, but not their saves: each has an origin of its own."""
    kind = getattr(playwright, request.param)
    if browsers.has_own(kind):
        # Without a profile on disk, WebKit can lose Cache Storage on a reload.
        with kind.launch_persistent_context(tmp_path_factory.mktemp("profile")) as context:
            yield ByPlaywright(context.new_page())
    else:
        with {"firefox": system_firefox, "webkit": system_webkit}[request.param]() as driver:
            yield BySelenium(driver)


def until(browser, expression):
    return WebDriverWait(browser, 90, 0.1).until(lambda _: browser.value(expression))


def plays_on(browser, game, direction):
    assert until(browser, READY) == "ready", browser.value("document.getElementById('alert').textContent")
    moves(browser, game, direction)


def moves(browser, game, direction):
    browser.press(direction)
    assert game.move(direction)
    rows = game.board.rows
    assert sorted(browser.value(TILES)) == [
        [row, column, tile] for row, tiles in enumerate(rows) for column, tile in enumerate(tiles) if tile
    ]


@pytest.mark.smoke
def test_start_move_reload_and_offline(other, url, request):
    game = Game(7)
    other.open(url + "#seed=7")
    plays_on(other, game, Direction.UP)
    until(other, "navigator.serviceWorker.controller !== null")
    other.reload()
    plays_on(other, game, Direction.RIGHT)
    assert other.value("py2048.snapshot.inUse")
    other.value("document.getElementById('hint').click()")
    until(other, "document.querySelector('#board .mark') !== null")
    other.value("document.getElementById('open-history').click()")
    until(other, "document.querySelector('#history[open] .games li') !== null")
    if not request.config.getoption("--url"):
        request.getfixturevalue("host").stop()
    other.reload()
    plays_on(other, game, Direction.DOWN)


def test_the_quick_start_hands_its_moves_over(other, host):
    game = Game(7)
    host.hold("pyodide.asm.wasm")
    other.open(host.url + "#seed=7")
    until(other, "document.documentElement.hasAttribute('data-playable')")
    moves(other, game, Direction.UP)
    assert not other.value(READY)
    host.released.set()
    plays_on(other, game, Direction.RIGHT)


def test_the_single_file(other, site, tmp_path):
    game = Game(7)
    (tmp_path / "game.html").write_bytes(site["2048.html"])
    other.open((tmp_path / "game.html").as_uri() + "#seed=7")
    plays_on(other, game, Direction.UP)
    other.reload()
    plays_on(other, game, Direction.RIGHT)


def test_no_bot_gets_out_of_the_workshop(other, host):
    hostile_bots.none_gets_out(other.open, other.value, host)
