"""Careful use of a key-value store that may be full, blocked, damaged or written by a later version."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import Protocol, TypeVar

from game.errors import Cause, ReadError
from game.formats.envelope import Fields, Format, checksum

T = TypeVar("T")
NAME = "py2048"
SET_ASIDE = "damaged:"


class StoreError(OSError):
    """The store cannot be read or written just now."""


class Trouble(Enum):
    NOT_SAVING = "not_saving"
    DAMAGED = "damaged"
    NEWER = "newer"
    ARCHIVE = "archive"


class Store(Protocol):
    """What localStorage offers. Any call may raise StoreError."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def keys(self) -> list[str]: ...


class CheckedStore:
    """Our own keys in a store. No value that could not be read is replaced before it is copied aside."""

    def __init__(self, store: Store, name: str = NAME) -> None:
        self._store = store
        self._prefix = f"{name}:"
        self._damaged: dict[str, str] = {}
        self.found_damage = False
        # We cannot know which other values a later version relies on, so none is touched.
        self.found_newer = False

    def names(self) -> list[str]:
        keys = self._store.keys()
        return [key.removeprefix(self._prefix) for key in keys if key.startswith(self._prefix)]

    def text(self, name: str) -> str | None:
        return self._store.get(self._prefix + name)

    def read(self, name: str, form: Format, parse: Callable[[Fields], T]) -> T | None:
        """The value, or None if it is absent, damaged or newer."""
        text = self.text(name)
        if text is None:
            return None
        try:
            return parse(form.loads(text))
        except ReadError as error:
            self.reject(name, text, error)
            return None

    def reject(self, name: str, text: str, error: ReadError) -> None:
        """Protect a value that could not be read."""
        if error.cause == Cause.NEWER:
            self.found_newer = True
        else:
            self._damaged[name] = text
            self.found_damage = True

    def set_aside(self) -> list[str]:
        """The names of the copies of damaged values."""
        with suppress(StoreError):
            return [name for name in self.names() if name.startswith(SET_ASIDE)]
        return []

    def was_damaged(self, name: str) -> bool:
        return name in self._damaged or any(
            copy.startswith(f"{SET_ASIDE}{name}:") for copy in self.set_aside()
        )

    def write(self, name: str, form: Format, fields: Fields) -> str:
        self._make_way(name)
        text = form.dumps(fields)
        self._store.set(self._prefix + name, text)
        return text

    def remove(self, name: str) -> None:
        self._make_way(name)
        self._store.remove(self._prefix + name)

    def clear_damage(self) -> None:
        """Move aside the damaged values that nothing has replaced."""
        for name, text in list(self._damaged.items()):
            if self.text(name) == text:
                self.remove(name)
            else:
                del self._damaged[name]

    def _make_way(self, name: str) -> None:
        if self.found_newer:
            raise StoreError("a later version owns the saves")
        if name in self._damaged:
            text = self._damaged[name]
            self._store.set(f"{self._prefix}{SET_ASIDE}{name}:{checksum(text)}", text)
            del self._damaged[name]
