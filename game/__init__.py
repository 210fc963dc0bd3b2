"""The rules of 2048. The public names are listed in docs/api.md; every other name is private."""

import sys

# pip enforces this for an installed copy, but nothing does for a clone.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"error: this needs Python 3.11 or later, not {sys.version.split()[0]}")

from game.rules.board import Board, Direction
from game.rules.game import Game

__all__ = ["Board", "Direction", "Game"]
