"""The games that are at hand: in the vault, or in memory until the vault takes them."""

from contextlib import suppress

from game.formats.game_json import ID
from game.rules.record import Record
from game.storage.paged_game import PagedGame, head_name, remove_pages
from game.storage.store import StoreError, Vault


class Shelf:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._games: dict[str, PagedGame] = {}

    def ids(self) -> list[str]:
        unsaved = {game_id for game_id, game in self._games.items() if game.unsaved}
        try:
            return sorted(unsaved | self._stored_ids("game"))
        except StoreError:
            return sorted(self._games)

    def records(self) -> list[Record]:
        return [record for record in map(self.get, self.ids()) if record]

    def get(self, game_id: str) -> Record | None:
        """The game as it stands now, even if another tab has moved it on."""
        with suppress(StoreError):
            self._catch_up(game_id)
        game = self._games.get(game_id)
        return game.record if game else None

    def put(self, record: Record) -> None:
        """Have the next `save` write this game."""
        game = self._games.get(record.facts.id)
        if game is None:
            game = self._games[record.facts.id] = PagedGame(record)
        elif game.record is not record:
            game.record = record
        game.unsaved = True

    def save(self) -> None:
        for game_id in [game_id for game_id, game in self._games.items() if game.unsaved]:
            self._catch_up(game_id)
        for game in self._games.values():
            if game.unsaved:
                game.save(self._vault)

    def remove(self, game_id: str) -> None:
        self._games.pop(game_id, None)
        with suppress(StoreError):
            self._vault.remove(head_name(game_id))
            remove_pages(self._vault, game_id)

    def tidy(self) -> None:
        """Clear the pages that an interrupted removal left behind."""
        with suppress(StoreError):
            for game_id in self._stored_ids("page") - set(self.ids()):
                remove_pages(self._vault, game_id)

    def _stored_ids(self, kind: str) -> set[str]:
        names = (name.split(":") for name in self._vault.names())
        return {parts[1] for parts in names if len(parts) > 1 and parts[0] == kind and ID.fullmatch(parts[1])}

    def _catch_up(self, game_id: str) -> None:
        known, head = self._games.get(game_id), self._vault.text(head_name(game_id))
        if known and known.head == head:
            return
        if known and head is None:
            # The site's data was cleared under us; memory has the only copy.
            self._games[game_id] = PagedGame(known.record)
            return
        if known and known.unsaved:
            # Both tabs played on. Neither may overwrite the other, so ours becomes a game of its own.
            self.put(known.record.twin())
        if stored := PagedGame.load(self._vault, game_id):
            self._games[game_id] = stored
        else:
            self.remove(game_id)
