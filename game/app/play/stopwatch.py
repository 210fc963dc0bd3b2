"""The time since the last step, which stands still while the page is hidden."""

from collections.abc import Callable


class Stopwatch:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._before = 0
        self._since: int | None = now()

    def read(self) -> int:
        return self._before + (0 if self._since is None else self._now() - self._since)

    def reset(self, now: int) -> None:
        self._before = 0
        if self._since is not None:
            self._since = now

    def stop(self) -> None:
        self._before, self._since = self.read(), None

    def run(self) -> None:
        if self._since is None:
            self._since = self._now()
