"""The one way that the page asks the coach. Answers are the plain values of `coach/findings.py`.

Each file is fetched once, when a board first needs it. Thinking runs in slices; cancel the task to stop it.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Generator, Iterable
from itertools import groupby
from time import perf_counter

from game.coach.evaluator import Evaluator
from game.coach.findings import Hint, Report, Verdict
from game.coach.grades import verdict_from
from game.coach.hints import hint_from
from game.coach.judgement import Judgement, judged
from game.coach.review import Review, Step
from game.coach.search import look_ahead
from game.coach.toolkit import FILES, STRONGEST, Toolkit, teaching_file
from game.errors import Cause, ReadError
from game.rules.board import Board, Direction
from game.work import sliced

Progress = Callable[[float], object]
Fetch = Callable[[str, Progress], Awaitable[bytes]]
"""Gives the named file, telling the share that has come. Raises OSError, or a ReadError to pass on."""

ALL_FILES = FILES

_DOWNLOAD_SHARE = 0.7
"""How much of the progress bar the download fills; unpacking fills the rest."""
_LOADING_SECONDS = 0.1
_REVIEW_SECONDS = 0.3
"""The least time between two reports of progress: drawing every step would take as long as the work."""
_AUTOPLAY_DEPTH = 2


class Coaching:
    def __init__(self, fetch: Fetch, strict_boards: Callable[[], set[Board]] = set) -> None:
        """To ask about one of the `strict_boards` raises ReadError."""
        self._fetch, self._strict_boards = fetch, strict_boards
        self._toolkit = Toolkit()
        self._loadings: dict[str, _Loading] = {}

    async def hint(self, board: Board, on_loading: Progress | None = None) -> Hint:
        return hint_from(await self._judgement(board, on_loading))

    async def judge(self, board: Board, direction: Direction, on_loading: Progress | None = None) -> Verdict:
        """The verdict that a review would give. Raises ValueError if the move is blocked."""
        return verdict_from(await self._judgement(board, on_loading), direction)

    async def autoplay_move(self, board: Board, on_loading: Progress | None = None) -> Direction | None:
        """The hinted move until 4x4 is won, and from there the strongest."""
        if teaching_file(board) != STRONGEST:
            return next(iter((await self._judgement(board, on_loading)).choices), None)
        evaluator = await self._evaluator(STRONGEST, board, on_loading)
        return (await sliced(look_ahead(board, evaluator, _AUTOPLAY_DEPTH))).best

    async def review(
        self,
        steps: Iterable[Step],
        total: int,
        on_progress: Callable[[Report], object] | None = None,
        on_loading: Progress | None = None,
    ) -> Report:
        """Review `total` moves. `on_progress` is given the partial report as it grows."""
        review, pace = Review(total), _Pace(_REVIEW_SECONDS)
        strict_boards = self._strict_boards()

        def tell(_: None) -> None:
            if on_progress and pace.due():
                on_progress(review.report())

        def graded(name: str | None, stretch: Iterable[Step]) -> Generator[None, None, None]:
            for step in stretch:
                if step[0] in strict_boards:
                    raise ReadError(Cause.COACH_STRICT)
                yield from review.add(step, self._toolkit.evaluator(name, step[0]))

        for name, stretch in groupby(steps, key=lambda step: teaching_file(step[0])):
            await self._load(name, on_loading)
            await sliced(graded(name, stretch), tell)
        return review.report()

    async def _judgement(self, board: Board, on_loading: Progress | None) -> Judgement:
        evaluator = await self._evaluator(teaching_file(board), board, on_loading)
        return await sliced(judged(board, evaluator))

    async def _evaluator(self, name: str | None, board: Board, on_loading: Progress | None) -> Evaluator:
        if board in self._strict_boards():
            raise ReadError(Cause.COACH_STRICT)
        await self._load(name, on_loading)
        return self._toolkit.evaluator(name, board)

    async def _load(self, name: str | None, on_loading: Progress | None) -> None:
        if name is None or name in self._toolkit:
            return
        loading = self._loadings.get(name)
        # One that is done, with its file not in the toolkit, has failed.
        if loading is None or loading.task.done():
            loading = self._loadings[name] = _Loading(name, self._fetch, self._toolkit)
        await loading.wait(on_loading)


class _Loading:
    """One file on its way. It goes on when those who wait for it are cancelled."""

    def __init__(self, name: str, fetch: Fetch, toolkit: Toolkit) -> None:
        self._watchers: list[Progress] = []
        self._pace = _Pace(_LOADING_SECONDS)
        self.task = asyncio.ensure_future(self._run(name, fetch, toolkit))
        # Whoever asked may have moved on; a failure that nobody waits for is no error.
        self.task.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def wait(self, on_loading: Progress | None) -> None:
        asker = asyncio.current_task()

        def watch(share: float) -> None:
            # A cancelled task takes a turn of the loop to end, and must draw nothing meanwhile.
            if on_loading and asker and not asker.cancelling():
                on_loading(share)

        self._watchers.append(watch)
        try:
            watch(0)
            await asyncio.wait([self.task])
        finally:
            self._watchers.remove(watch)
        self.task.result()

    async def _run(self, name: str, fetch: Fetch, toolkit: Toolkit) -> None:
        try:
            data = await fetch(name, lambda share: self._tell(share * _DOWNLOAD_SHARE))
            await asyncio.sleep(0)  # Copying the file was enough for one turn.
            await sliced(
                toolkit.load(name, data),
                lambda share: self._tell(_DOWNLOAD_SHARE + share * (1 - _DOWNLOAD_SHARE)),
            )
        except ReadError:
            raise
        except (OSError, ValueError, MemoryError) as error:
            raise ReadError(Cause.COACH_UNAVAILABLE) from error

    def _tell(self, share: float) -> None:
        if self._pace.due():
            for watcher in self._watchers:
                watcher(share)


class _Pace:
    """Says yes the first time, and then at most once in so many seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._next = 0.0

    def due(self) -> bool:
        if perf_counter() < self._next:
            return False
        self._next = perf_counter() + self._seconds
        return True
