"""Starting, a move, a hint and a review, against another build in the same run."""

from collections import defaultdict
from statistics import median

from game.replays import write_replay
from tools import samples
from tools.bench.features import TIMED_CLICK, open_file
from tools.bench.moves import PLAY
from tools.bench.rig import OTHER_BUILD, Rig, ratio

_REST_MS = 2500
"""For the offline copy and the snapshot to be kept."""
_HINT = ["#hint", "#board .mark"]


def run(rig: Rig) -> None:
    if f"{OTHER_BUILD}index.html" not in rig.server.files:
        print("side-by-side needs --against")
        return
    replay = write_replay(samples.coached(2, 1000))
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    # The first round warms the server's gzip cache, and is not counted.
    for round_number in range(rig.rounds + 1):
        for path in ("index.html", f"{OTHER_BUILD}index.html"):
            for name, took in _one_visitor(rig, path, replay).items():
                if round_number:
                    times[name][path].append(took)
    for name, both in times.items():
        ours, theirs = both.values()
        ratio(name, ours, theirs)


def _one_visitor(rig: Rig, path: str, replay: bytes) -> dict[str, float]:
    with rig.profile() as context:
        tab, first = rig.visit(context, path)
        tab.wait_for_timeout(_REST_MS)
        tab.close()
        tab, again = rig.visit(context, path)
        tab.wait_for_timeout(_REST_MS / 2)
        move = median(tab.evaluate(PLAY, [300, False]))
        tab.keyboard.press("n")
        tab.evaluate(PLAY, [8, False])  # few enough that the game is not over before the last hint
        hints = []
        for _ in range(16):
            hints.append(tab.evaluate(TIMED_CLICK, _HINT)[0])
            tab.evaluate(PLAY, [2, False])
        open_file(tab, replay)
        tab.wait_for_selector("#viewer[open]")
        review = tab.evaluate(TIMED_CLICK, ["#start-review", "#review-busy[hidden]"])[0]
    return {
        "First visit, until ready": first,
        "Return visit, until ready": again,
        "A move": move,
        "The first hint of a visit": hints[0],
        "A hint": median(hints[1:]),
        "Review of a 1,000-move game": review,
    }
