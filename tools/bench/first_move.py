"""The first move, `ready` and the longest wait between them, on a slow phone, against any static 2048."""

from collections import defaultdict
from statistics import median

from playwright.sync_api import BrowserContext

from tools.bench.rig import BROADBAND, OTHER_BUILD, WEAK_SIGNAL, Line, Rig, ratio

# Moves as soon as the page can, and notes the frame that shows the move. A build of this game says when
# that is. Any other is offered a key every few milliseconds, until it takes one.
_PLAY = """
globalThis.tasks = [];
new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
globalThis.answered = new Promise((resolve) => {
  const takes = ([code, keyCode]) => !document.body?.dispatchEvent(
    new KeyboardEvent("keydown", { code, key: code, keyCode, bubbles: true, cancelable: true }));
  const keys = Object.entries({ ArrowUp: 38, ArrowLeft: 37, ArrowDown: 40 });
  const shown = () => requestAnimationFrame(() => resolve(performance.now()));
  const probing = setInterval(() => {
    if (document.documentElement?.dataset.state) return clearInterval(probing);
    if (document.body && keys.some(takes)) clearInterval(probing), shown();
  }, 5);
  new MutationObserver((_, observer) => {
    const { dataset } = document.documentElement;
    if (!("playable" in dataset) && dataset.state !== "ready") return;
    observer.disconnect();
    if (location.search === "?idle") return resolve(0);
    const moves = (key) => takes(key) && document.querySelector("#board [data-born]");
    setTimeout(() => keys.some(moves) && shown());
  }).observe(document, { subtree: true, attributeFilter: ["data-playable", "data-state"] });
});
"""
_FIRST_MOVE = """async () => {
  const move = await answered;
  const files = performance.getEntries().filter((file) => file.responseEnd <= move);
  return { move, bytes: files.reduce((sum, file) => sum + file.encodedBodySize, 0) };
}"""
_THE_REST = """async (move) => {
  if (!document.documentElement.dataset.state) return { ready: move || performance.now(), wait: 50 };
  const at = await ready;
  await navigator.serviceWorker.ready;
  await new Promise((resolve) => setTimeout(resolve, 500));
  const later = tasks.filter((task) => task.startTime + task.duration > move);
  return { ready: at, wait: Math.max(50, ...later.map((task) => task.duration)) };
}"""

# A return visit is a new tab in the profile of the first.
_VISITORS = ({"first": "", "return": ""}, {"first idle": "?idle", "return idle": "?idle"})
_ROWS = (
    ("First visit, until a move is answered", "first", "move"),
    ("Return visit, until a move is answered", "return", "move"),
    ("First visit, until ready, with no input", "first idle", "ready"),
    ("Return visit, until ready, with no input", "return idle", "ready"),
    ("First visit, longest task after the first move", "first", "wait"),
    ("Return visit, longest task after the first move", "return", "wait"),
)


def run(rig: Rig) -> None:
    """Without --against, both sides are this build, which shows the noise."""
    seen: dict[tuple[int, str, str], list[float]] = defaultdict(list)
    for _ in range(rig.rounds):
        for visits in _VISITORS:
            for side, path in enumerate(_sides(rig)):
                with rig.profile() as context:
                    for visit, ending in visits.items():
                        for name, value in _visit(rig, context, path + ending, BROADBAND).items():
                            seen[side, visit, name].append(value)
    for title, visit, figure in _ROWS:
        ratio(title, seen[0, visit, figure], seen[1, visit, figure])
    print(f"Gzipped bytes before the first move: {median(seen[0, 'first', 'bytes']) / 1e6:.2f} MB")


def run_weak_signal(rig: Rig) -> None:
    times = defaultdict(list)
    for _ in range(rig.rounds):
        for side, path in enumerate(_sides(rig)):
            with rig.profile() as context:
                times[side].append(_visit(rig, context, path, WEAK_SIGNAL, whole=False)["move"])
    ratio("First visit at 400 kbit/s, until a move is answered", times[0], times[1])


def _sides(rig: Rig) -> tuple[str, str]:
    theirs = f"{OTHER_BUILD}index.html"
    return "index.html", theirs if theirs in rig.server.files else "index.html"


def _visit(
    rig: Rig, context: BrowserContext, path: str, line: Line, *, whole: bool = True
) -> dict[str, float]:
    tab = rig.tab(context, line)
    tab.add_init_script(_PLAY)
    tab.goto(rig.server.url + path, wait_until="commit")
    figures: dict[str, float] = tab.evaluate(_FIRST_MOVE)
    if whole:
        figures |= tab.evaluate(_THE_REST, figures["move"])
    tab.close()
    return figures
