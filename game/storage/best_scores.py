"""The best score of each size. It only ever rises."""

from contextlib import suppress

from game.formats.envelope import field
from game.rules.board import SIDES, Size
from game.storage.store import StoreError, Vault


class Bests:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._known: dict[Size, int] = {}
        self._unsaved: set[Size] = set()

    def __getitem__(self, size: Size) -> int:
        return self._known[size] if size in self._known else self.catch_up(size)

    def all(self) -> dict[Size, int]:
        sizes = [Size(rows, columns) for rows in SIDES for columns in SIDES]
        with suppress(StoreError):
            names = set(self._vault.names())
            for size in sizes:
                if f"best:{size}" in names:
                    self.catch_up(size)
        return {size: self._known[size] for size in sizes if self._known.get(size)}

    def offer(self, size: Size, score: int) -> None:
        if score > self[size]:
            self._known[size] = score
            self._unsaved.add(size)

    def catch_up(self, size: Size) -> int:
        """Take in what another tab may have stored."""
        stored: int = self._vault.read(f"best:{size}", lambda fields: field(fields, "score", int)) or 0
        if self._known.get(size, 0) > stored:
            self._unsaved.add(size)
        else:
            self._known[size] = stored
            self._unsaved.discard(size)
        return self._known[size]

    def save(self) -> None:
        for size in list(self._unsaved):
            self.catch_up(size)
            if size in self._unsaved:
                self._vault.write(f"best:{size}", {"score": self._known[size]})
                self._unsaved.remove(size)
