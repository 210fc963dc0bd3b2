"""The list of games."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from game.app.history import game_lists, stats
from game.app.history.game_lists import Verb
from game.app.library import DELETED_DAYS, Library
from game.app.play.events import Event, Refreshed
from game.app.tasks import Job
from game.browser.modal import Modal
from game.browser.page import Page
from game.browser.platform.dom import cloned, field, fill_options, template
from game.core.page.elements import by_id, data, paint_swatch, show, write
from game.formats.summary import Summary
from game.rules.record import Record

if TYPE_CHECKING:
    from js import HTMLElement

_PAGE = 20


class HistoryList:
    def __init__(
        self,
        page: Page,
        library: Library,
        *,
        view: Callable[[Record], Awaitable[None]],
        export: Callable[[Record], Awaitable[None]],
    ) -> None:
        self._page = page
        self._library = library
        self._view, self._export = view, export
        self._modal = Modal("history", page)
        self._games: list[Summary] = []
        self._whole = True
        page.on_event(self._hear)
        page.on_change("history-filter", lambda _: self._list(_PAGE))
        page.on_pick("games", self._act)
        page.on_click("more-games", self._more)
        page.on_click("empty-bin", self._empty_bin)

    async def open(self) -> None:
        field("history-filter").value = game_lists.ALL
        previewed = False

        def preview(newest: list[Summary]) -> None:
            nonlocal previewed
            previewed = True
            self._take(newest)
            self._modal.present()
            self._list(_PAGE, counted=False)

        # The first date loads Intl's data, which can happen while the archive is being opened.
        self._page.tasks.later(0, self._warm_up)
        self._take(*await self._library.listing(preview))
        if not previewed:
            self._modal.present()
        self._list(_PAGE)

    async def read_ahead(self) -> None:
        """Read the games before History opens. The library keeps what it has read."""
        self._warm_up()
        await self._library.listing()

    async def refresh(self) -> None:
        if self._modal.is_open:
            self._take(*await self._library.listing())
            self._list(max(by_id("games").children.length, _PAGE))

    def _hear(self, event: Event) -> Job | None:
        return self.refresh() if isinstance(event, Refreshed) and self._modal.is_open else None

    def _warm_up(self) -> None:
        self._page.say.date(0)

    def _take(self, games: list[Summary], whole: bool = True) -> None:
        self._games, self._whole = stats.as_counted(games), whole
        fill_options(
            "history-filter", game_lists.filters(self._page.say, games), field("history-filter").value
        )

    def _more(self) -> None:
        rows = by_id("games")
        listed = rows.children.length
        rows.append(*map(self._row, self._matching()[listed : listed + _PAGE]))
        rows.children[listed].firstElementChild.focus()
        show("more-games", rows.children.length < len(self._matching()))

    async def _act(self, button: HTMLElement) -> None:
        game_id, notices = data(button.parentElement, "game"), self._page.notices
        match Verb(data(button, "verb")):
            case Verb.VIEW:
                await self._view(await self._record(game_id))
            case Verb.EXPORT:
                await self._export(await self._record(game_id))
            case Verb.RESUME:
                with notices.busy() as report:
                    await self._library.resume(game_id, report)
                self._page.return_to_board()
            case Verb.DELETE:
                await self._library.set_deleted(game_id, deleted=True)
                await self.refresh()
                notices.toast(self._page.say("history.deleted"), undo=lambda: self._restore(game_id))
            case Verb.RESTORE:
                await self._restore(game_id)

    async def _restore(self, game_id: str) -> None:
        await self._library.set_deleted(game_id, deleted=False)
        await self.refresh()
        self._page.notices.toast(self._page.say("history.restored"))
        by_id("history-filter").focus(preventScroll=True)

    async def _empty_bin(self) -> None:
        with self._page.notices.busy():
            await self._library.empty_bin(self._games)
        await self.refresh()
        self._page.notices.toast(self._page.say("history.bin_emptied"))
        by_id("history-filter").focus(preventScroll=True)

    async def _record(self, game_id: str) -> Record:
        """The game of a row, standing at the move that the row shows."""
        listed = next(game.moves for game in self._games if game.info.id == game_id)
        with self._page.notices.busy() as report:
            record = await self._library.record(game_id, report)
        return record.standing_at(listed) if record.moves < listed <= record.length else record

    def _matching(self) -> list[Summary]:
        return game_lists.matching(self._games, field("history-filter").value)

    def _list(self, length: int, *, counted: bool = True) -> None:
        games, say, note = self._matching(), self._page.say, ""
        if not self._whole:
            note = say("history.partial")
        elif field("history-filter").value == game_lists.DELETED:
            note = say("history.bin_about", count=DELETED_DAYS)
        elif counted and not games:
            note = f"{say('history.empty')} {say('settings.separate_saves')}"
        write("history-note", note)
        write("history-count", say("history.games", count=len(games)) if counted else "…")
        say.fill(template("game-row"))
        by_id("games").replaceChildren(*map(self._row, games[:length]))
        show("empty-bin", field("history-filter").value == game_lists.DELETED)
        show("more-games", counted and len(games) > length)

    def _row(self, game: Summary) -> HTMLElement:
        game_id, element = game.info.id, cloned("game-row")
        row = game_lists.row(self._page.say, game, on_screen=game_id == self._page.session.record.info.id)
        for line, text in zip(element.querySelectorAll("strong, small"), row.lines, strict=True):
            line.textContent = text
        paint_swatch(element.querySelector(".swatch"), game.top)
        element.setAttribute("data-game", game_id)
        # The template's buttons stand in the order of the verbs.
        for verb, button in zip(Verb, list(element.children), strict=True):
            if verb not in row.verbs:
                button.remove()
            elif verb is Verb.VIEW:
                button.id = f"game-{game_id}"
            else:
                button.setAttribute("aria-describedby", f"game-{game_id}")
        return element
