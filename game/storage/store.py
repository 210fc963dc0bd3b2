"""Careful use of a key-value store that may be full, blocked, damaged or written by a later version."""

from binascii import crc32
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TypeVar

from game.errors import ReadError
from game.formats import envelope
from game.formats.envelope import Fields

T = TypeVar("T")
PREFIX = "py2048:"


class StoreError(OSError):
    """The store cannot be read or written just now."""


class Store(Protocol):
    """What localStorage offers. Any call may raise StoreError."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def keys(self) -> list[str]: ...


class Vault:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._to_set_aside: dict[str, str] = {}
        self._told: set[str] = set()
        self._notices: list[str] = []
        self._read_only = False

    def names(self) -> list[str]:
        stored = self._store.keys()
        return [key.removeprefix(PREFIX) for key in stored if key.startswith(PREFIX)]

    def text(self, name: str) -> str | None:
        return self._store.get(PREFIX + name)

    def read(self, name: str, parse: Callable[[Fields], T]) -> T | None:
        """The value, or None if it is absent or unusable. A damaged one is moved aside."""
        text = None
        try:
            text = self.text(name)
            return None if text is None else parse(envelope.unsealed(text))
        except ReadError as error:
            self.reject(name, text or "", error)
            with suppress(StoreError):
                self.remove(name)
        except StoreError:
            pass
        return None

    def reject(self, name: str, text: str, error: ReadError) -> None:
        """Protect a value that could not be read, and have the player told."""
        if error.cause == "newer":
            # We cannot know which other values a later version relies on, so none is touched.
            self._read_only = True
            self.tell("newer")
        else:
            self._to_set_aside[name] = text
            self.tell("damaged")

    def write(self, name: str, fields: Fields) -> str:
        self._make_way(name)
        text = envelope.sealed(fields)
        self._store.set(PREFIX + name, text)
        return text

    def remove(self, name: str) -> None:
        self._make_way(name)
        self._store.remove(PREFIX + name)

    def tell(self, notice: str) -> None:
        """Queue a notice, unless the player has had it or its cause."""
        if notice not in self._told and not (notice == "not_saving" and self._read_only):
            self._told.add(notice)
            self._notices.append(notice)

    def rearm(self, notice: str) -> None:
        """Its cause is over; if that comes back, it is news again."""
        self._told.discard(notice)

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def _make_way(self, name: str) -> None:
        if self._read_only:
            raise StoreError("a later version owns the saves")
        if name in self._to_set_aside:
            text = self._to_set_aside[name]
            self._store.set(f"{PREFIX}damaged:{name}:{crc32(text.encode(errors='replace')):08x}", text)
            del self._to_set_aside[name]
