"""The list of games."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from game.app import rivalries
from game.app.history import game_lists, stats
from game.app.history.game_lists import Order, Verb
from game.app.library import DELETED_DAYS, Library
from game.app.play.events import Event, Refreshed
from game.app.rivalries import Match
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
_RIVALS_SHOWN = 4


class HistoryList:
    def __init__(
        self,
        page: Page,
        library: Library,
        *,
        view: Callable[[Record], Awaitable[None]],
        show_match: Callable[[str, str], Awaitable[None]],
    ) -> None:
        """`show_match` takes a game's id and a friend's name."""
        self._page = page
        self._library = library
        self._view, self._show_match = view, show_match
        self._modal = Modal("history", page)
        self._games: list[Summary] = []
        self._matches: list[Match] = []
        self._listed: list[Summary] = []
        self._whole = True
        self._unfolded = False
        page.on_event(self._hear)
        page.on_change("history-filter", lambda _: self._list(_PAGE))
        page.on_change("history-order", lambda _: self._list(_PAGE))
        page.on_click("history-play", page.return_to_board)
        page.on_click("false-starts", self._toggle_false_starts)
        page.on_pick("history-rivals", self._open_match)
        page.on_pick("games", self._act)
        page.on_click("more-games", self._more)
        page.on_click("empty-bin", self._empty_bin)

    async def open(self) -> None:
        field("history-filter").value = game_lists.ALL
        previewed = self._unfolded = False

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
        self._matches, self._whole = rivalries.matches(self._page.session, games), whole
        self._games = game_lists.without_rivals_games(stats.as_counted(games), self._matches)
        fill_options(
            "history-filter", game_lists.filters(self._page.say, games), field("history-filter").value
        )

    def _more(self) -> None:
        rows = by_id("games")
        listed = rows.children.length
        rows.append(*map(self._row, self._listed[listed : listed + _PAGE]))
        rows.children[listed].firstElementChild.focus()
        show("more-games", rows.children.length < len(self._listed))

    def _toggle_false_starts(self) -> None:
        self._unfolded = not self._unfolded
        self._list(max(by_id("games").children.length, _PAGE))

    async def _open_match(self, button: HTMLElement) -> None:
        await self._show_match(data(button, "game"), data(button, "rival"))

    async def _act(self, button: HTMLElement) -> None:
        if not data(button, "verb"):
            await self._open_match(button)
            return
        game_id, notices = data(button.parentElement, "game"), self._page.notices
        match Verb(data(button, "verb")):
            case Verb.VIEW:
                await self._view(await self._record(game_id))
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

    def _list(self, length: int, *, counted: bool = True) -> None:
        say, wanted = self._page.say, field("history-filter").value
        games = game_lists.matching(self._games, wanted, Order(field("history-order").value))
        folded = game_lists.false_starts(self._page.session, games, self._matches)
        self._listed = [game for game in games if self._unfolded or game.info.id not in folded]
        write("history-count", say("history.games", count=len(games)) if counted else "…")
        show("history-count", games)
        say.fill(template("game-row"))
        by_id("games").replaceChildren(*map(self._row, self._listed[:length]))
        show("more-games", counted and len(self._listed) > length)
        write("false-starts", say("history.fold" if self._unfolded else "history.unfold", count=len(folded)))
        show("false-starts", counted and folded)
        self._draw_surroundings(in_bin=wanted == game_lists.DELETED, is_empty=counted and not games)

    def _draw_surroundings(self, *, in_bin: bool, is_empty: bool) -> None:
        say = self._page.say
        note = say("history.bin_about", count=DELETED_DAYS) if in_bin else ""
        write("history-note", note if self._whole else say("history.partial"))
        show("empty-bin", in_bin)
        show("history-tools", self._games)
        show("history-empty", is_empty and self._whole)
        tallies = [] if in_bin else list(rivalries.tallies(self._matches).values())[:_RIVALS_SHOWN]
        buttons = (self._match_button(tally.latest, rivalries.standing(say, tally)) for tally in tallies)
        by_id("history-rivals").replaceChildren(*buttons)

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
        element.append(
            *(self._match_button(match) for match in self._matches if match.game.info.id == game_id)
        )
        return element

    def _match_button(self, match: Match, text: str = "") -> HTMLElement:
        button = cloned("match-link")
        button.lastElementChild.textContent = text or rivalries.headline(self._page.say, match)
        button.setAttribute("data-game", match.game.info.id)
        button.setAttribute("data-rival", match.rival.name)
        return button
