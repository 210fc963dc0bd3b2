"""Everything that is kept in localStorage, and the order in which it is written."""

from contextlib import suppress

from game.formats.envelope import Fields
from game.rules.record import IMPORTED, Record
from game.storage.best_scores import Bests
from game.storage.open_games import Shelf
from game.storage.settings import Settings
from game.storage.slots import Table
from game.storage.store import Store, StoreError, Vault


class Saves:
    def __init__(self, store: Store) -> None:
        self.vault = Vault(store)
        self.shelf = Shelf(self.vault)
        self.bests = Bests(self.vault)
        self.settings = Settings(self.vault)
        self.table = Table()
        self.saving = True
        self._table_text: str | None = None
        self._table_fields: Fields | None = None

    def current(self) -> Record | None:
        """The game on the screen, as the tab that played last left it."""
        with suppress(StoreError):
            text = self.vault.text("table")
            if text != self._table_text:
                stored = self.vault.read("table", Table.parse)
                self.table = stored or self.table
                self._table_fields = stored.fields() if stored else None
                self._table_text = self.vault.text("table")
        if not self.table.current:
            self._seat_stored_games()
        return self.shelf.get(self.table.current) if self.table.current else None

    def save(self) -> None:
        """Write what changed. Games go first: the table points at them, and they hold their peaks."""
        try:
            self.shelf.save()
            fields = self.table.fields()
            if fields != self._table_fields:
                self._table_text = self.vault.write("table", fields)
                self._table_fields = fields
            self.bests.save()
            self.settings.save()
        except StoreError:
            self.saving = False
            self.vault.tell("not_saving")
        else:
            self.saving = True
            self.vault.rearm("not_saving")

    def _seat_stored_games(self) -> None:
        """Rebuild a lost table from the games themselves."""
        for record in sorted(self.shelf.records(), key=lambda record: record.facts.updated):
            if record.facts.kind != IMPORTED and not record.facts.deleted:
                self.table.show(record)
