"""Plays one game for one bot, in a worker process, and says where the bot went wrong."""

import ctypes
import io
import random
import signal
import sys
import time
import traceback
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from game.cli.bots import Bot, BotError, Move, loaded
from game.rules.board import STANDARD, Board, Direction
from game.rules.game import Game

_TRIES_TO_REPEAT = 20
_LONGEST_MESSAGE = 500


class Question(ctypes.Structure):
    """What a game's bot is thinking about, in memory that the arena can read while the bot hangs."""

    _fields_ = (("since", ctypes.c_double), ("cells", ctypes.c_ubyte * STANDARD.area))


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


def start_worker(questions: "ctypes.Array[Question]") -> None:
    global _questions
    _questions = questions
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the arena ends its workers
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Ending a worker would lose what a bot had printed into a pipe's buffer.
        sys.stdout.reconfigure(line_buffering=True)


def play(bot: Bot, seed: int) -> Played | Fault:
    question, game, seconds = _questions[seed - 1], Game(seed), 0.0
    board = None
    try:
        question.since = time.time()
        random.seed(0)  # what a file draws as it loads is the same in every worker
        move = loaded(bot.source) if isinstance(bot.source, Path) else bot.source
        random.seed(seed)  # so that a bot that draws lots plays the same game in every run
        while not game.over:
            board = game.board
            question.cells[:], question.since = board.cells, time.time()
            started = time.perf_counter()
            answer = move(board)
            seconds += time.perf_counter() - started
            if not isinstance(answer, Direction) or not game.move(answer):
                return Fault(_refusal(answer), seed, board, _returning_line(move, board, answer, question))
    except BotError as error:
        return Fault(str(error), seed, None)
    except BaseException as error:  # a bot may also call sys.exit
        return Fault(
            f"raised {type(error).__name__}: {_shortened(str(error))}", seed, board, _raising_line(error, bot)
        )
    finally:
        question.since = 0
    return Played(game, seconds)


def _shortened(message: str) -> str:
    if len(message) <= _LONGEST_MESSAGE:
        return message
    return f"{message[:_LONGEST_MESSAGE]}… (cut at the limit of {_LONGEST_MESSAGE} characters)"


def _refusal(answer: object) -> str:
    if isinstance(answer, Direction):
        return f"returned {answer}, which is blocked"
    return f"returned {answer!r:.60}, which is not a Direction"


def _raising_line(error: BaseException, bot: Bot) -> int | None:
    if isinstance(error, SyntaxError) and error.filename == str(bot.source):
        return error.lineno
    frames = traceback.extract_tb(error.__traceback__)
    return next((frame.lineno for frame in reversed(frames) if frame.filename == str(bot.source)), None)


def _returning_line(move: Move, board: Board, answer: object, question: Question) -> int | None:
    """Asks again and watches, since watching every move would slow the bot. Failing that, its first line."""
    code = getattr(move, "__code__", None)
    line: int | None = None

    def watch(frame: FrameType, event: str, _value: object) -> None:
        nonlocal line
        if event == "return" and frame.f_code is code:
            line = frame.f_lineno

    sys.setprofile(watch)
    try:
        for _ in range(_TRIES_TO_REPEAT):
            question.since = time.time()
            if repr(move(board)) == repr(answer):
                return line
    finally:
        sys.setprofile(None)
    return code.co_firstlineno if code else None
