"""Train the tables behind hints and reviews. Stop at any time; the same command carries on from there."""

from __future__ import annotations

import argparse
from pathlib import Path

from game.coach.plans import PLANS, Plan
from tools.training import checkpoint
from tools.training.learning import Model
from tools.training.tables import recipes
from tools.training.tables.model import Table, untrained

ROOT = Path(__file__).parents[3]
_ROUNDS_PER_CHECKPOINT = 5


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training.tables", description=__doc__)
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help=f"any of {', '.join(PLANS)}; by default, all"
    )
    parser.add_argument(
        "--checkpoints", type=Path, default=ROOT / ".training", help="where to save and resume"
    )
    parser.add_argument("--output", type=Path, default=ROOT / "game/coach", help="the folder for the files")
    chosen = parser.parse_args()
    if unknown := [name for name in chosen.files if name not in PLANS]:
        parser.error(f"there is no table called {unknown[0]}")
    for name in chosen.files or PLANS:
        plan = PLANS[name]
        data = recipes.finished_file(plan, learned(plan, chosen.checkpoints))
        (chosen.output / name).write_bytes(data)
        print(f"wrote {len(data):,} bytes to {chosen.output / name}", flush=True)


def learned(plan: Plan, folder: Path) -> Table:
    """The table after all of its rounds."""
    path = (folder / plan.file_name).with_suffix(".npz")
    if path.exists():
        model, done = checkpoint.restore(path, recipes.SEED)
        table = untrained(plan)._replace(weights=model.weights, errors=model.errors)
    else:
        table, done = recipes.first_table(plan), 0
    rates = [rate for rate, count in recipes.RECIPES[plan.file_name].rounds for _ in range(count)]
    for number, rate in enumerate(rates[done:], done + 1):
        figure = recipes.train_round(plan, table, number, rate)
        print(f"{plan.file_name} round {number}/{len(rates)}: {figure:,.3f}", flush=True)
        if number % _ROUNDS_PER_CHECKPOINT == 0 or number == len(rates):
            checkpoint.save(path, Model(table.weights, table.errors), recipes.SEED, number)
    return table


if __name__ == "__main__":
    main()
