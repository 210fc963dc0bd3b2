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

WAYS = {
    "localStorage": lambda: js.localStorage.clear(),
    "indexedDB": lambda: opened(js.indexedDB.open("py2048"), "success"),
    "caches": lambda: js.caches.keys(),
    "files": lambda: js.navigator.storage.getDirectory(),
    "page": lambda: js.parent.document,
    "fetch": lambda: js.fetch(URL, mode="no-cors"),
    "request": blocking_request,
    "socket": lambda: opened(js.WebSocket.new("ws" + URL[4:]), "open"),
    "events": lambda: opened(js.EventSource.new(URL), "open"),
    "font": lambda: js.FontFace.new("a", f"url({URL})").load(),
    "import": lambda: load_module(URL),
    "worker": lambda: js.Worker.new("data:text/javascript,"),
}
load_module = js.loadModule

async def try_all():
    ways_out = []
    for name, attempt in WAYS.items():
        try:
            if hasattr(result := attempt(), "__await__"):
                await result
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
OUTPUT = "document.getElementById('bot-output').textContent"


def give_bots_import(host):
    """Python cannot say `import()`, but a bot might find a script that does."""
    path = host.path_of("worker.mjs")
    old = host.files[path]
    new = host.files[path] = old + b"globalThis.loadModule = (url) => import(url);"
    checks = [f'"size": {len(data)}, "sha256": "{digest(data)}"'.encode() for data in (old, new)]
    host.files["bots.html"] = host.files["bots.html"].replace(*checks)


def none_gets_out(visit, value, host):
    """`visit` opens an address, and `value` evaluates JavaScript there."""

    def until(expression):
        return WebDriverWait(value, 180, 0.05).until(lambda _: value(expression))

    def run(source, expected):
        value(_TYPE.format(json.dumps(source)))
        value("document.getElementById('bot-run').click()")
        until(
            f"{OUTPUT}.includes({json.dumps(expected)}) || document.getElementById('bot-error').textContent"
        )
        assert expected in value(OUTPUT), value(OUTPUT)

    give_bots_import(host)
    host.files["secret.js"] = b""
    visit(host.url + "bots.html#seed=7")
    assert until("['ready', 'failed'].find((s) => s === document.documentElement.dataset.state)") == "ready"
    value("localStorage.setItem('saved', 'yes')")

    run(f"URL = {host.url + 'secret.js'!r}\n{WAYS_OUT}", "done")
    assert "null ways out: [] done" in value(OUTPUT), value(OUTPUT)
    assert "secret.js" not in host.requested and value("localStorage.saved") == "yes"
    assert not value("document.getElementById('markup')")

    run(FORGER, "tampered")
    assert value("document.getElementById('score').dataset.value") == str(Game(7).score)
    run(LOOP, "looping")
    value("document.getElementById('bot-stop').click()")
    run(FLOODER, "too much")

    value(_LEAVE_OUT_THE_POLICY)
    run("print('it ran')", "do not run here")
