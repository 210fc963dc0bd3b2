"""The bot workshop."""

from time import perf_counter

from game.bots import referee
from game.bots.referee import Match
from game.site import sources
from tools.bench.features import TIMED_CLICK
from tools.bench.rig import Rig, ratio

_GAMES = 30
_MEASURED = f"""async () => {{
  const progress = document.getElementById("measure-progress"), began = performance.now();
  document.getElementById("bot-measure").click();
  do await new Promise((resolve) => setTimeout(resolve, 20));
  while (progress.value * 100 < {_GAMES} || performance.now() - began < 500);
  const result = [Math.round(progress.value * 100), (performance.now() - began) / 1000];
  document.getElementById("bot-stop").click();
  return result;
}}"""


def run(rig: Rig) -> None:
    source = sources.text(sources.ROOT / "examples" / "one_step.py")
    firsts, laters, in_page, in_cpython = (list[float]() for _ in range(4))
    with rig.profile() as context:
        for _ in range(rig.rounds):
            tab, _ = rig.visit(context, "bots.html")
            tab.select_option("#bot-list", "one_step")
            for times in (firsts, laters):
                times.append(tab.evaluate(TIMED_CLICK, ["#bot-run", "#moves:not([data-value='0'])"])[0])
                tab.evaluate("dispatchEvent(new Event('hashchange'))")  # back to the first board
            games, seconds = tab.evaluate(_MEASURED)
            tab.close()
            began, move = perf_counter(), referee.load(source, "")
            moves = sum(Match(move, "", seed).play_to_end().moves for seed in range(1, games + 1))
            in_cpython.append(moves / (perf_counter() - began))
            in_page.append(moves / seconds)
    ratio("Measuring one_step.py, against CPython on one core", in_page, in_cpython, "moves a second")
    ratio("From Run to the first move, against a visit's first Run", laters, firsts)
