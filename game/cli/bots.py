"""A bot, how it is loaded from its file, and the players that are built in."""

import random
import sys
from collections.abc import Callable
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from typing import NamedTuple

from game.coach import advise
from game.rules.board import Board, Direction

Move = Callable[[Board], object]


class BotError(Exception):
    """What a bot did wrong, in one line."""


class Bot(NamedTuple):
    name: str
    source: Path | Move
    """A file that defines `move`, or a built-in player."""


def random_move(board: Board) -> Direction:
    return random.choice(board.legal_moves)


def greedy_move(board: Board) -> Direction:
    """The move that scores most at once. Ties are drawn by lot."""
    return max(board.legal_moves, key=lambda way: (board.slide(way).points, random.random()))


def coach_move(board: Board) -> Direction | None:
    return advise(board, depth=1).best


BASELINES = (Bot("random", random_move), Bot("greedy", greedy_move))
COACH = Bot("coach", coach_move)


@cache
def loaded(path: Path) -> Move:
    """Run the file as a module, which can import its neighbours."""
    loader = SourceFileLoader("__bot__", str(path))
    spec = spec_from_loader(loader.name, loader)
    assert spec is not None
    module = sys.modules[loader.name] = module_from_spec(spec)
    sys.path.append(str(path.parent.absolute()))
    # Bytecode from a moment ago can pass for that of a file that was just edited, so compile the source.
    exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module))
    move: Move | None = getattr(module, "move", None)
    if not callable(move):
        raise BotError("defines no function move(board)")
    return move
