"""The one way that the page asks the coach. Answers are the plain values of `coach/findings.py`.

Each file is fetched once, when a board first needs it. Thinking runs in slices; cancel the task to stop it.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Generator, Iterable
from itertools import groupby, takewhile
from time import perf_counter

from game.app.coach_files import SharedFetch
from game.coach.assessment import Step
from game.coach.evaluator import Evaluator
from game.coach.findings import Hint, Report, Verdict
from game.coach.grades import verdict_from
from game.coach.hints import hint_from
from game.coach.judgement import Judgement, judged
from game.coach.plans import PAST_2048
from game.coach.review import Review
from game.coach.search import look_ahead
from game.coach.toolkit import STRONGEST, Toolkit, teaching_file
from game.errors import Cause, ReadError
from game.rules.board import Board, Direction
from game.rules.game import Game
from game.work import OnProgress, sliced

Fetch = Callable[[str, OnProgress], Awaitable[bytes]]
"""Gives the named file, telling the share that has come. Raises OSError, or a ReadError to pass on."""

_DOWNLOAD_SHARE = 0.7
"""How much of the progress bar the download fills; unpacking fills the rest."""
_LOADING_SECONDS = 0.1
_REVIEW_SECONDS = 0.3
"""The least time between two reports of progress: drawing every step would take as long as the work."""
_AUTOPLAY_DEPTH = 2


class Coaching:
    def __init__(self, fetch: Fetch, strict_boards: Callable[[], set[Board]] = set) -> None:
        """`strict_boards` gives the boards that the coach refuses to judge, with a ReadError."""
        self._fetch, self._strict_boards = fetch, strict_boards
        self._toolkit = Toolkit()
        self._shared_load = SharedFetch(self._fetch_and_unpack)

    async def hint(self, board: Board, on_loading: OnProgress | None = None) -> Hint:
        return hint_from(await self._judgement(board, on_loading))

    async def judge(
        self, board: Board, direction: Direction, on_loading: OnProgress | None = None
    ) -> Verdict:
        """The verdict that a review would give. Raises ValueError if the move is blocked."""
        return verdict_from(await self._judgement(board, on_loading), direction)

    async def autoplay_move(self, board: Board, on_loading: OnProgress | None = None) -> Direction | None:
        """The hinted move until 4x4 is won, and from there the strongest."""
        if teaching_file(board) != PAST_2048.file_name:
            return next(iter((await self._judgement(board, on_loading)).choices), None)
        evaluator = await self._evaluator(STRONGEST, board, on_loading)
        return (await sliced(look_ahead(board, evaluator, _AUTOPLAY_DEPTH))).best

    async def review(
        self,
        game: Game,
        on_progress: Callable[[Report], object] | None = None,
        on_loading: OnProgress | None = None,
    ) -> Report:
        """`on_progress` is given the partial report as it grows, from the last move back."""
        review, pace = Review(game.moves), _Pace(_REVIEW_SECONDS)

        def tell(_: None) -> None:
            if on_progress and pace.due():
                on_progress(review.report())

        await self._add(review, game.history.steps_back(game.moves), on_loading, tell)
        return review.report()

    async def second_chance(self, game: Game) -> int | None:
        """What a review would give as its `second_chance`. Only the ending is judged."""
        review = Review(game.moves)
        await self._add(review, takewhile(lambda _: not review.ending, game.history.steps_back(game.moves)))
        return review.report().second_chance

    async def _add(
        self,
        review: Review,
        steps: Iterable[Step],
        on_loading: OnProgress | None = None,
        on_pause: Callable[[None], object] | None = None,
    ) -> None:
        strict_boards = self._strict_boards()

        def added(name: str | None, run: Iterable[Step]) -> Generator[None, None, None]:
            for step in run:
                if step[0] in strict_boards:
                    raise ReadError(Cause.COACH_STRICT)
                yield from review.add(step, self._toolkit.evaluator(name, step[0]))

        for name, run in groupby(steps, key=lambda step: teaching_file(step[0])):
            await self._load(name, on_loading)
            await sliced(added(name, run), on_pause)

    async def _judgement(self, board: Board, on_loading: OnProgress | None) -> Judgement:
        evaluator = await self._evaluator(teaching_file(board), board, on_loading)
        return await sliced(judged(board, evaluator))

    async def _evaluator(self, name: str | None, board: Board, on_loading: OnProgress | None) -> Evaluator:
        if board in self._strict_boards():
            raise ReadError(Cause.COACH_STRICT)
        await self._load(name, on_loading)
        return self._toolkit.evaluator(name, board)

    async def _load(self, name: str | None, on_loading: OnProgress | None) -> None:
        if name is None or name in self._toolkit:
            return
        if on_loading:
            on_loading(0)
        await self._shared_load(name, on_loading or float)

    async def _fetch_and_unpack(self, name: str, on_loading: OnProgress) -> None:
        pace = _Pace(_LOADING_SECONDS)

        def tell(share: float) -> None:
            if pace.due():
                on_loading(share)

        try:
            data = await self._fetch(name, lambda share: tell(share * _DOWNLOAD_SHARE))
            await asyncio.sleep(0)  # Copying the file was enough for one turn.
            unpacking = self._toolkit.load(name, data)
            await sliced(unpacking, lambda share: tell(_DOWNLOAD_SHARE + share * (1 - _DOWNLOAD_SHARE)))
        except ReadError:
            raise
        except (OSError, ValueError, MemoryError) as error:
            raise ReadError(Cause.COACH_UNAVAILABLE) from error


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
