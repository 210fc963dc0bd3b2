"""Long work is a generator that pauses often, so that the page can run it in time slices."""

from collections.abc import Generator
from typing import TypeVar

_Result = TypeVar("_Result")


def finished(work: Generator[object, None, _Result]) -> _Result:
    """The work's result, without stopping at its pauses."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: _Result = end.value
        return result
