"""When a watched bot makes its next move: by the speed, or a step at a time."""

import asyncio
from contextlib import suppress
from time import monotonic

from game.workshop.answers import MOST_MOVES

_SECONDS_A_MOVE = (1 / 2, 1 / 6, 1 / 15, 1 / 60, 0)


class Pace:
    def __init__(self, speed: int) -> None:
        self._changed = asyncio.Event()
        self.set_speed(speed)
        self.begin(paused=False)

    def begin(self, *, paused: bool) -> None:
        """The first move is made at once, also of a run that starts paused."""
        self.is_paused, self._steps, self._moved_at = paused, 1, 0.0

    def set_speed(self, speed: int) -> None:
        self._seconds = _SECONDS_A_MOVE[speed]
        self._changed.set()

    def toggle(self) -> None:
        self.is_paused, self._steps = not self.is_paused, 0
        self._changed.set()

    def step(self) -> None:
        self.is_paused = True
        self._steps += 1
        self._changed.set()

    async def next_moves(self) -> int:
        """Waits until moves are due, and gives how many."""
        while not self._steps:
            rest = None if self.is_paused else self._moved_at + self._seconds - monotonic()
            if rest is not None and rest <= 0:
                break
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), rest)
        self._steps, self._moved_at = max(self._steps - 1, 0), monotonic()
        return 1 if self.is_paused or self._seconds else MOST_MOVES
