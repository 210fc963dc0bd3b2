"""Starting: against an empty stock PyScript page, a plain HTML page, and an empty save."""

from collections import defaultdict

from playwright.sync_api import BrowserContext

from game.rules.board import STANDARD, Size
from tools import samples
from tools.bench.rig import Rig, ratio

_CACHED = "navigator.serviceWorker.ready.then(() => true)"
_SETTLE_MS = 500
"""The last tab was closed in mid-start, and would otherwise still be using the processor."""
_PAINTED = """new Promise((resolve) => new PerformanceObserver((list) => {
  for (const entry of list.getEntriesByName("first-contentful-paint")) resolve(entry.startTime);
}).observe({ type: "paint", buffered: true }))"""


def run(rig: Rig) -> None:
    _against_stock(rig, slow=False)
    _saved_board(rig)
    _long_save(rig)


def run_slow(rig: Rig) -> None:
    _against_stock(rig, slow=True)


def _against_stock(rig: Rig, *, slow: bool) -> None:
    times, sizes = defaultdict(list), {}
    # The first round warms the server's gzip cache, and is not counted.
    for round_number in range(rig.rounds + 1):
        for path in ("", "stock.html"):
            with rig.profile() as context:
                rig.server.sent.clear()
                tab, first = rig.visit(context, path, slow=slow and round_number > 0)
                sizes[path] = sum(rig.server.sent.values()) / 1e6
                if not path:
                    tab.evaluate(_CACHED)
                tab.close()
                if round_number:
                    times["First visit", path].append(first)
                    times["Return visit", path].append(rig.visit(context, path, slow=slow)[1])
    conditions = ", 4x CPU throttling and 10 Mbit/s" if slow else ""
    for visit in ("First visit", "Return visit"):
        ratio(f"{visit}{conditions}", times[visit, ""], times[visit, "stock.html"])
    ratio("Gzipped bytes until ready", [sizes[""]], [sizes["stock.html"]], "MB")


def _saved_board(rig: Rig) -> None:
    times = defaultdict(list)
    with rig.profile(samples.saved(samples.swirled(1, 150, STANDARD))) as context:
        tab, _ = rig.visit(context)
        tab.evaluate(_CACHED)
        rig.add_plain_page(tab)
        tab.close()
        for _ in range(rig.rounds * 6):
            times["ours"].append(_first_paint(context, rig.server.url))
            # Another host name keeps the plain page out of the service worker's reach.
            plain = rig.server.url.replace("127.0.0.1", "localhost") + "plain.html"
            times["plain"].append(_first_paint(context, plain))
    ratio("Saved board visible", times["ours"], times["plain"])


def _first_paint(context: BrowserContext, url: str) -> float:
    tab = context.new_page()
    tab.wait_for_timeout(_SETTLE_MS)
    tab.goto(url, wait_until="commit")
    painted: float = tab.evaluate(_PAINTED)
    assert tab.locator("#board .tile").count() > 2
    tab.close()
    return painted


def _long_save(rig: Rig) -> None:
    saves = {moves: samples.saved(samples.swirled(1, moves, Size(8, 8))) for moves in (40_000, 0)}
    times = defaultdict(list)
    with rig.profile() as context:
        for _ in range(rig.rounds * 2 + 1):
            for moves, values in saves.items():
                context.pages[0].evaluate(
                    "v => { localStorage.clear(); Object.assign(localStorage, v) }", values
                )
                tab, ready = rig.visit(context)
                times[moves].append(ready)
                tab.evaluate(_CACHED)
                tab.close()
    ratio("Start with a 40,000-move save", times[40_000][1:], times[0][1:])
