import re
import zlib

import pytest
from playwright.sync_api import expect

from game import Direction, Game
from game.rules.board import STANDARD
from game.site import sources
from tools.samples import SWIRL, saved, swirled

WASM = "pyodide.asm.wasm"
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
PADDING = f"<!-- {list(range(300))} -->".encode()
SHIFTS = """self.shifts = [];
new PerformanceObserver((list) => shifts.push(...list.getEntries().map(({ value }) => value)))
  .observe({ type: "layout-shift", buffered: true });"""


def test_a_returning_player_sees_their_board_before_python_and_nothing_shifts(visitor, host):
    game, first = Game(5, 3, 5), visitor()
    first.open("#seed=5&size=3x5").play(game, SWIRL * 8)
    host.hold(WASM)
    player = visitor(storage=first.storage(), script=SHIFTS).open(state="loading")
    expect(player["#board .tile"].first).to_be_visible()
    player.shows(game)
    boxes = sorted(str(tile.bounding_box()) for tile in player["#board .tile"].all())
    host.released.set()
    player.wait_until("ready").shows(game)
    assert sorted(str(tile.bounding_box()) for tile in player["#board .tile"].all()) == boxes
    assert player.page.evaluate("shifts") == []


@pytest.mark.parametrize("returning", [False, True], ids=["an empty board", "a board on show"])
def test_without_the_quick_start_the_page_says_it_is_loading_and_keeps_one_move_at_most(
    visitor, host, returning
):
    game = swirled(7, 12 * returning, STANDARD)
    storage = visitor(storage=saved(game)).open().storage() if returning else None
    host.hold(WASM)
    host.files[host.path_of("micropython.wasm")] = b"damaged"
    phone = visitor(storage=storage, size=(390, 844), has_touch=True, is_mobile=True)
    phone.open("" if returning else "#seed=7", state="loading")
    expect(phone["#loading-text"]).to_have_text(re.compile(r"Loading: [23]\.\d of 5\.\d MB"))
    expect(phone["#undo:disabled, #redo:disabled, #new-game:disabled"]).to_have_count(3)
    phone.press(*SWIRL * 8, "z", "n")
    phone.swipe(phone.centre("#board"), (90, 0))
    phone["#open-menu"].tap()
    expect(phone["#open-menu[aria-busy]"]).to_be_visible()
    host.released.set()
    assert not returning or game.move(Direction.RIGHT)
    phone.wait_until("ready").shows(game)
    expect(phone["#menu"]).to_be_visible()


def test_a_screen_that_arrives_in_two_parts_does_not_shift(visitor, host):
    def end_of_screen(data):
        return next(
            place
            for place in range(0, len(data), 20)
            if b"</main>" in zlib.decompressobj(wbits=31).decompress(data[:place])
        )

    host.hold("index.html", end_of_screen)
    host.files["index.html"] = host.files["index.html"].replace(b"</main>", b"</main>" + PADDING)
    player = visitor(script=SHIFTS).open(state="loading")
    player.page.evaluate(TWO_FRAMES)
    host.released.set()
    expect(player["#board .cells > *"].first).to_be_visible()
    player.page.evaluate(TWO_FRAMES)
    assert player.page.evaluate("shifts") == []


def test_a_translator_that_changes_the_pages_language_does_not_stop_the_start(player, host):
    host.hold(WASM)
    player.open("#seed=7", state="loading")
    player.page.evaluate("Object.assign(document.documentElement, { lang: 'xh' }).dataset.theme = 'none'")
    host.released.set()
    player.wait_until("ready").shows(Game(7))


@pytest.mark.parametrize(
    "headers", [{"Access-Control-Allow-Origin": "*"}, {}], ids=["as GitHub Pages", "no CORS"]
)
def test_it_plays_in_a_sandboxed_frame(player, host, headers):
    refusals = [] if headers else ["CORS policy", "ERR_FAILED", "Failed to fetch dynamically imported module"]
    # Chromium says this in any frame from another origin, of a field in a dialog that is not even open.
    player.expected_errors = refusals
    host.extra_headers = headers
    host.files["blog.html"] = b"""<link rel="icon" href="data:,">
        <iframe sandbox="allow-scripts" src="index.html#seed=7" width="500" height="700"></iframe>"""
    player.page.goto(host.url + "blog.html")
    frame, game = player.page.frame_locator("iframe"), Game(7)
    expect(frame.locator("html")).to_have_attribute("data-state", "ready")
    frame.locator("#board").focus()
    player.play(game, SWIRL * 2)
    expect(frame.locator("#score")).to_have_attribute("data-value", str(game.score))
    assert game.score and ("2048.html" in host.requested) == (not headers)


def test_tasks_run_without_stack_switching(player, host):
    probe = b"""
import asyncio, js, pyodide.ffi
start()
asyncio.get_event_loop().call_soon(lambda: setattr(js, "switching", str(pyodide.ffi.can_run_sync())))
"""
    host.files["index.html"] = host.files["index.html"].replace(b"\nstart()\n", probe)
    assert player.open().page.wait_for_function("() => self.switching").json_value() == "False"


def test_without_javascript_there_is_a_message(visitor):
    player = visitor(java_script_enabled=False).open(state="loading")
    expect(player["noscript p[lang=en]"]).to_be_visible()


@pytest.mark.smoke
def test_no_other_host_is_asked_and_the_policy_says_so(visitor):
    player, requests = visitor(first_visit=True), []
    player.page.context.on("request", lambda request: requests.append(request.url))
    player.open().press("h")
    expect(player["#board .mark[data-best]"]).to_be_visible()
    assert requests and all(url.startswith((player.url, "blob:", "data:")) for url in requests)
    policy = player["meta[http-equiv=Content-Security-Policy]"].get_attribute("content")
    assert "default-src 'self'" in policy and "connect-src 'self';" in policy and "http" not in policy


def test_the_first_move_needs_no_dialog_and_no_coach_and_every_module_finds_its_imports(player, host):
    names = [
        path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for path in sources.shipped()
        if path.endswith(".py")
    ]
    probe = f"""
import importlib, js, sys, traceback
start()
js.early = " ".join(sys.modules)
for name in {names}:
    importlib.import_module(name)
for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"):
    "x".encode(encoding).decode(encoding)
try:
    sys.modules["game"].Game(seed=-1)
except ValueError:
    js.trace = traceback.format_exc()
"""
    host.files["index.html"] = host.files["index.html"].replace(b"\nstart()\n", probe.encode())
    early = player.open().page.evaluate("early").split()
    assert "game.app.play.session" in early
    assert [name for name in early if re.search("coach|dialogs|library|verse|backup", name)] == []
    assert re.search(r'game/rules/chance.py", line \d+', player.page.evaluate("trace"))
    assert not any("weights" in name for name in host.requested)
