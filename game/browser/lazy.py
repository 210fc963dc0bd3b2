"""Lets the wiring name a method of a part without making, or even importing, that part."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")


def lazily(owner: T) -> T:
    """`lazily(parts).help.open` is a function that looks `parts.help.open` up only when it is called."""
    return cast("T", _Path(lambda: owner))


class _Path:
    def __init__(self, follow: Callable[[], Any]) -> None:
        self._follow = follow

    def __getattr__(self, name: str) -> "_Path":
        return _Path(lambda: getattr(self._follow(), name))

    def __call__(self, *arguments: object, **keywords: object) -> object:
        return self._follow()(*arguments, **keywords)
