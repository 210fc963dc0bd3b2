"""The best score of each ruleset. It only rises, until the player resets it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from game.errors import ReadError
from game.formats.envelope import Fields, field
from game.formats.game_json import parse_ruleset
from game.formats.migrations import BEST, RESET
from game.rules.record import GameInfo
from game.rules.ruleset import Ruleset
from game.storage.store import CheckedStore, StoreError


class BestScores:
    def __init__(self, store: CheckedStore) -> None:
        self._store = store
        self._known: dict[Ruleset, int] = {}
        self._unsaved: set[Ruleset] = set()
        self._texts: dict[Ruleset, str | None] = {}  # as last seen, so that a move parses none
        self._resets: dict[Ruleset, int] = {}
        self._unsaved_resets: set[Ruleset] = set()

    def __getitem__(self, ruleset: Ruleset) -> int:
        if ruleset not in self._known:
            self.catch_up(ruleset)
        return self._known.get(ruleset, 0)

    def all(self) -> dict[Ruleset, int]:
        with suppress(StoreError):
            for name in self._store.names():
                if name.startswith("best:"):
                    with suppress(ReadError):
                        self.catch_up(parse_ruleset(name.removeprefix("best:")))
        return {ruleset: score for ruleset, score in sorted(self._known.items()) if score}

    def offer(self, ruleset: Ruleset, score: int) -> bool:
        """Whether it is a new best."""
        if score <= self[ruleset]:
            return False
        self._known[ruleset] = score
        self._unsaved.add(ruleset)
        return True

    def recover(self, ruleset: Ruleset, info: GameInfo) -> None:
        """Every game remembers its peak, so a lost best comes back, unless it has been reset since."""
        if info.peak > self[ruleset] and info.started >= self.reset_at(ruleset):
            self.offer(ruleset, info.peak)

    def reset_at(self, ruleset: Ruleset) -> int:
        """A game that began before this date counts only for the scores that it reaches afterwards."""
        if ruleset not in self._resets:
            self.catch_up(ruleset)
        return self._resets.get(ruleset, 0)

    def resets(self) -> dict[Ruleset, int]:
        self.all()
        return {ruleset: date for ruleset, date in sorted(self._resets.items()) if date}

    def take(self, scores: dict[Ruleset, int], resets: Mapping[Ruleset, int]) -> None:
        """From a backup. It lowers no best here, and brings back none that was reset after it was made."""
        for ruleset, date in resets.items():
            if date > self.reset_at(ruleset):
                self.reset(ruleset, date, self[ruleset])
        for ruleset, score in scores.items():
            if resets.get(ruleset, 0) == self.reset_at(ruleset):
                self.offer(ruleset, score)

    def reset(self, ruleset: Ruleset, date: int, score: int) -> None:
        self._resets[ruleset], self._known[ruleset] = date, score
        self._unsaved_resets.add(ruleset)

    def catch_up(self, ruleset: Ruleset) -> None:
        """Take in what another tab may have stored."""
        with suppress(StoreError):
            self._compare_with_stored(ruleset)

    def save(self) -> None:
        for ruleset in list(self._unsaved_resets):
            self._store.write(f"reset:{ruleset}", RESET, {"date": self._resets[ruleset]})
            self._store.write(_name(ruleset), BEST, {"score": self._known[ruleset]})
            self._unsaved_resets.remove(ruleset)
        for ruleset in list(self._unsaved):
            self._compare_with_stored(ruleset)
            if ruleset in self._unsaved:
                self._texts[ruleset] = self._store.write(
                    _name(ruleset), BEST, {"score": self._known[ruleset]}
                )
                self._unsaved.remove(ruleset)

    def _compare_with_stored(self, ruleset: Ruleset) -> None:
        text = self._store.text(_name(ruleset))
        if ruleset in self._unsaved_resets or (ruleset in self._texts and text == self._texts[ruleset]):
            return
        self._texts[ruleset] = text
        stored = self._store.read(_name(ruleset), BEST, _parse) or 0
        date = self._store.read(f"reset:{ruleset}", RESET, lambda fields: field(fields, "date", int)) or 0
        if date != self._resets.get(ruleset, date):
            self._known.pop(ruleset, None)
        self._resets[ruleset] = date
        if self._known.get(ruleset, 0) > stored:
            self._unsaved.add(ruleset)
        else:
            self._known[ruleset] = stored
            self._unsaved.discard(ruleset)


@cache
def _name(ruleset: Ruleset) -> str:
    return f"best:{ruleset}"


def _parse(fields: Fields) -> int:
    return field(fields, "score", int)
