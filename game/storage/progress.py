"""What the player has achieved outside games, such as lessons done: for each topic, a mark under each key."""

import re
from contextlib import suppress
from typing import NamedTuple

from game.errors import Cause, ReadError
from game.formats.envelope import LARGEST, Fields, checked, encode, field
from game.formats.migrations import PROGRESS
from game.storage.store import SealedStore, StoreError

TOPIC = re.compile(r"[a-z0-9_]{1,20}")
LONGEST_KEY = 100
LONGEST_TEXT = 1000
MOST_KEYS = 5000
_TOPICS = {"drill", "lessons", "offers", "puzzles", "splits"}
_LONGEST_TOPIC = 200_000
"""In characters. Thirteen years of daily puzzles take less."""


class Mark(NamedTuple):
    """Of two marks for one key the greater is kept: rank by time for the latest, by score for the best."""

    rank: int
    text: str = ""


Marks = dict[str, Mark]


class Progress:
    def __init__(self, store: SealedStore) -> None:
        self._store = store
        self._unsaved: dict[str, dict[str, Mark | None]] = {}

    def __getitem__(self, topic: str) -> Marks:
        stored: Marks = {}
        with suppress(StoreError):
            stored = self._stored(topic)
        return self._with_unsaved(topic, stored)

    def all(self) -> dict[str, Marks]:
        topics = set(self._unsaved)
        with suppress(StoreError):
            names = [name for name in self._store.names() if name.startswith("progress:")]
            topics |= {name.removeprefix("progress:") for name in names}
        return {topic: self[topic] for topic in sorted(topics) if TOPIC.fullmatch(topic)}

    def offer(self, topic: str, key: str, mark: Mark | None) -> None:
        """None drops the key."""
        if not TOPIC.fullmatch(topic) or (mark and not _fits(key, mark)):
            raise ValueError(f"the mark for {key!r} in {topic!r} could not be read back")
        waiting = self._unsaved.setdefault(topic, {})
        earlier = waiting.get(key)
        waiting[key] = max(mark, earlier) if mark and earlier else mark

    def take(self, incoming: dict[str, Marks]) -> None:
        """Another device's marks. They share the room of the game in play, so only so many are let in."""
        for topic in _TOPICS & incoming.keys():
            ours = self[topic]
            room = _LONGEST_TOPIC - len(encode(ours))
            for key, mark in sorted(incoming[topic].items(), key=lambda item: item[1], reverse=True):
                cost = len(encode([key, mark])) - (len(encode([key, ours[key]])) if key in ours else 0)
                if cost <= room:
                    room -= max(cost, 0)
                    self.offer(topic, key, mark)

    def save(self) -> None:
        for topic in list(self._unsaved):
            marks = self._with_unsaved(topic, self._stored(topic))
            self._store.write(f"progress:{topic}", PROGRESS, marks_fields(marks))
            del self._unsaved[topic]

    def _stored(self, topic: str) -> Marks:
        return self._store.read(f"progress:{topic}", PROGRESS, parse_marks) or {}

    def _with_unsaved(self, topic: str, marks: Marks) -> Marks:
        for key, mark in self._unsaved.get(topic, {}).items():
            if mark is None:
                marks.pop(key, None)
            else:
                marks[key] = max(mark, marks.get(key, mark))
        highest = sorted(marks, key=marks.__getitem__)[-MOST_KEYS:]
        return {key: marks[key] for key in sorted(highest)}


def marks_fields(marks: Marks) -> Fields:
    return {"marks": marks}


def parse_marks(fields: Fields) -> Marks:
    marks = {}
    for key, pair in field(fields, "marks", dict).items():
        if len(checked(pair, list)) != len(Mark._fields):
            raise ReadError(Cause.DAMAGED)
        marks[key] = Mark(checked(pair[0], int), checked(pair[1], str))
        if not _fits(key, marks[key]):
            raise ReadError(Cause.DAMAGED)
    return marks


def _fits(key: str, mark: Mark) -> bool:
    return len(key) <= LONGEST_KEY and len(mark.text) <= LONGEST_TEXT and 0 <= mark.rank <= LARGEST
