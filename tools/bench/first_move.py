"""The first move and the longest task, on a slow phone and line, against another build's start."""

from collections import defaultdict
from statistics import median

from playwright.sync_api import BrowserContext

from tools.bench.rig import OTHER_BUILD, Rig, ratio

# Moves as soon as the page says that it can, and notes the frame that shows the move.
_PLAY = """
globalThis.tasks = [];
new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
globalThis.answered = new Promise((resolve, reject) => new MutationObserver((_, observer) => {
  const { dataset } = document.documentElement;
  if (!("playable" in dataset) && dataset.state !== "ready") return;
  observer.disconnect();
  if (location.search === "?idle") return resolve(0);
  setTimeout(() => {
    const moved = ["ArrowUp", "ArrowLeft", "ArrowDown"].some((code) => {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { code, key: code, bubbles: true }));
      return document.querySelector("#board [data-born]");
    });
    if (moved) requestAnimationFrame(() => resolve(performance.now()));
    else reject(new Error("no move was answered"));
  });
}).observe(document, { subtree: true, attributeFilter: ["data-playable", "data-state"] }));
"""
_MEASURE = """async () => {
  const move = await answered;
  await navigator.serviceWorker.ready;
  await new Promise((resolve) => setTimeout(resolve, 500));
  const longest = (from) => Math.max(50, ...tasks.filter((task) => task.startTime + task.duration > from)
    .map((task) => task.duration));
  const files = performance.getEntries().filter((file) => file.responseEnd <= move);
  const bytes = files.reduce((sum, file) => sum + file.encodedBodySize, 0);
  return { move, longest: longest(0), longest_after: longest(move), bytes };
}"""

_VISITORS = ({"first": "#seed=7", "return": ""}, {"first idle": "?idle", "return idle": "?idle"})


def run(rig: Rig) -> None:
    """Without --against, the baseline is this build's own `ready`."""
    ours, theirs = "index.html", f"{OTHER_BUILD}index.html"
    if theirs not in rig.server.files:
        theirs = ours
    seen: dict[tuple[str, str, str], list[float]] = defaultdict(list)
    # The first round warms the server's gzip cache, and is not counted.
    for round_number in range(rig.rounds + 1):
        for path in dict.fromkeys((ours, theirs)):
            for visits in _VISITORS if round_number else _VISITORS[:1]:
                with rig.profile() as context:
                    context.add_init_script(_PLAY)
                    for visit, ending in visits.items():
                        for name, value in _visit(rig, context, path + ending, slow=round_number > 0).items():
                            seen[path, visit, name] += [value] if round_number else []

    for title, visit, our_figure, their_figure in (
        ("First visit: first move answered, against ready", "first", "move", "ready"),
        ("Return visit: first move answered, against ready", "return", "move", "ready"),
        ("First visit: ready, with no input", "first idle", "ready", "ready"),
        ("Return visit: ready, with no input", "return idle", "ready", "ready"),
        ("First visit: longest task after the first move", "first", "longest_after", "longest"),
        ("Return visit: longest task after the first move", "return", "longest_after", "longest"),
    ):
        ratio(title, seen[ours, visit, our_figure], seen[theirs, visit, their_figure])
    print(f"Gzipped bytes before the first move: {median(seen[ours, 'first', 'bytes']) / 1e6:.2f} MB")


def _visit(rig: Rig, context: BrowserContext, path: str, *, slow: bool) -> dict[str, float]:
    tab, ready = rig.visit(context, path, slow=slow)
    figures: dict[str, float] = tab.evaluate(_MEASURE)
    tab.close()
    return figures | {"ready": ready}
