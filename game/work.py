"""Long jobs are generators that yield progress, so that each serves both the page and the command line."""

import asyncio
from collections.abc import Callable, Generator
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")
P = TypeVar("P")
Work = Generator[float, None, T]
"""Yields progress from 0 to 1 every millisecond or so, then returns its result."""
OnProgress = Callable[[float], object]
"""Is told how much of a job is done, from 0 to 1."""

SLICE_SECONDS = 0.008


def finished(work: Generator[P, None, T]) -> T:
    """Run to the end, at once."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: T = stop.value
        return result


async def sliced(work: Generator[P, None, T], on_progress: Callable[[P], object] | None = None) -> T:
    """Run to the end, giving the page a turn between slices. Cancel the task to stop it."""
    deadline = perf_counter() + SLICE_SECONDS
    while True:
        try:
            progress = next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
        if perf_counter() > deadline:
            if on_progress:
                on_progress(progress)
            await asyncio.sleep(0)
            deadline = perf_counter() + SLICE_SECONDS
