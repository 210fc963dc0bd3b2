"""Runs the coach in the page: loads its weights on first use, and thinks in slices that can be cancelled."""

import asyncio
from collections.abc import Callable, Generator
from time import perf_counter

from pyodide.ffi import JsException
from pyscript.ffi import create_proxy

from game.browser.platform.dom import boot
from game.coach import Advice, weights
from game.coach.evaluator import Evaluator
from game.coach.network import Network
from game.coach.search import deepen, evaluator_for
from game.errors import ReadError
from game.rules.board import STANDARD, Board, Size
from game.work import sliced

_DOWNLOAD_SHARE = 0.7
"""How much of the progress bar the download fills; unpacking fills the rest."""
_REPORT_SECONDS = 0.1
"""Drawing every step of progress would take as long as the work."""


class Engine:
    def __init__(self) -> None:
        self._loading: asyncio.Task[Network] | None = None
        self._watchers: list[Callable[[float], object]] = []
        self._next_report = 0.0

    async def evaluator(self, size: Size, report: Callable[[float], object]) -> Evaluator:
        if size != STANDARD:
            return evaluator_for(size, None)
        if self._loading is None or (self._loading.done() and self._loading.exception()):
            self._loading = asyncio.ensure_future(self._load())
            # Whoever asked may have moved on; a failure that nobody waits for is no error.
            self._loading.add_done_callback(lambda task: task.exception())
        asker = asyncio.current_task()

        def watch(share: float) -> None:
            # A cancelled task takes a turn of the loop to end, and must draw nothing meanwhile.
            if asker and not asker.cancelling():
                report(share)

        self._watchers.append(watch)
        try:
            if not self._loading.done():
                report(0)
                # Cancelling a hint stops this wait, but not the download.
                await asyncio.wait([self._loading])
            return evaluator_for(size, self._loading.result())
        finally:
            self._watchers.remove(watch)

    async def _load(self) -> Network:
        count = create_proxy(lambda share: self._report(share * _DOWNLOAD_SHARE))
        try:
            data = (await boot.fetchLate("weights.bin", count)).to_bytes()
            await asyncio.sleep(0)  # copying the file was enough for one turn
            return await sliced(
                weights.load(data),
                lambda share: self._report(_DOWNLOAD_SHARE + share * (1 - _DOWNLOAD_SHARE)),
            )
        except (JsException, ValueError, MemoryError):
            raise ReadError("coach_unavailable") from None

    def _report(self, share: float) -> None:
        if perf_counter() >= self._next_report:
            self._next_report = perf_counter() + _REPORT_SECONDS
            for watcher in self._watchers:
                watcher(share)


async def think(board: Board, evaluator: Evaluator, seconds: float) -> Advice:
    """The deepest advice that this much time allows."""
    return await sliced(_deepest(board, evaluator, perf_counter() + seconds))


def _deepest(board: Board, evaluator: Evaluator, deadline: float) -> Generator[None, None, Advice]:
    advice = None
    for found in deepen(board, evaluator):
        advice = found or advice
        if advice and perf_counter() >= deadline:
            break
        yield None
    assert advice
    return advice
