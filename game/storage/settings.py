"""The player's preferences. Only those that were chosen are stored, so the rest can follow the device."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from game.formats.envelope import Fields, field
from game.formats.migrations import SETTINGS
from game.storage.store import CheckedStore, StoreError


class Palette(Enum):
    DEFAULT = "default"
    WARM = "warm"


class Animation(Enum):
    NORMAL = "normal"
    FAST = "fast"
    SLOW = "slow"
    OFF = "off"


class Pace(Enum):
    SLOW = "1"
    STEADY = "2"
    FAST = "3"
    FASTEST = "4"


_SWITCH = {"on": True, "off": False}
# Themes and languages are open sets: a style sheet or a catalogue adds one.
_PATTERNS = {"theme": r"[a-z-]{1,24}", "language": r"[A-Za-z0-9-]{2,24}", "keys": r".{0,200}"}


@dataclass(frozen=True)
class Settings:
    theme: str = "system"
    palette: Palette = Palette.DEFAULT
    language: str = "auto"
    animation: Animation = Animation.NORMAL
    autoplay: Pace = Pace.STEADY
    buttons: bool = True
    letters: bool = True
    vibration: bool = False
    sound: bool = False
    clock: bool = False
    guard: bool = False
    hints: bool = False  # left on
    keys: str = ""  # the player's own bindings

    def texts(self) -> dict[str, str]:
        return {name: _text(value) for name, value in vars(self).items()}

    def with_text(self, name: str, text: str) -> Settings:
        """A name or a value that this version does not know changes nothing."""
        value = _value(name, text)
        return self if value is None else replace(self, **{name: value})


class SavedSettings:
    def __init__(self, store: CheckedStore) -> None:
        self._store = store
        self._unsaved: dict[str, str] = {}
        self.chosen: dict[str, str] = {}  # with those that we cannot use, which are written back as they were
        self.current = Settings()

    def change(self, settings: Settings) -> None:
        before = self.current.texts()
        self._choose({name: text for name, text in settings.texts().items() if text != before[name]})

    def fill_in(self, chosen: dict[str, str]) -> None:
        """Take another device's choices where this one has made none."""
        self.catch_up()
        usable = {name: text for name, text in chosen.items() if _value(name, text) is not None}
        self._choose({name: text for name, text in usable.items() if name not in self.chosen})

    def catch_up(self) -> None:
        with suppress(StoreError):
            self._read()

    def save(self) -> None:
        if self._unsaved:
            self._read()
            self._store.write("settings", SETTINGS, {"settings": self.chosen})
            self._unsaved = {}

    def _choose(self, texts: dict[str, str]) -> None:
        self._unsaved |= texts
        self._take(texts)

    def _read(self) -> None:
        stored = self._store.read("settings", SETTINGS, parse_choices) or {}
        self._unsaved = {
            name: text for name, text in self.chosen.items() if name not in stored
        } | self._unsaved
        self._take(stored | self._unsaved)

    def _take(self, texts: dict[str, str]) -> None:
        self.chosen |= texts
        for name, text in texts.items():
            self.current = self.current.with_text(name, text)


def parse_choices(fields: Fields) -> dict[str, str]:
    return {name: text for name, text in field(fields, "settings", dict).items() if isinstance(text, str)}


def _text(value: Enum | bool | str) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else str(value.value)


def _value(name: str, text: str) -> Any:
    """What this text means for this setting, or None."""
    default = vars(Settings()).get(name)
    if isinstance(default, bool):
        return _SWITCH.get(text)
    if isinstance(default, Enum):
        return next((choice for choice in type(default) if choice.value == text), None)
    return text if name in _PATTERNS and re.fullmatch(_PATTERNS[name], text) else None
