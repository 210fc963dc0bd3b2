"""When two presses are really one: a double tap, or a run of Undo that overshoots."""

from __future__ import annotations

DOUBLE_TAP_MS = 300
DOUBLE_TAP_PIXELS = 30
RUN_MS = 700
"""Presses of Undo or Redo that are closer than this belong to one run."""

SINGLE = "single"  # alone, or the first of a run
QUICK = "quick"  # hard upon the last one
HELD = "held"  # a key's repeat


def counts(press: str, *, changes_game: bool, run_changed_game: bool) -> bool:
    """Whether a press of Undo or Redo acts. A run stops once it has changed game; a held key, before."""
    return press == SINGLE or not (run_changed_game or (changes_game and press == HELD))


class Runs:
    def __init__(self) -> None:
        self._last = ("", 0.0)

    def press(self, intent: str, when: float, *, held: bool = False) -> str:
        """How this press came. `when` is in milliseconds."""
        (before, then), self._last = self._last, (intent, when)
        return HELD if held else QUICK if before == intent and when - then < RUN_MS else SINGLE


class DoubleTap:
    """The second half of a double tap lands on whatever the first half put there, and means nothing."""

    def __init__(self) -> None:
        self._last: tuple[float, tuple[float, float]] | None = None

    def note(self, when: float, place: tuple[float, float]) -> None:
        """Remember that a tap here has just done something."""
        self._last = when, place

    def is_second_half(self, when: float, place: tuple[float, float]) -> bool:
        if self._last is None:
            return False
        then, (x, y) = self._last
        is_near = (place[0] - x) ** 2 + (place[1] - y) ** 2 < DOUBLE_TAP_PIXELS**2
        return when - then < DOUBLE_TAP_MS and is_near
