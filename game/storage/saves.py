"""Everything that is kept in localStorage, and the order in which it is written."""

from contextlib import suppress
from dataclasses import replace

from game.formats.migrations import NAVIGATION, PICTURE
from game.rules.record import Record
from game.storage.best_scores import BestScores
from game.storage.navigation import Navigation
from game.storage.open_games import OpenGames
from game.storage.paged_game import head_name
from game.storage.picture import Picture
from game.storage.progress import Progress
from game.storage.settings import SavedSettings
from game.storage.store import CheckedStore, StoreError, Trouble

_NAVIGATION_KEY = "table"


class Saves:
    def __init__(self, store: CheckedStore, *, embedded: bool = False) -> None:
        """`embedded` saves share the slots with other tabs, but go their own way among them."""
        self.store = store
        self.embedded = embedded
        self._others: Navigation | None = None
        self.games = OpenGames(store)
        self.bests = BestScores(store)
        self.settings = SavedSettings(store)
        self.progress = Progress(store)
        self.navigation = Navigation()
        self.archive_troubles: set[Trouble] = set()
        self._reading = self._saving = True
        self._navigation_text: str | None = None
        self._saved_navigation: Navigation | None = None
        self._picture: tuple[Picture, dict[str, str]] | None = None

    @property
    def troubles(self) -> frozenset[Trouble]:
        found = list(self.archive_troubles)
        if self.store.found_damage:
            found.append(Trouble.DAMAGED)
        if self.store.found_newer:
            found.append(Trouble.NEWER)
        elif not (self._reading and self._saving):
            found.append(Trouble.NOT_SAVING)
        return frozenset(found)

    def held(self) -> set[str]:
        """The games that must stay open."""
        return self.navigation.held() | self._shared().held()

    def catch_up(self) -> None:
        """Follow other tabs. This comes before every change, so none is made to a stale copy."""
        try:
            text = self.store.text(_NAVIGATION_KEY)
            if text != self._navigation_text:
                self._read_navigation(text)
            self.games.reconcile()
        except StoreError:
            self._reading = False
        else:
            self._reading = True

    def save(self) -> None:
        """Write what changed. Games go first: the navigation points at them, and they hold their peaks."""
        try:
            self.games.save(first=self.navigation.current)
            if (shared := self._shared()) != self._saved_navigation:
                self._navigation_text = self.store.write(_NAVIGATION_KEY, NAVIGATION, shared.fields())
                self._saved_navigation = shared.copy()
                self._others = self._saved_navigation if self.embedded else None
            self.bests.save()
            self.settings.save()
            self.progress.save()
            self.store.clear_damage()
        except StoreError:
            self._saving = False
        else:
            self._saving = True

    def keep_picture(self, picture: Picture, record: Record) -> None:
        """It is only a likeness, so it may fail unnoticed, but must not show what was not saved."""
        game_id = record.info.id
        # The quick start trusts the picture's board for as long as the game's head begins like this.
        headers = {head_name(game_id): self.games.head(game_id).partition('",')[0]}
        if self._saving and not self.embedded and (picture, headers) != self._picture:
            with suppress(StoreError):
                if self._picture is None:
                    self.store.read("picture", PICTURE, dict)  # so that a newer one is respected
                self.store.write("picture", PICTURE, picture.fields() | {"seals": headers})
                self._picture = picture, headers

    def _shared(self) -> Navigation:
        return replace(self._others, slots=self.navigation.slots) if self._others else self.navigation

    def _read_navigation(self, text: str | None) -> None:
        if text is None:
            self.games.refill()
        stored = self.store.read(_NAVIGATION_KEY, NAVIGATION, Navigation.parse)
        if stored and self.embedded:
            own = self.navigation if self.navigation.current else stored.copy()
            self._others, self.navigation = stored, replace(own, slots=dict(stored.slots))
        else:
            self.navigation = stored or self.navigation
        self._navigation_text = text
        # An older version is written again at once: that is what stops an older release's open tabs.
        up_to_date = stored and text == NAVIGATION.dumps(stored.fields())
        self._saved_navigation = stored.copy() if stored and up_to_date else None
