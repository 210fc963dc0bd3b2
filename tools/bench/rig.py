"""A server with the site and its baselines, and browser profiles to visit them from."""

import re
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import BrowserContext, Page, Playwright

from game.site import build, markup, runtime
from game.site.serve import SiteHandler, SiteServer
from tools import browsers

OTHER_BUILD = "other/"
_BROWSER_START_MS = 1500
"""A browser that was just launched is busy, and a player's is not."""


class Line(NamedTuple):
    kilobits: int
    latency: int


BROADBAND = Line(10_000, 40)
WEAK_SIGNAL = Line(400, 400)

# Runs before the page's own scripts, and notes when it turns ready, without polling.
_WATCH = """
globalThis.ready = new Promise((resolve, reject) => new MutationObserver(() => {
  if (document.documentElement.dataset.state === "failed") reject(new Error("the page failed to start"));
  if (document.documentElement.dataset.state === "ready") resolve(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-state"] }));
"""
_STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,">
<script type="module" src="assets/pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./assets/pyodide/pyodide.mjs"}'>
from pyscript import document
document.documentElement.dataset.state = "ready"
</script>"""


class _CountingHandler(SiteHandler):
    server: "Server"

    def send_body(self, name: str, data: bytes) -> None:
        self.server.sent[name] = len(data)
        super().send_body(name, data)


class Server(SiteServer):
    def __init__(self) -> None:
        super().__init__("127.0.0.1", 0, _CountingHandler)
        self.sent: dict[str, int] = {}
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.files = build.site() | _stock_files() | {"blank.html": b"<link rel=icon href=data:,>"}
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Rig:
    def __init__(self, playwright: Playwright, rounds: int) -> None:
        self.server = Server()
        self.rounds = rounds
        self._chromium = playwright.chromium

    @contextmanager
    def profile(self, storage: dict[str, str] | None = None) -> Iterator[BrowserContext]:
        """A new profile on disk: a private window would keep no large file in its HTTP cache."""
        with tempfile.TemporaryDirectory() as folder:
            context = self._chromium.launch_persistent_context(
                folder, executable_path=browsers.chromium_path(self._chromium)
            )
            context.add_init_script(_WATCH)
            context.set_default_timeout(120_000)
            context.pages[0].goto(self.server.url + "blank.html")
            context.pages[0].evaluate("values => Object.assign(localStorage, values)", storage or {})
            context.pages[0].wait_for_timeout(_BROWSER_START_MS)
            yield context
            context.close()

    def tab(self, context: BrowserContext, line: Line | None = None) -> Page:
        """With a `line`, it is a slow phone's: the processor is throttled 4x too."""
        tab = context.new_page()
        if line:
            devtools = context.new_cdp_session(tab)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            devtools.send("Network.enable")
            speed = line.kilobits * 125
            link = {"latency": line.latency, "downloadThroughput": speed, "uploadThroughput": speed}
            devtools.send("Network.emulateNetworkConditions", link | {"offline": False})
        return tab

    def visit(self, context: BrowserContext, path: str = "", *, slow: bool = False) -> tuple[Page, float]:
        """A new tab, and the milliseconds until it was ready."""
        tab = self.tab(context, BROADBAND if slow else None)
        tab.goto(self.server.url + path, wait_until="commit")
        return tab, tab.evaluate("ready")

    def add_other_build(self, folder: Path) -> None:
        for path in filter(Path.is_file, folder.rglob("*")):
            self.server.files[OTHER_BUILD + path.relative_to(folder).as_posix()] = path.read_bytes()

    def add_plain_page(self, tab: Page) -> None:
        """The main screen as this tab shows it, as plain HTML with the same CSS and no script."""
        shown = tab.evaluate(
            "document.querySelector('.sprite').outerHTML + document.getElementById('screen').outerHTML"
        )
        shown = re.sub(r' data-born="\w+"', "", shown)
        head = f'<meta charset="utf-8"><link rel="icon" href="data:,"><style>{markup.stylesheet()}</style>'
        self.server.files["plain.html"] = (
            f'<!doctype html><html data-painted data-state="ready">{head}{shown}'.encode()
        )


def ratio(name: str, ours: list[float], baseline: list[float], unit: str = "ms") -> None:
    first, second = median(ours), median(baseline)
    print(f"{name}: {first / second:.2f}x ({first:,.2f} against {second:,.2f} {unit})", flush=True)


def spread(name: str, times: list[float]) -> None:
    ordered = sorted(times)
    tail = f"99th percentile {ordered[len(ordered) * 99 // 100]:.1f}" if len(times) >= 100 else ""
    figures = [f"median {median(times):.1f}", tail, f"longest {ordered[-1]:.1f} ms"]
    print(f"{name}: {', '.join(filter(None, figures))} ({len(times)} samples)", flush=True)


def _stock_files() -> build.Site:
    """An empty page on PyScript and Pyodide just as npm delivers them."""
    folders = {
        "pyscript": runtime.packages() / "@pyscript/core/dist",
        "pyodide": runtime.packages() / "pyodide",
    }
    files = {
        f"assets/{name}/{path.name}": path.read_bytes()
        for name, folder in folders.items()
        for path in folder.iterdir()
    }
    return files | {"stock.html": _STOCK_PAGE.encode()}
