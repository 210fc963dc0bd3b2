"""Reads what comes out of the sandbox. A bot may have forged any of it, so its moves are played again."""

import json
from typing import NamedTuple

from game.bots.referee import BotError
from game.rules.board import Direction
from game.rules.game import Game

LETTERS = {way: way.value[0] for way in Direction}
MOST_MOVES = 256
MOST_TEXT = 8000

_DIRECTIONS = {letter: way for way, letter in LETTERS.items()}


class SandboxError(Exception):
    """The sandbox cannot go on. The argument is the key of the sentence that says why."""


class Answer(NamedTuple):
    printed: str
    moves: tuple[Direction, ...] | None
    """None where the bot only printed, and is still thinking."""
    over: bool = False
    error: BotError | None = None


def tail(text: str) -> str:
    """The end of a long text, with a mark where the rest was."""
    return text if len(text) <= MOST_TEXT else "…" + text[1 - MOST_TEXT :]


def read(message: str) -> Answer:
    try:
        fields = json.loads(message)
    except (ValueError, RecursionError):
        raise SandboxError("stopped.forged") from None
    match fields:
        case {"stopped": "unsafe" | "crashed" | "flooded" as why}:
            raise SandboxError(f"stopped.{why}")
        case {"printed": str(printed), **rest} if not rest:
            return Answer(tail(printed), None)
        case {"printed": str(printed), "moves": str(moves)} if set(moves) <= _DIRECTIONS.keys():
            ways = tuple(_DIRECTIONS[letter] for letter in moves)
            return Answer(tail(printed), ways, fields.get("over") is True, _error(fields))
    raise SandboxError("stopped.forged")


def _error(fields: dict[str, object]) -> BotError | None:
    match fields:
        case {"error": str(what), "line": int() | None as line, "trace": str(trace)}:
            return BotError(tail(what), line if line and 0 < line < 1_000_000 else None, tail(trace))
    return None


def replay(answer: Answer, game: Game, most: int) -> None:
    """Make the answer's moves by the rules, then raise the bot's error, if it had one."""
    moves = answer.moves or ()
    if len(moves) > most or not all(map(game.move, moves)):
        raise SandboxError("stopped.forged")
    if answer.error:
        raise answer.error
    if not moves or answer.over != game.over:
        raise SandboxError("stopped.forged")
