"""The list of games."""

import asyncio

from game.app.library import DELETED_DAYS, Preview
from game.browser.dialogs.dialog import Dialog
from game.browser.platform.dom import Element, by_id, cloned, fill_options, paint_swatch, show, write
from game.formats.summary import Summary
from game.rules.record import CLASSIC, IMPORTED, Record

_PAGE = 20


class HistoryList(Dialog):
    name = "history"

    async def open(self) -> None:
        by_id("history-filter").value = "all"
        previewed = False

        def preview(newest: list[Summary]) -> None:
            nonlocal previewed
            previewed = True
            self._take(newest)
            self.present()
            self._list(_PAGE, whole=False)

        # The first date loads Intl's data, which can happen while the archive is being opened.
        asyncio.get_running_loop().call_soon(self.say.date, 0)
        await self._read(preview)
        if not previewed:
            self.present()
        self._list(_PAGE)

    async def refresh(self) -> None:
        await self._read()
        self._list(max(by_id("games").children.length, _PAGE))

    async def _read(self, preview: Preview = None) -> None:
        library = self.app.library
        self._take(await library.empty_bin(await library.summaries(preview)))

    def _take(self, summaries: list[Summary]) -> None:
        self._summaries = summaries
        sizes = sorted({game.size for game in self._summaries if not game.facts.deleted})
        filters = {"all": self.say("history.all")} | {str(size): self.say.size(size) for size in sizes}
        if any(game.facts.deleted for game in self._summaries):
            filters["deleted"] = self.say("history.bin")
        fill_options(by_id("history-filter"), filters, by_id("history-filter").value)

    def filter(self) -> None:
        self._list(_PAGE)

    def more(self) -> None:
        games = by_id("games")
        listed = games.children.length
        games.append(*map(self._row, self._matching()[listed : listed + _PAGE]))
        games.children[listed].firstElementChild.focus()
        show("more-games", games.children.length < len(self._matching()))

    async def view(self, game_id: str) -> None:
        await self.app.part("viewer").view(await self._record(game_id))

    async def resume(self, game_id: str) -> None:
        record = await self._record(game_id)
        if record.facts.kind == IMPORTED:
            self.session.practise(record.game.history.position(record.game.moves))
        else:
            self.session.resume(record)
        self.app.switched()

    async def export(self, game_id: str) -> None:
        await self.app.part("transfer").export_game(await self._record(game_id))

    async def delete(self, game_id: str) -> None:
        await self._set_deleted(game_id, deleted=True)
        self.app.notices.toast(self.say("history.deleted"), undo=f"history.restore:{game_id}")
        by_id("toast-undo").focus(preventScroll=True)

    async def restore(self, game_id: str) -> None:
        await self._set_deleted(game_id, deleted=False)
        self.app.notices.toast(self.say("history.restored"))
        by_id("history-filter").focus(preventScroll=True)

    async def _set_deleted(self, game_id: str, *, deleted: bool) -> None:
        await self.app.library.set_deleted(game_id, deleted=deleted)
        self.app.render()
        await self.refresh()

    async def _record(self, game_id: str) -> Record:
        with self.app.notices.busy() as report:
            return await self.app.library.record(game_id, report)

    def _matching(self) -> list[Summary]:
        wanted = by_id("history-filter").value
        games = [game for game in self._summaries if bool(game.facts.deleted) == (wanted == "deleted")]
        return games if wanted in ("all", "deleted") else [game for game in games if str(game.size) == wanted]

    def _list(self, length: int, *, whole: bool = True) -> None:
        games, note = self._matching(), ""
        if by_id("history-filter").value == "deleted":
            note = self.say("history.bin_about", count=DELETED_DAYS)
        elif not self.session.saves.saving:
            note = self.say("saves.not_saving")
        elif whole and not games:
            note = self.say("history.empty")
        write("history-note", note)
        write("history-count", self.say("history.games", count=len(games)) if whole else "…")
        self.say.fill(by_id("game-row").content)
        by_id("games").replaceChildren(*map(self._row, games[:length]))
        show("more-games", whole and len(games) > length)

    def _row(self, game: Summary) -> Element:
        say, facts, row = self.say, game.facts, cloned("game-row")
        marks = {
            f"kind.{facts.kind}": facts.kind != CLASSIC,
            "history.playing": facts.id == self.session.record.facts.id and not game.over,
            "history.hinted": facts.hinted,
            "history.autoplayed": facts.autoplayed,
        }
        when = [
            say.size(game.size),
            say.date(facts.started),
            *(say(key) for key, true in marks.items() if true),
        ]
        effort = [
            say("history.moves", count=game.moves),
            say.duration(facts.played),
            say("history.undos", count=facts.undos),
        ]
        lines = (say("history.points", count=game.score), " · ".join(when), " · ".join(effort))
        for element, text in zip(row.querySelectorAll("strong, small"), lines, strict=True):
            element.textContent = text
        paint_swatch(row.querySelector(".swatch"), game.top)
        row.firstElementChild.id = f"game-{facts.id}"
        offered = (
            {"view", "restore"}
            if facts.deleted
            else {"view", "export", "delete", "" if game.over else "resume"}
        )
        for button in row.querySelectorAll("[data-verb]"):
            verb = button.getAttribute("data-verb")
            button.hidden = verb not in offered
            button.setAttribute("data-command", f"history.{verb}:{facts.id}")
            if verb != "view":
                button.setAttribute("aria-describedby", f"game-{facts.id}")
        return row
