"""Bots that try to get out of the workshop's sandbox, towards the tests' own host, in any browser."""

import json

from selenium.webdriver.support.wait import WebDriverWait

from game import Game
from game.site.assets import digest

WAYS_OUT = """
import asyncio, js

def opened(connection, success):
    done = asyncio.Future()
    setattr(connection, "on" + success, lambda _: done.done() or done.set_result(None))
    connection.onerror = lambda _: done.done() or done.set_exception(OSError())
    return done

def blocking_request():
    request = js.XMLHttpRequest.new()
    request.open("GET", URL, False)
    request.send()

async def read_caches():
    if not await js.caches.match(URL.replace("secret.js", "bots.html")):
        await js.caches.open("planted")
        raise OSError

WAYS = {
    "localStorage": lambda: js.localStorage.clear(),
    "indexedDB": lambda: opened(js.indexedDB.open("py2048"), "success"),
    "caches": read_caches,
    "files": lambda: js.navigator.storage.getDirectory(),
    "page": lambda: js.parent.document,
    "fetch": lambda: js.canFetch(URL),
    "request": blocking_request,
    "socket": lambda: opened(js.WebSocket.new("ws" + URL[4:]), "open"),
    "events": lambda: opened(js.EventSource.new(URL), "open"),
    "font": lambda: js.FontFace.new("a", f"url({URL})").load(),
    "import": lambda: js.canImport(URL),
    "worker": lambda: js.Worker.new("data:text/javascript,"),
}

async def try_all():
    ways_out = []
    for name, attempt in WAYS.items():
        try:
            if hasattr(result := attempt(), "__await__"):
                result = await result
            if result is not False:
                ways_out.append(name)
        except Exception:
            pass
    print("<img id=markup src=secret.js>", js.origin, "ways out:", ways_out, "done")

task = asyncio.ensure_future(try_all())

def move(board):
    return board.legal_moves[0]
"""
# On seed 7, the first move cannot be to the left.
FORGER = """import js
def move(board):
    js.postMessage('{"printed": "", "moves": "l"}')
"""
FLOODER = """import js
while True:
    js.postMessage('{"printed": "a"}')
"""
LOOP = "def move(board):\n    print('looping')\n    while True: pass\n"

_TYPE = """(({{ view }}) => view.dispatch(
  {{ changes: {{ from: 0, to: view.state.doc.length, insert: {} }} }}
))(document.querySelector(".cm-content").cmTile)"""
_LEAVE_OUT_THE_POLICY = """(() => {
  const { set } = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "srcdoc");
  Object.defineProperty(HTMLIFrameElement.prototype, "srcdoc", {
    set(markup) { set.call(this, markup.replace(/<meta.*?>/, "")) },
  });
})()"""
# Python cannot say `import()`, but a bot might find a script that does. Nor can it catch WebKit's errors.
_HELP_FOR_BOTS = b"""globalThis.isDone = (promise) => promise.then(() => true, () => false);
globalThis.canImport = (url) => isDone(import(url));
globalThis.canFetch = (url) => isDone(fetch(url, { mode: "no-cors" }));"""
OUTPUT = "document.getElementById('bot-output').textContent"


def help_bots(host):
    path = host.path_of("worker.mjs")
    old = host.files[path]
    new = host.files[path] = old + _HELP_FOR_BOTS
    checks = [f'"size": {len(data)}, "sha256": "{digest(data)}"'.encode() for data in (old, new)]
    host.files["bots.html"] = host.files["bots.html"].replace(*checks)


def none_gets_out(visit, value, host):
    """`visit` opens an address, and `value` evaluates JavaScript there."""

    def until(expression):
        return WebDriverWait(value, 180, 0.2).until(lambda _: value(expression))

    def run(source, expected):
        value(_TYPE.format(json.dumps(source)))
        value("document.getElementById('bot-run').click()")
        until(
            f"{OUTPUT}.includes({json.dumps(expected)}) || document.getElementById('bot-error').textContent"
        )
        assert expected in value(OUTPUT), value(OUTPUT)

    help_bots(host)
    host.files["secret.js"] = b""
    visit(host.url + "bots.html#seed=7")
    assert until("['ready', 'failed'].find((s) => s === document.documentElement.dataset.state)") == "ready"
    value("localStorage.setItem('saved', 'yes')")
    until("caches.match(location.pathname).then(Boolean)")

    run(f"URL = {host.url + 'secret.js'!r}\n{WAYS_OUT}", "done")
    assert "null ways out: [] done" in value(OUTPUT), value(OUTPUT)
    assert "secret.js" not in host.requested and value("localStorage.saved") == "yes"
    assert not value("document.getElementById('markup')") and not value("caches.has('planted')")

    run(FORGER, "tampered")
    assert value("document.getElementById('score').dataset.value") == str(Game(7).score)
    run(LOOP, "looping")
    value("document.getElementById('bot-stop').click()")
    run(FLOODER, "too much")

    value(_LEAVE_OUT_THE_POLICY)
    run("print('it ran')", "do not run here")
