"""Plays the bots that the workshop compares with, which would take a browser most of an hour.

Run `python -m tools.baselines` after changing an example or a rule; a test says when that is due.
"""

import json
import sys

from game.bots import built_in, referee
from game.bots.referee import Match, Move
from game.bots.results import Results
from game.site import sources
from game.workshop.comparison import SEEDS

EXAMPLES = sources.ROOT / "examples"
FILE = sources.PACKAGE / "workshop" / "baselines.json"


def players() -> dict[str, Move]:
    """The examples import each other, so their folder must be on the path."""
    files = sources.listed(EXAMPLES, "*.py")
    examples = {path.stem: referee.load(path.read_bytes(), str(path)) for path in files}
    return {"random": built_in.random_move, **examples}


def main() -> None:
    sys.path.append(str(EXAMPLES))
    lines = []
    for name, move in players().items():
        results = Results()
        for seed in SEEDS:
            results.add(Match(move, name, seed).play_to_end())
        lines.append(f'"{name}": {json.dumps({"scores": results.scores, "tops": results.tops})}')
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
