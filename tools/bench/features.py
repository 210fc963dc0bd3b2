"""The history list, the replay viewer and the coach."""

from itertools import count, islice

from playwright.sync_api import Page

from game.replays import write_replay
from game.rules.board import STANDARD, Size
from tools import samples
from tools.bench.moves import move_costs
from tools.bench.rig import Rig, ratio, spread

# From a click until `selector` matches, and the longest that the page went without a turn meanwhile.
TIMED_CLICK = """async ([button, selector]) => {
  const channel = new MessageChannel();
  const began = performance.now();
  let last = began, longest = 0;
  document.querySelector(button).click();
  do {
    await new Promise((resolve) => { channel.port1.onmessage = resolve; channel.port2.postMessage(0); });
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  } while (!document.querySelector(selector));
  return [performance.now() - began, longest];
}"""
_READING_MS = 700
"""From opening the menu to choosing from it."""
_SEEK = """() => Array.from({ length: 200 }, (_, index) => {
  const slider = document.getElementById("replay-slider");
  slider.value = (index * 7919 + 255) % 40001;
  const began = performance.now();
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  return performance.now() - began;
})"""


def run_archive(rig: Rig) -> None:
    # The list reads only summaries, so short games cost it what long ones do.
    game = samples.swirled(1, 20, Size(6, 6))
    games = [samples.recorded(game, 1_773_489_600_000 + hour * 3_600_000) for hour in range(1000)]
    start = samples.saved(samples.swirled(1, 10, STANDARD))
    with rig.profile(start) as full, rig.profile(start) as empty:
        tab, _ = rig.visit(full)
        open_file(tab, samples.backup_of(games))
        tab.wait_for_selector("#toast", timeout=600_000)
        tab.close()
        opening, counting, from_menu = [], [], []
        for _ in range(rig.rounds):
            tab, _ = rig.visit(full)
            opening.append(tab.evaluate(TIMED_CLICK, ["#open-history", "#history[open] .games li"])[0])
            counting.append(opening[-1] + tab.evaluate(TIMED_CLICK, ["h1", "#more-games:not([hidden])"])[0])
            assert tab.inner_text("#history-count") == "1,001 games"
            tab.close()
            tab, _ = rig.visit(full)
            tab.click("#open-menu")
            tab.wait_for_timeout(_READING_MS)
            from_menu.append(tab.evaluate(TIMED_CLICK, ["#open-history", "#history[open] .games li"])[0])
            tab.close()
        spread("First opening of History, as a player reaches it through the menu", from_menu)
        spread("First opening of a list of 1,000 games", opening)
        spread("The same, until all are counted", counting)
        tabs = [rig.visit(full)[0], rig.visit(empty)[0]]
        times = move_costs(tabs, rig.rounds)
        ratio("A move with that archive, against none", times[0], times[1])
        open_file(tabs[1], write_replay(samples.swirled(1, 40_000, Size(8, 8))))
        tabs[1].wait_for_selector("#viewer[open]")
        spread("Seeking in a 40,000-move game, 8x8", tabs[1].evaluate(_SEEK))


def run_coach(rig: Rig) -> None:
    with rig.profile(samples.saved(samples.coached(1, 1000))) as context:
        firsts = []
        for _ in range(rig.rounds):
            context.pages[-1].goto("about:blank")
            tab, _ = rig.visit(context)
            firsts.append(tab.evaluate(TIMED_CLICK, ["#hint", "#board .mark"]))
        spread("First hint of a visit, loading the weights", [took for took, _ in firsts])
        spread("Longest task of each first hint", [longest for _, longest in firsts])
        hints = []
        for _ in range(100):
            tab.keyboard.press("z")
            hints.append(tab.evaluate(TIMED_CLICK, ["#hint", "#board .mark"]))
        spread("A hint", [took for took, _ in hints])
        spread("Longest task of each hint", [longest for _, longest in hints])
        reviews = []
        games = (samples.coached(seed, 1000) for seed in count(2))
        for game in islice((game for game in games if game.moves == 1000), rig.rounds):
            open_file(tab, write_replay(game))
            tab.wait_for_selector("#viewer[open]")
            reviews.append(tab.evaluate(TIMED_CLICK, ["#start-review", "#review-busy[hidden]"]))
            tab.keyboard.press("Escape")
        spread("Review of a 1,000-move game", [took for took, _ in reviews])
        spread("Longest task of each review", [longest for _, longest in reviews])
        answers = []
        for seed in range(1, rig.rounds + 1):
            open_file(tab, write_replay(samples.coached(seed, 40_000)))
            tab.wait_for_selector("#viewer[open]")
            answers.append(tab.evaluate(TIMED_CLICK, ["#start-review", "#verdict:focus"])[0])
            tab.keyboard.press("Escape")
        spread("Until the review of a whole game of thousands of moves opens on its answer", answers)


def open_file(tab: Page, data: bytes) -> None:
    tab.set_input_files("#import-file", {"name": "sample", "mimeType": "text/plain", "buffer": data})
