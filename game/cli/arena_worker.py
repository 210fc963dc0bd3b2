"""Plays one game for one bot, in one of the arena's processes."""

import ctypes
import io
import signal
import sys
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.bots import referee
from game.bots.referee import BotError, Match, Move
from game.rules.board import SIDES, Board, Size
from game.rules.game import Game
from game.site import sources


class Bot(NamedTuple):
    name: str
    source: Path | Move
    """A file that defines `move`, or a built-in player."""


class Question(ctypes.Structure):
    """What a game's bot is thinking about, in memory that the arena can read while the bot hangs."""

    _fields_ = (("since", ctypes.c_double), ("cells", ctypes.c_ubyte * max(SIDES) ** 2))

    def ask(self, board: Board) -> None:
        self.cells[: len(board.cells)], self.since = board.cells, time.time()


class Played(NamedTuple):
    game: Game
    seconds: float
    """Spent inside `move`."""


class Fault(NamedTuple):
    what: str
    seed: int
    board: Board | None
    """None if the bot could not be loaded."""
    line: int | None = None


_questions: "ctypes.Array[Question]"


def start(questions: "ctypes.Array[Question]", print_to_stderr: bool) -> None:
    global _questions
    _questions = questions
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the arena ends its workers
    if print_to_stderr:
        sys.stdout = sys.stderr
    elif isinstance(sys.stdout, io.TextIOWrapper):
        # Ending a worker would lose what a bot had printed into a pipe's buffer.
        sys.stdout.reconfigure(line_buffering=True)


def play(bot: Bot, size: Size, seeds: range, seed: int) -> Played | Fault:
    question, match = _questions[seeds.index(seed)], None
    try:
        question.since = time.time()
        move = _loaded(bot.source) if isinstance(bot.source, Path) else bot.source
        match = Match(move, str(bot.source), seed, size, question.ask)
        return Played(match.play_to_end(), match.seconds)
    except BotError as error:
        return Fault(str(error), seed, match.game.board if match else None, error.line)
    finally:
        question.since = 0


@cache
def _loaded(path: Path) -> Move:
    sys.path += [str(path.parent.absolute()), str(sources.ROOT / "examples")]  # for the bot to import
    return referee.load(path.read_bytes(), str(path))
