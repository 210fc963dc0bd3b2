import re

import pytest
from playwright.sync_api import expect

from game import Direction, Game
from game.site import sources
from tools.samples import SWIRL

WASM = "pyodide.asm.wasm"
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


def test_progress_is_in_bytes_and_a_few_early_moves_are_applied(phone, host):
    host.hold(WASM)
    phone.open("#seed=7", state="loading")
    expect(phone["#loading-text"]).to_have_text(re.compile(r"Loading: [23]\.\d of 4\.\d MB"))
    phone.swipe(phone.centre("#board"), (90, 0))
    phone["[data-move=down]"].tap()
    phone.press("n", *SWIRL * 8)
    host.released.set()
    game = Game(7)
    for direction in (Direction.RIGHT, Direction.DOWN, *SWIRL[:3]):
        game.move(direction)
    phone.wait_until("ready").shows(game)


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        (WASM, None, "missing"),
        (WASM, lambda data: data[:1000], "damaged"),
        ("stdlib.pack", lambda data: data[::-1], "damaged"),
        ("game.pack", None, "missing"),
        ("pyodide.asm.mjs", lambda data: b"<html>", "damaged"),
        ("core.js", lambda data: b"<html>", "damaged"),
        ("interpreter.js", None, "interpreter.js"),
    ],
)
def test_a_missing_or_damaged_file_fails_with_its_cause_and_retry_works(player, host, name, damage, cause):
    player.expected_errors = [""]
    path = host.path_of(name)
    whole = host.files.pop(path)
    if damage:
        host.files[path] = damage(whole)
    player.open(state="failed")
    expect(player["[role=alert]"]).to_contain_text(cause)
    host.files[path] = whole
    with player.page.expect_navigation(wait_until="commit"):
        player["#retry"].click()
    player.wait_until("ready")


def test_a_stalled_download_fails_and_a_slow_one_does_not(visitor, host):
    steps = iter([])

    def trickle(write, data):
        nonlocal steps
        steps = (write(data[start : start + 400_000]) for start in range(0, len(data), 400_000))
        host.released.wait()

    host.senders[WASM] = trickle
    player = visitor()
    player.page.clock.install()
    with player.page.expect_response(f"**/{WASM}"):
        player.open(state="loading")
    expect(player["#loading-text"]).to_contain_text("MB")
    for _ in range(4):
        before = player["#progress"].evaluate("bar => bar.value")
        next(steps)
        player.page.wait_for_function(
            "before => document.getElementById('progress').value > before", arg=before
        )
        player.page.clock.run_for(8_000)
        assert player["html"].get_attribute("data-state") == "loading"
    player.page.clock.run_for(17_000)
    expect(player["[role=alert]"]).to_contain_text("stalled")
    list(steps)
    host.released.set()
    expect(player["html"]).to_have_attribute("data-state", "ready")
    expect(player["[role=alert]"]).to_be_empty()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("delete globalThis.WebAssembly", "no WebAssembly"),
        (
            """const real = WebAssembly.instantiate;
            WebAssembly.instantiate = async (code, imports) => {
              if (imports?.["GOT.mem"]) throw new RangeError("Out of memory");
              return real(code, imports);
            }""",
            "Out of memory",
        ),
        (
            "WebAssembly.compileStreaming = async () => { throw new Error('Unknown opcode') }",
            "Unknown opcode",
        ),
    ],
)
def test_a_browser_that_cannot_run_python_is_told(visitor, script, cause):
    player = visitor(script=script).open(state="failed")
    expect(player["[role=alert]"]).to_contain_text(cause)
    expect(player["#retry"]).to_be_visible()


def test_an_exception_at_start_fails_with_its_cause(player, host):
    player.expected_errors = ["ZeroDivisionError"]
    host.files["index.html"] = host.files["index.html"].replace(b"\nstart()\n", b"\n1 / 0\n")
    expect(player.open(state="failed")["[role=alert]"]).to_contain_text("ZeroDivisionError")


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
def test_no_other_host_is_asked_and_the_policy_says_so(player):
    requests = []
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
    assert "game.app.session" in early
    assert [name for name in early if re.search("coach|dialogs|library|verse|backup", name)] == []
    assert re.search(r'game/rules/chance.py", line \d+', player.page.evaluate("trace"))
    assert not any("weights" in name for name in host.requested)
