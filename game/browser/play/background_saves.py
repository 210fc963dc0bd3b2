"""The saves in the background: following other tabs, spares, archiving, and telling of trouble."""

from collections.abc import Callable

from pyscript import document, window
from pyscript.ffi import to_js

from game.app.play.commands import CatchUp, DismissDamage, PageHidden, PageShown
from game.app.play.events import Blocked, Event, LineKept, Moved, Switched, TroublesChanged
from game.app.play.handover import take_over
from game.app.play.scenes import picture
from game.app.play.spares import spares_of, when_a_spare_must_go
from game.app.tasks import Job
from game.browser.page import Page
from game.browser.platform.boot import boot
from game.browser.platform.device import ask_for_persistence
from game.storage.store import Trouble

_SWEEP_DELAY_SECONDS = 1
_SPARE_DELAY_SECONDS = 0.8
_MOVES_WORTH_KEEPING = 20


class BackgroundSaves:
    def __init__(self, page: Page, *, sweep: Callable[[], Job], recover: Callable[[], Job]) -> None:
        """`sweep` moves games into the archive; `recover` brings best scores and top tiles back from it."""
        self._page = page
        self._session = page.session
        self._sweep, self._recover = sweep, recover
        self._sweep_is_due = self._asked_to_persist = self._recovered = False
        self._without_spare: set[str] = set()
        when_a_spare_must_go(self._session, lambda: self._write_spares(set()))
        page.on_event(self._hear)
        page.on_wording(self._keep_picture)
        page.on(window, "storage", lambda _: self._session.apply(CatchUp()))
        page.on(window, "pageshow", lambda _: self._follow_visibility())
        page.on(window, "focus", lambda _: self._take_journals())
        page.on(document, "visibilitychange", lambda _: self._follow_visibility())
        page.on_click("dismiss", self._dismiss)
        page.on_click("unsaved", page.notices.recall)

    def start(self) -> None:
        if document.hidden:
            self._follow_visibility()
        self._keep_picture()
        self._write_spares(None)  # at once, as they replace that of the quick start's journal
        self._follow_troubles()
        self._sweep_soon()
        if self._session.has_uncounted_games:
            self._page.tasks.later(0, self._recover)

    def _hear(self, event: Event) -> None:
        if not isinstance(event, Blocked):
            self._keep_picture()
            self._spare_soon()
        if isinstance(event, TroublesChanged):
            self._follow_troubles()
        elif isinstance(event, Switched | LineKept):
            self._sweep_soon()
        elif isinstance(event, Moved) and self._session.game.moves >= _MOVES_WORTH_KEEPING:
            self._persist()

    def _follow_visibility(self) -> None:
        self._session.apply(PageHidden() if document.hidden else PageShown())
        if document.hidden:
            self._keep_spares()
        else:
            self._take_journals()
            self._sweep_soon()  # iOS closes the archive in the background, and a sweep may have failed

    def _take_journals(self) -> None:
        """A tab may have been played and closed before Pyodide was up. Its moves come before our next."""
        take_over(self._session, "")

    def _keep_picture(self) -> None:
        self._session.keep_picture(picture(self._page.say, self._session))

    def _spare_soon(self) -> None:
        if not self._without_spare:
            self._page.tasks.later(_SPARE_DELAY_SECONDS, self._keep_spares)
        self._without_spare.add(self._session.record.id)

    def _keep_spares(self) -> None:
        due, self._without_spare = self._without_spare, set()
        if due:
            self._write_spares(due)

    def _write_spares(self, game_ids: set[str] | None) -> None:
        if Trouble.NEWER not in self._session.troubles:
            spares, open_ids = spares_of(self._session, game_ids)
            boot.keepSpares(to_js(spares), " ".join(open_ids))

    def _follow_troubles(self) -> None:
        self._page.notices.follow(self._session.troubles)
        if Trouble.DAMAGED in self._session.troubles and not self._recovered:
            self._recovered = True
            self._page.tasks.spawn(self._recover())

    def _dismiss(self) -> None:
        self._page.notices.dismiss()
        self._session.apply(DismissDamage())

    def _persist(self) -> None:
        if not self._asked_to_persist:
            self._asked_to_persist = True
            self._page.tasks.spawn(ask_for_persistence())

    def _sweep_soon(self) -> None:
        if not self._sweep_is_due and self._session.needs_sweep:
            self._sweep_is_due = True
            self._page.tasks.later(_SWEEP_DELAY_SECONDS, self._sweep_now)

    def _sweep_now(self) -> Job:
        self._sweep_is_due = False
        return self._sweep()
