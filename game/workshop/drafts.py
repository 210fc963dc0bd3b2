"""The bots that a player has written or opened. No text is overwritten that the player has not seen."""

import re
from collections.abc import Iterable, Mapping
from importlib.util import decode_source
from itertools import count
from typing import Protocol

STARTER = "starter"
MOST_BYTES = 200_000

_PREFIX = "bot:"
_LAST_SHOWN = "bot-shown"


class Shelf(Protocol):
    """A store of the browser's, from web/shelf.js. Where it is blocked or full, `set` gives False."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> bool: ...
    def remove(self, key: str) -> None: ...
    def names(self) -> Iterable[str]: ...


class FileError(Exception):
    """The argument is the key of the sentence that says why a file is no bot."""


class Drafts:
    """`name` and `source` are the bot in the editor. An example becomes a draft when it is changed."""

    def __init__(self, device: Shelf, tab: Shelf, examples: Mapping[str, str]) -> None:
        self._device, self._tab, self.examples = device, tab, examples
        self._unsaved: dict[str, str] = {}
        self.show(tab.get(_LAST_SHOWN) or device.get(_LAST_SHOWN) or STARTER)

    @property
    def are_saved(self) -> bool:
        return not self._unsaved

    @property
    def is_example(self) -> bool:
        return self.name in self.examples

    def names(self) -> list[str]:
        stored = {key.removeprefix(_PREFIX) for key in self._device.names() if key.startswith(_PREFIX)}
        return sorted(stored | self._unsaved.keys())

    def show(self, name: str) -> None:
        source = self._source(name)
        self.name, self.source = (STARTER, self.examples[STARTER]) if source is None else (name, source)
        self._tab.set(_LAST_SHOWN, self.name)
        if not self.is_example:
            self._device.set(_LAST_SHOWN, self.name)

    def edit(self, source: str) -> None:
        if self.is_example:
            self._save(self._free("my_bot" if self.name == STARTER else f"my_{self.name}"), source)
        elif self._source(self.name) not in (self.source, None):  # another tab has changed it
            self._save(self._free(self.name), source)
        else:
            self._save(self.name, source)

    def follow_other_tab(self) -> bool:
        """Whether the bot in the editor has changed."""
        if self._source(self.name) in (self.source, None):
            return False
        self.show(self.name)
        return True

    def open_file(self, file_name: str, data: bytes) -> None:
        if len(data) > MOST_BYTES:
            raise FileError("file.too_large")
        try:
            source = decode_source(data)
        except (SyntaxError, UnicodeError, LookupError):
            raise FileError("file.not_text") from None
        if "\0" in source:
            raise FileError("file.not_text")
        name = self._free(re.sub(r"[^\w-]", "_", file_name.removesuffix(".py"))[:40] or "bot", source)
        if name in self.examples:
            self.show(name)
        else:
            self._save(name, source)

    def delete(self) -> None:
        self._device.remove(_PREFIX + self.name)
        self._unsaved.pop(self.name, None)
        self.show(next(iter(self.names()), STARTER))

    def _source(self, name: str) -> str | None:
        return self.examples.get(name, self._unsaved.get(name, self._device.get(_PREFIX + name)))

    def _free(self, name: str, source: str | None = None) -> str:
        """The name, or that with a number, under which there is nothing but this source."""
        numbered = (f"{name}_{number}" if number > 1 else name for number in count(1))
        return next(each for each in numbered if self._source(each) in (None, source))

    def _save(self, name: str, source: str) -> None:
        if self._device.set(_PREFIX + name, source):
            self._unsaved.pop(name, None)
        else:
            self._unsaved[name] = source
        self.show(name)
