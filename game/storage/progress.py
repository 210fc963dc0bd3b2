"""What the player has achieved outside games, such as lessons done: in each topic, one entry for each key."""

import re
from contextlib import suppress
from typing import NamedTuple

from game.errors import Cause, ReadError
from game.formats.envelope import LARGEST, Fields, checked, encode, field
from game.formats.migrations import PROGRESS
from game.storage.store import CheckedStore, StoreError

TOPIC = re.compile(r"[a-z0-9_]{1,20}")
LONGEST_KEY = 100
LONGEST_TEXT = 1000
MOST_KEYS = 5000
_TOPICS = {"drill", "lessons", "offers", "practice", "puzzles", "rivals", "splits", "tiles"}
_LONGEST_TOPIC = 200_000
"""In characters. Thirteen years of daily puzzles take less."""


class ProgressEntry(NamedTuple):
    """One achievement. Of two for one key the higher rank is kept, so rank by time or by score."""

    rank: int
    text: str = ""


ProgressEntries = dict[str, ProgressEntry]


class Progress:
    def __init__(self, store: CheckedStore) -> None:
        self._store = store
        self._unsaved: dict[str, dict[str, ProgressEntry | None]] = {}

    def __getitem__(self, topic: str) -> ProgressEntries:
        stored: ProgressEntries = {}
        with suppress(StoreError):
            stored = self._stored(topic)
        return self._with_unsaved(topic, stored)

    def read(self, topic: str) -> ProgressEntries:
        return self[topic]

    def keep(self, topic: str, key: str, rank: int | None) -> None:
        """As `offer`, for an entry that is only a rank."""
        self.offer(topic, key, None if rank is None else ProgressEntry(min(rank, LARGEST)))

    def all(self) -> dict[str, ProgressEntries]:
        topics = set(self._unsaved)
        with suppress(StoreError):
            names = [name for name in self._store.names() if name.startswith("progress:")]
            topics |= {name.removeprefix("progress:") for name in names}
        return {topic: self[topic] for topic in sorted(topics) if TOPIC.fullmatch(topic)}

    def offer(self, topic: str, key: str, entry: ProgressEntry | None) -> None:
        """None drops the key."""
        if not TOPIC.fullmatch(topic) or (entry and not _fits(key, entry)):
            raise ValueError(f"the entry for {key!r} in {topic!r} could not be read back")
        waiting = self._unsaved.setdefault(topic, {})
        earlier = waiting.get(key)
        waiting[key] = max(entry, earlier) if entry and earlier else entry

    def take(self, incoming: dict[str, ProgressEntries]) -> None:
        """Another device's entries. They share the room of the game in play, so only so many are let in."""
        for topic in _TOPICS & incoming.keys():
            ours = self[topic]
            room = _LONGEST_TOPIC - len(encode(ours))
            for key, entry in sorted(incoming[topic].items(), key=lambda item: item[1], reverse=True):
                cost = len(encode([key, entry])) - (len(encode([key, ours[key]])) if key in ours else 0)
                if cost <= room:
                    room -= max(cost, 0)
                    self.offer(topic, key, entry)

    def save(self) -> None:
        for topic in list(self._unsaved):
            entries = self._with_unsaved(topic, self._stored(topic))
            self._store.write(f"progress:{topic}", PROGRESS, entries_fields(entries))
            del self._unsaved[topic]

    def _stored(self, topic: str) -> ProgressEntries:
        return self._store.read(f"progress:{topic}", PROGRESS, parse_entries) or {}

    def _with_unsaved(self, topic: str, entries: ProgressEntries) -> ProgressEntries:
        for key, entry in self._unsaved.get(topic, {}).items():
            if entry is None:
                entries.pop(key, None)
            else:
                entries[key] = max(entry, entries.get(key, entry))
        highest = sorted(entries, key=entries.__getitem__)[-MOST_KEYS:]
        return {key: entries[key] for key in sorted(highest)}


def entries_fields(entries: ProgressEntries) -> Fields:
    return {"marks": entries}


def parse_entries(fields: Fields) -> ProgressEntries:
    entries = {}
    for key, pair in field(fields, "marks", dict).items():
        if len(checked(pair, list)) != len(ProgressEntry._fields):
            raise ReadError(Cause.DAMAGED)
        entries[key] = ProgressEntry(checked(pair[0], int), checked(pair[1], str))
        if not _fits(key, entries[key]):
            raise ReadError(Cause.DAMAGED)
    return entries


def _fits(key: str, entry: ProgressEntry) -> bool:
    return len(key) <= LONGEST_KEY and len(entry.text) <= LONGEST_TEXT and 0 <= entry.rank <= LARGEST
