"""The cost of a move, and what ten thousand of them leave in memory."""

from playwright.sync_api import Page

from game.app.play.commands import ChangeSettings
from game.app.play.session import Session
from game.formats.links import Link, write
from game.rules.board import STANDARD, Size
from game.storage.settings import Settings
from tools import samples
from tools.bench.rig import OTHER_BUILD, Rig, ratio, spread

_LARGE = Size(8, 8)
# Handlers are synchronous, so the time around dispatchEvent is from key press to updated DOM and save.
PLAY = """async ([count, undo]) => {
  const press = (code) =>
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { code, key: code, bubbles: true }));
  const ways = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"];
  const times = [];
  for (let turn = 0; times.length < count; turn++) {
    if (document.getElementById("message").dataset.kind.endsWith("over")) press("KeyN");
    const before = document.querySelector("#board .tiles").lastElementChild;
    const began = performance.now();
    press(ways[turn % 4]);
    const took = performance.now() - began;
    const moved = before !== document.querySelector("#board .tiles").lastElementChild;
    if (moved) times.push(took);
    if (moved && undo) press("KeyZ");
    await new Promise((resolve) => setTimeout(resolve));
  }
  return times;
}"""
# The share of 60 frames a second that is not drawn, over four seconds of play.
_FAST_PLAY = """async () => {
  const ways = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"];
  let turn = 0, frames = 0;
  const playing = setInterval(() => {
    const over = document.getElementById("message").dataset.kind.endsWith("over");
    const code = over ? "KeyN" : ways[turn++ % 4];
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { code, key: code, bubbles: true }));
  }, 125);
  for (const began = performance.now(); performance.now() - began < 4000; frames++) {
    await new Promise(requestAnimationFrame);
  }
  clearInterval(playing);
  return Math.max(1 - frames / 240, 0);
}"""


def run(rig: Rig) -> None:
    with rig.profile(samples.saved(samples.swirled(1, 0, STANDARD))) as context:
        spread("Key press to updated DOM and save", rig.visit(context)[0].evaluate(PLAY, [2000, False]))
    with rig.profile(_with_clock_and_sound()) as context:
        spread("The same, with the clock and sound on", rig.visit(context)[0].evaluate(PLAY, [2000, False]))
    early, late = (samples.saved(samples.swirled(1, moves, _LARGE)) for moves in (9, 39_999))
    # Move 10 has an emptier board; the same position with no history isolates the cost of history.
    with rig.profile(early) as first, rig.profile(late) as second, rig.profile() as third:
        position = samples.swirled(1, 39_999, _LARGE).board
        link = write(Link(_LARGE, 1, position))
        tabs = [rig.visit(first)[0], rig.visit(second)[0], rig.visit(third, link)[0]]
        times = move_costs(tabs, rig.rounds)
    ratio("Move 40,000 against move 10, 8x8", times[1], times[0])
    ratio("Move 40,000 against move 1 from the same position", times[1], times[2])


def run_frames(rig: Rig) -> None:
    """Without another build of this game to take turns with, both sides are this one."""
    other = OTHER_BUILD if f"{OTHER_BUILD}service-worker.js" in rig.server.files else ""
    with rig.profile(_with_clock_and_sound()) as ours, rig.profile(_with_clock_and_sound()) as theirs:
        tabs = [rig.visit(ours)[0], rig.visit(theirs, f"{other}index.html")[0]]
        for tab in tabs:
            tab.keyboard.press("ArrowUp")
            tab.evaluate(PLAY, [50, False])
        rounds = [[_dropped(tab) for tab in tabs] for _ in range(rig.rounds)]
    ratio(
        "Frames dropped at eight moves a second, 4x CPU",
        [each[0] for each in rounds],
        [each[1] for each in rounds],
        "%",
    )


def _dropped(tab: Page) -> float:
    # Throttling keeps a core busy, so only the tab that is measured has it.
    devtools = tab.context.new_cdp_session(tab)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    share: float = tab.evaluate(_FAST_PLAY)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return share * 100


def _with_clock_and_sound() -> dict[str, str]:
    store = samples.MemoryStore(samples.saved(samples.swirled(1, 0, STANDARD)))
    Session(store, samples.SteadyClock()).apply(ChangeSettings(Settings(clock=True, sound=True)))
    return store.values


def move_costs(tabs: list[Page], rounds: int) -> list[list[float]]:
    """For each tab in turn, round after round, the mean cost of its next move."""
    means = [[sum(tab.evaluate(PLAY, [60, True])) / 60 for tab in tabs] for _ in range(rounds * 2)]
    return [list(column) for column in zip(*means, strict=True)]


def run_memory(rig: Rig) -> None:
    with rig.profile(samples.saved(samples.swirled(1, 0, _LARGE))) as context:
        context.add_init_script(
            """const instantiate = WebAssembly.instantiate;
            WebAssembly.instantiate = async (code, imports) => {
              const instance = await instantiate(code, imports);
              return imports?.["GOT.mem"] ? (self.wasm = instance) : instance;
            };"""
        )
        tab, _ = rig.visit(context)
        tab.evaluate(PLAY, [2000, False])
        before = _memory(tab)
        tab.evaluate(PLAY, [10_000, False])
        for name, after in _memory(tab).items():
            print(f"Over 10,000 moves, {name}: {before[name]:,} to {after:,}")


def _memory(tab: Page) -> dict[str, int]:
    devtools = tab.context.new_cdp_session(tab)
    tab.evaluate("Promise.allSettled(document.getAnimations().map((animation) => animation.finished))")
    for _ in range(3):
        devtools.send("HeapProfiler.collectGarbage")
    return {
        "wasm heap bytes": tab.evaluate("wasm.exports.memory.buffer.byteLength"),
        "JS heap bytes": devtools.send("Runtime.getHeapUsage")["usedSize"],
        "DOM nodes": devtools.send("Memory.getDOMCounters")["nodes"],
    }
