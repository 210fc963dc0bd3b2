"""Train the coach and write its weights. Stop at any time; the same command carries on from there."""

from __future__ import annotations

import argparse
import time
from pathlib import Path

from game.coach.weights import FILE_NAME
from game.core.sliding import face
from tools.training import checkpoint, schedule
from tools.training.export import encoded

ROOT = Path(__file__).parents[2]
SIZE_LIMIT = 4_000_000
ROUNDS_PER_CHECKPOINT = 5
MILESTONES = (11, 13, 14)


def main() -> None:
    parser = _parser()
    chosen = parser.parse_args()
    try:
        model, done = checkpoint.restore(chosen.checkpoint, chosen.seed)
    except ValueError as error:
        parser.error(str(error))
    if done > chosen.rounds:
        parser.error(f"{chosen.checkpoint} already holds {done} rounds: ask for at least that many")
    last = chosen.rounds + schedule.SETTLING_ROUNDS
    for number in range(done + 1, last + 1):
        started = time.monotonic()
        games = schedule.train_round(
            model,
            number,
            seed=chosen.seed,
            free_rounds=chosen.rounds,
            tolerance=chosen.tolerance,
            moves=chosen.moves,
        )
        print(f"round {number}/{last}: {_summary(games)}, {time.monotonic() - started:.0f} s", flush=True)
        # Rounding cannot be undone, so it is never saved: more rounds or another tolerance can follow.
        if number == chosen.rounds or (number < chosen.rounds and number % ROUNDS_PER_CHECKPOINT == 0):
            checkpoint.save(chosen.checkpoint, model, chosen.seed, number)
    data = encoded(model.weights)
    if len(data) >= SIZE_LIMIT:
        raise SystemExit(f"{len(data):,} bytes is too large: run again with a higher --tolerance")
    chosen.output.write_bytes(data)
    print(f"wrote {len(data):,} bytes to {chosen.output}")


def _summary(games: list[tuple[int, int]]) -> str:
    if not games:
        return "no whole game"
    mean = sum(score for score, _ in games) / len(games)
    reach = (
        f"{sum(top >= power for _, top in games) / len(games):.1%} {face(power)}" for power in MILESTONES
    )
    return f"{len(games):,} games, mean score {mean:,.0f}, reaching {', '.join(reach)}"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m tools.training",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--seed", type=int, default=schedule.SEED, help="picks the tiles")
    add("--rounds", type=int, default=schedule.FREE_ROUNDS, help="rounds before rounding begins")
    add("--moves", type=int, default=schedule.ROUND_MOVES, help="moves in a round")
    add("--tolerance", type=float, default=schedule.TOLERANCE, help="higher makes a smaller file")
    add("--checkpoint", type=Path, default=ROOT / ".training/checkpoint.npz", help="where to save and resume")
    add("--output", type=Path, default=ROOT / "game/coach" / FILE_NAME, help="the weights file")
    return parser


if __name__ == "__main__":
    main()
