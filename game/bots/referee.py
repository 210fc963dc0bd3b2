"""Loads a bot, asks it for its moves, and says where it went wrong. It needs no files or processes."""

import io
import random
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from types import FrameType, ModuleType

from game.rules.board import STANDARD, Board, Direction, Size
from game.rules.game import Game

Move = Callable[[Board], object]

_TRIES_TO_REPEAT = 20
_LONGEST_MESSAGE = 500


class BotError(Exception):
    """What a bot did wrong, in one line."""

    def __init__(self, what: str, line: int | None = None, trace: str = "") -> None:
        super().__init__(what)
        self.line = line
        self.trace = trace
        """Python's traceback, from the bot's own code on, if it raised."""


def load(source: str | bytes, file_name: str) -> Move:
    """Run a bot's file as a module, and give its `move`."""
    module = sys.modules["__bot__"] = ModuleType("__bot__")
    module.__file__ = file_name
    random.seed(0)  # what a file draws as it loads is the same everywhere
    try:
        exec(compile(source, file_name, "exec"), vars(module))
    except BaseException as error:  # a bot may also call sys.exit
        raise _raised(error, file_name) from None
    move: Move | None = getattr(module, "move", None)
    if not callable(move):
        raise BotError("defines no function move(board)")
    return move


class Match:
    """One game of one bot. `on_ask` hears of each board just before the bot does."""

    def __init__(
        self,
        move: Move,
        file_name: str,
        seed: int,
        size: Size = STANDARD,
        on_ask: Callable[[Board], object] = lambda board: None,
    ) -> None:
        self._move, self._file_name, self._on_ask = move, file_name, on_ask
        self.game = Game(seed, *size)
        self.seconds = 0.0
        """Spent inside `move`."""
        random.seed(seed)  # so that a bot that draws lots plays the same game in every run

    def play_move(self) -> Direction:
        """Raises BotError, and leaves the game on the board that caused it."""
        board = self.game.board
        self._on_ask(board)
        started = time.perf_counter()
        try:
            answer = self._move(board)
            self.seconds += time.perf_counter() - started
            if isinstance(answer, Direction) and self.game.move(answer):
                return answer
            refusal = _refusal(answer)
        except BaseException as error:
            raise _raised(error, self._file_name) from None
        raise BotError(refusal, self._returning_line(board, answer))

    def play_to_end(self) -> Game:
        while not self.game.over:
            self.play_move()
        return self.game

    def _returning_line(self, board: Board, answer: object) -> int | None:
        """Asks again and watches, as watching every move would slow the bot. Failing that, its first line."""
        code = getattr(self._move, "__code__", None)
        line: int | None = None

        def watch(frame: FrameType, event: str, _value: object) -> None:
            nonlocal line
            if event == "return" and frame.f_code is code:
                line = frame.f_lineno

        if code is None or code.co_filename != self._file_name:
            return None
        sys.setprofile(watch)
        with suppress(BaseException), redirect_stdout(io.StringIO()):
            for _ in range(_TRIES_TO_REPEAT):
                self._on_ask(board)
                if repr(self._move(board)) == repr(answer):
                    break
                line = None
        sys.setprofile(None)
        return line or int(code.co_firstlineno)


def _refusal(answer: object) -> str:
    if isinstance(answer, Direction):
        return f"returned {answer}, which is blocked"
    return f"returned {answer!r:.60}, which is not a Direction"


def _raised(error: BaseException, file_name: str) -> BotError:
    report = traceback.TracebackException.from_exception(error)
    del report.stack[0]  # the referee's own frame
    lines = [frame.lineno for frame in report.stack if frame.filename == file_name]
    if isinstance(error, SyntaxError) and error.filename == file_name:
        lines.append(error.lineno)
    message = str(error) if isinstance(error, SyntaxError) else str(report)
    what = f"raised {type(error).__name__}: {_shortened(message)}"
    return BotError(what, lines[-1] if lines else None, "".join(report.format()))


def _shortened(message: str) -> str:
    if len(message) <= _LONGEST_MESSAGE:
        return message
    return f"{message[:_LONGEST_MESSAGE]}… (cut at the limit of {_LONGEST_MESSAGE} characters)"
