"""The bot's side of the sandbox: it runs in the worker, beside the bot, and answers the page in JSON.

The bot can change any of this, so `answers.py` believes none of it.
"""

import io
import json
import linecache
import sys
from collections.abc import Callable
from time import monotonic

from game.bots import referee
from game.bots.referee import BotError, Match
from game.workshop.answers import LETTERS, MOST_TEXT, tail

EXAMPLES = "/examples"

_ANSWER_SECONDS = 0.1
# Well inside what web/relay.js allows.
_PRINTS_AT_ONCE, _PRINTS_A_SECOND = 100, 20


class Printer(io.TextIOBase):
    """Sends each line at once, as an endless loop may follow it. In a flood, it keeps the latest lines."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self._send, self._waiting = send, ""
        self._allowed, self._counted_at = float(_PRINTS_AT_ONCE), monotonic()

    def write(self, text: str) -> int:
        self._waiting += text
        if len(self._waiting) > 2 * MOST_TEXT:
            self._waiting = tail(self._waiting)
        if "\n" in text:
            self.flush()
        return len(text)

    def flush(self) -> None:
        earned = (monotonic() - self._counted_at) * _PRINTS_A_SECOND
        self._allowed, self._counted_at = min(self._allowed + earned, _PRINTS_AT_ONCE), monotonic()
        if self._waiting and self._allowed >= 1:
            self._allowed -= 1
            self._send(json.dumps({"printed": self.take()}))

    def take(self) -> str:
        text, self._waiting = tail(self._waiting), ""
        return text


class Runner:
    def __init__(self, send: Callable[[str], object]) -> None:
        self._send, self._printer = send, Printer(send)
        self._match: Match | None = None

    def answer(self, request: str) -> None:
        """A request has a bot's `name` and `source`, or a `seed` and the `most` moves to make."""
        asked, self._moves = json.loads(request), ""
        answer: dict[str, object]
        try:
            answer = self._load(**asked) if "source" in asked else self._play(**asked)
        except BotError as error:
            answer = {
                "moves": self._moves,
                "error": str(error),
                "line": error.line,
                "trace": tail(error.trace),
            }
        self._send(json.dumps(answer | {"printed": self._printer.take()}))

    def _load(self, name: str, source: str) -> dict[str, object]:
        sys.stdout = sys.stderr = self._printer
        # As in the arena, a run finds no trace of an earlier one in the examples that it imports.
        for imported, module in list(sys.modules.items()):
            if str(getattr(module, "__file__", "")).startswith(f"{EXAMPLES}/"):
                del sys.modules[imported]
        self._file_name, self._match = f"{name}.py", None
        linecache.cache[self._file_name] = (
            len(source),
            None,
            io.StringIO(source).readlines(),
            self._file_name,
        )
        self._move = referee.load(source, self._file_name)
        return {"moves": ""}

    def _play(self, seed: int, most: int) -> dict[str, object]:
        if self._match is None or self._match.game.seed != seed:
            self._match = Match(self._move, self._file_name, seed)
        deadline = monotonic() + _ANSWER_SECONDS
        while True:
            self._moves += LETTERS[self._match.play_move()]
            over = self._match.game.over
            if over or len(self._moves) == most or monotonic() > deadline:
                return {"moves": self._moves, "over": over}
