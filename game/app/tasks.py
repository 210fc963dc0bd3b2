"""Runs handlers and background jobs, so that no exception in either goes unseen."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, ParamSpec

P = ParamSpec("P")
Job = Coroutine[Any, Any, None]
Handler = Callable[P, Job | None]
"""Does its work at once, or gives a job to go on in the background."""


class Tasks:
    def __init__(self, failed: Callable[[Exception], None]) -> None:
        self._failed = failed
        self._running: set[asyncio.Task[None]] = set()  # the event loop holds tasks only weakly

    def run(self, handler: Handler[P], *arguments: P.args, **keywords: P.kwargs) -> None:
        try:
            if job := handler(*arguments, **keywords):
                self.spawn(job)
        except Exception as error:
            self._failed(error)

    def spawn(self, job: Job) -> asyncio.Task[None]:
        task = asyncio.ensure_future(job)
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    def later(self, seconds: float, handler: Handler[[]]) -> asyncio.TimerHandle:
        return asyncio.get_event_loop().call_later(seconds, self.run, handler)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self._failed(error)


class SingleJob:
    """A place for one background job. Starting another cancels the one before."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._task: asyncio.Task[None] | None = None

    @property
    def running(self) -> bool:
        return self._task is not None and not self._task.done()

    @property
    def is_caller(self) -> bool:
        """Whether the job that asks this is still the one in this place."""
        return self._task is asyncio.current_task()

    def start(self, job: Job) -> asyncio.Task[None]:
        self.cancel()
        self._task = self._tasks.spawn(job)
        return self._task

    def cancel(self) -> None:
        """Empty the place. A job that does so itself runs on to its end."""
        if self._task and not self.is_caller:
            self._task.cancel()
        self._task = None
