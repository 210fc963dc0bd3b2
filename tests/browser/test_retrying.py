"""The game starts, or says why not, and one Retry mends it."""

import pytest
from playwright.sync_api import expect

from game.site.catalogues import catalogues
from tests.browser.words import sentence

WASM = "pyodide.asm.wasm"
NOT_FOUND, NOT_A_SCRIPT = "404 (Not Found)", "Unexpected token '<'"


def retry(player):
    with player.page.expect_navigation(wait_until="commit"):
        player["#retry"].click()
    return player.wait_until("ready")


@pytest.mark.parametrize(
    ("name", "damage", "logged"),
    [
        (WASM, None, [NOT_FOUND]),
        (WASM, lambda data: data[:1000], []),
        ("stdlib.pack", lambda data: data[::-1], []),
        ("game.pack", None, [NOT_FOUND]),
        ("pyodide.asm.mjs", lambda data: b"<html>", []),
        ("core.js", lambda data: b"<html>", [NOT_A_SCRIPT]),
        ("interpreter.js", None, [NOT_FOUND, "Failed to fetch dynamically imported module"]),
    ],
)
def test_a_missing_or_damaged_file_is_named_and_retry_works(player, host, name, damage, logged):
    player.expected_errors = [name, *logged]
    path = host.path_of(name)
    whole = host.files.pop(path)
    if damage:
        host.files[path] = damage(whole)
    player.open(state="failed")
    expect(player["[role=alert]"]).to_contain_text("damaged" if damage else "missing")
    expect(player["[role=alert]"]).to_contain_text(name)
    host.files[path] = whole
    retry(player)


def test_one_retry_mends_every_file_that_a_hotels_login_page_replaced(visitor, host):
    player, real = visitor(locale="es"), host.files
    player.expected_errors = ['MIME type of "text/html"']
    host.files = real | {name: b"<html>Log in" for name in real if name.startswith("assets/")}
    host.types = dict.fromkeys((".js", ".mjs", ".wasm", ".pack", ".json"), "text/html")
    player.open(state="failed")
    sentence, _, detail = player["[role=alert]"].text_content().partition(" (")
    assert sentence == catalogues()["es"]["load.damaged"] and host.path_of(detail.removesuffix(")"))
    host.files, host.types = real, {}
    assert retry(player).page.evaluate("py2048.catalogue('es')")


def test_a_damaged_offline_copy_is_mended_by_retry(player, host):
    player.expected_errors = ["Failed to fetch"]  # how Chromium reports a stream that does not inflate
    player.open().page.wait_for_function("() => py2048.offline === 'ready'")
    player.page.evaluate(
        "async (url) => (await caches.open((await caches.keys())[0])).put(url, new Response('junk'))",
        host.path_of("stdlib.pack"),
    )
    player.page.reload(wait_until="commit")
    expect(player["[role=alert]"]).to_contain_text("stdlib.pack")
    retry(player)


def test_a_late_file_that_stalled_once_comes_at_the_next_try(player, host):
    player.open().page.wait_for_function("() => py2048.offline === 'ready'")
    player.page.clock.install()
    host.hold("weights.bin")
    player.page.evaluate("""() => {
      const noteProgress = (share) => { self.share = share };
      py2048.fetchLate("weights.bin", noteProgress).catch(({ cause }) => { self.cause = cause });
    }""")
    player.page.wait_for_function("() => self.share > 0.49")
    player.page.clock.run_for(17_000)
    assert player.page.wait_for_function("() => self.cause").json_value() == "stalled"
    assert not player.page.evaluate("py2048.isKept('weights.bin')")
    del host.senders["weights.bin"]
    length = player.page.evaluate("py2048.fetchLate('weights.bin').then((bytes) => bytes.length)")
    assert length == len(host.files[host.path_of("weights.bin")])
    assert player.page.evaluate("py2048.isKept('weights.bin')")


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
    expect(player["[role=alert]"]).to_contain_text(sentence("load.stalled"))
    list(steps)
    host.released.set()
    expect(player["html"]).to_have_attribute("data-state", "ready")
    expect(player["[role=alert]"]).to_be_empty()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("delete globalThis.WebAssembly", "needs WebAssembly"),
        ("delete globalThis.DecompressionStream", "too old"),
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
    player = visitor(script=script, first_visit=True).open(state="failed")
    expect(player["[role=alert]"]).to_contain_text(cause)
    expect(player["#retry"]).to_be_visible()


def test_an_exception_at_start_fails_with_its_cause(player, host):
    player.expected_errors = ["ZeroDivisionError"]
    host.files["index.html"] = host.files["index.html"].replace(b"\nstart()\n", b"\n1 / 0\n")
    expect(player.open(state="failed")["[role=alert]"]).to_contain_text("ZeroDivisionError")
