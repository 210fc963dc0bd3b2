"""The games that are at hand: in the store, or in memory until the store takes them."""

from collections.abc import Callable
from contextlib import suppress

from game.rules.record import Record
from game.storage import copies
from game.storage.paged_game import PARTS, PagedGame, head_name, owner
from game.storage.store import CheckedStore, StoreError
from game.work import finished


class OpenGames:
    def __init__(self, store: CheckedStore) -> None:
        self._store = store
        self._games: dict[str, PagedGame] = {}
        self.after_removal: Callable[[], object] = lambda: None

    def ids(self) -> set[str]:
        try:
            stored = {owner(name, ("game",)) for name in self._store.names()}
        except StoreError:
            return set(self._games)
        return set(filter(None, stored)) | set(self._unsaved())

    def loaded(self) -> set[str]:
        return set(self._games)

    def records(self) -> list[Record]:
        return [record for record in map(self.get, sorted(self.ids())) if record]

    def get(self, game_id: str) -> Record | None:
        """The game as it stands now, even if another tab has moved it on, or has put it away."""
        known = self._games.get(game_id)
        if game_id and not (known and known.unsaved):
            with suppress(StoreError):
                head = self._store.text(head_name(game_id))
                if not known or known.head != head:
                    known = self._load(game_id, head)
        return known.record if known else None

    def head(self, game_id: str) -> str:
        """Its text in the store, when this tab last read or wrote it."""
        return (self._games[game_id].head if game_id in self._games else None) or ""

    def put(self, record: Record) -> None:
        """Have the next `save` write this game."""
        game = self._games.get(record.info.id)
        if game is None:
            game = self._games[record.info.id] = PagedGame(record)
        game.record, game.unsaved = record, True

    def refill(self) -> None:
        """The store was cleared under us, so memory has the only copies."""
        self._games = {game_id: PagedGame(game.record) for game_id, game in self._games.items()}

    def reconcile(self) -> None:
        """Where another tab has written a game that we could not save, lose neither's moves."""
        for game_id in self._unsaved():
            ours, head = self._games[game_id], self._store.text(head_name(game_id))
            if ours.head != head:
                theirs = None if head is None else PagedGame.load(self._store, game_id, head)
                self._games[game_id] = theirs or PagedGame(ours.record)
                if theirs:
                    self._keep_beside(ours.record, theirs.record)

    def save(self, first: str) -> None:
        """The game named `first` gets whatever room there is."""
        for game_id in sorted(self._unsaved(), key=lambda game_id: game_id != first):
            self._games[game_id].save(self._store)

    def remove(self, game_ids: set[str]) -> None:
        """Also clears what an interrupted removal left behind."""
        with suppress(StoreError):
            for game_id in game_ids:
                if self._store.text(head_name(game_id)) is not None:
                    self._store.remove(head_name(game_id))
                self._games.pop(game_id, None)
            kept = self.ids()
            for name in self._store.names():
                if (game_id := owner(name, PARTS) or "") and game_id not in kept:
                    self._store.remove(name)
        if game_ids:
            self.after_removal()

    def _unsaved(self) -> list[str]:
        return [game_id for game_id, game in self._games.items() if game.unsaved]

    def _load(self, game_id: str, head: str | None) -> PagedGame | None:
        game = PagedGame.load(self._store, game_id, head)
        if game:
            self._games[game_id] = game
        else:
            self._games.pop(game_id, None)
        return game

    def _keep_beside(self, ours: Record, theirs: Record) -> None:
        unsaved, stored = copies.Entry.of(ours), copies.Entry.of(theirs)
        is_deleted_since = theirs.info.deleted and not copies.contains(stored.game, unsaved.game)
        if copies.match(unsaved, [stored]) and not is_deleted_since:
            self.put(finished(copies.updated(stored, unsaved).game.replayed()))
        else:
            self.put(ours.branched())
