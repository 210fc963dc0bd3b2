"""What a key, a swipe or a press asks for, and when two of them are really one."""

from enum import StrEnum
from math import dist

from game.app.commands import Command, Move, NewGame, Press, Redo, Undo
from game.rules.board import Direction

DOUBLE_TAP_MS = 300
DOUBLE_TAP_PIXELS = 30
RUN_MS = 700
"""Presses of Undo or Redo that are closer than this belong to one run."""


class Intent(StrEnum):
    """The names that `core/controls.py` gives."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    UNDO = "undo"
    REDO = "redo"
    NEW_GAME = "new-game"
    HINT = "hint"
    AUTOPLAY = "autoplay"
    HELP = "help"
    READ_BOARD = "read-board"
    READ_ROW = "read-row"
    READ_CELL = "read-cell"


MOVES = {Intent(direction.value): Move(direction) for direction in Direction}
REPEATS_WHILE_HELD = {*MOVES, Intent.UNDO, Intent.REDO, Intent.READ_CELL}


class GameGestures:
    """Turns intents into the session's commands."""

    def __init__(self) -> None:
        self._last: tuple[Intent, float] | None = None

    def command(self, intent: Intent, when: float, *, held: bool = False) -> Command | None:
        """None for an intent that is not the session's. `when` is in milliseconds."""
        last, self._last = self._last, (intent, when)
        quick = last is not None and last[0] is intent and when - last[1] < RUN_MS
        if intent in (Intent.UNDO, Intent.REDO):
            press = Press.HELD if held else Press.QUICK if quick else Press.SINGLE
            return Undo(press) if intent is Intent.UNDO else Redo(press)
        return NewGame() if intent is Intent.NEW_GAME else MOVES.get(intent)


class DoubleTap:
    """The second half of a double tap lands on whatever the first half put there, and means nothing."""

    def __init__(self) -> None:
        self._last: tuple[float, tuple[float, float]] | None = None

    def note(self, when: float, place: tuple[float, float]) -> None:
        """A tap here has just done something."""
        self._last = when, place

    def is_second_half(self, when: float, place: tuple[float, float]) -> bool:
        if self._last is None:
            return False
        then, there = self._last
        return when - then < DOUBLE_TAP_MS and dist(place, there) < DOUBLE_TAP_PIXELS
