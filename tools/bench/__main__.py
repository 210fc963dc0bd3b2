import argparse
from pathlib import Path

from playwright.sync_api import sync_playwright

from tools.bench import bots, features, first_move, moves, side_by_side, start
from tools.bench.rig import Rig

BENCHMARKS = {
    "moves": moves.run,
    "frames": moves.run_frames,
    "memory": moves.run_memory,
    "start": start.run,
    "slow-start": start.run_slow,
    "first-move": first_move.run,
    "weak-signal": first_move.run_weak_signal,
    "archive": features.run_archive,
    "coach": features.run_coach,
    "workshop": bots.run,
    "side-by-side": side_by_side.run,
}

parser = argparse.ArgumentParser(prog="python -m tools.bench", description="Benchmark the built site.")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; default: all")
parser.add_argument("--rounds", type=int, default=7)
parser.add_argument("--against", type=Path, metavar="FOLDER", help="any static 2048 to compare with")
options = parser.parse_args()
if unknown := set(options.names) - set(BENCHMARKS):
    parser.error(f"no benchmark is called {unknown.pop()}")
if options.against and not (options.against / "index.html").is_file():
    parser.error(f"{options.against} has no index.html")
with sync_playwright() as playwright:
    rig = Rig(playwright, options.rounds)
    if options.against:
        rig.add_other_build(options.against)
    for name in options.names or BENCHMARKS:
        BENCHMARKS[name](rig)
