"""Wires the session to the page, and runs commands."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pyscript import document, window
from pyscript.ffi import to_js

from game.app.session import Session
from game.browser.commands import GameCommands
from game.browser.inputs import Inputs
from game.browser.platform.device import DeviceClock, LocalStore, ask_for_persistence
from game.browser.platform.dom import Element, Event, boot, by_id, top_dialog
from game.browser.platform.words import Words
from game.browser.views.notice_bar import Notices
from game.browser.views.screen import Screen
from game.errors import ReadError
from game.rules.board import Direction, Slide
from game.text import narration

if TYPE_CHECKING:
    from game.app.library import Library

# The first move needs none of these, so each is imported by the first command that names it.
_PARTS = {
    "coach": "views.coach_panel.CoachPanel",
    "links": "platform.address_bar.LinkOpener",
    "transfer": "file_transfer.Transfer",
    "editor": "dialogs.editor.Editor",
    "help": "dialogs.help.Help",
    "history": "dialogs.history_list.HistoryList",
    "modes": "dialogs.mode_picker.Modes",
    "settings": "dialogs.settings_form.SettingsForm",
    "share": "dialogs.share.Share",
    "stats": "dialogs.statistics.Statistics",
    "viewer": "dialogs.viewer.Viewer",
}
_SWEEP_DELAY_SECONDS = 1
_MOVES_WORTH_KEEPING = 20


class App:
    def __init__(self) -> None:
        self.session = Session(LocalStore(), DeviceClock())
        self.screen = Screen(self.session)
        self.notices = Notices()
        self.say = Words(document.documentElement.lang)
        self.event: Event = None
        """The event behind the command that is running."""
        self._parts: dict[str, Any] = {"game": GameCommands(self), "notices": self.notices}
        self._tasks: set[asyncio.Task[None]] = set()
        self._dressed: dict[str, str] | None = None
        self._asked_to_persist = False

    @cached_property
    def library(self) -> Library:
        from game.app.library import Library
        from game.browser.platform.indexed_db import IndexedArchive

        return Library(self.session, IndexedArchive())

    def part(self, name: str) -> Any:
        if name not in self._parts:
            module, _, kind = _PARTS[name].rpartition(".")
            self._parts[name] = getattr(import_module(f"game.browser.{module}"), kind)(self)
        return self._parts[name]

    def run(self, command: str, event: Event = None) -> None:
        """Run `part.method` or `part.method:argument`. A coroutine goes on in the background."""
        name, _, argument = command.partition(":")
        part, _, method = name.partition(".")
        self.event = event
        if name not in ("coach.autoplay", "coach.set_speed"):
            self.interrupt()
        try:
            if name == "close":
                event.target.closest("dialog").close()
            elif result := getattr(self.part(part), method)(*[argument] if argument else []):
                self.spawn(result)
        except ReadError as error:
            self.notices.alert(self.say.error(error))

    def spawn(self, job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        async def guarded() -> None:
            try:
                await job
            except ReadError as error:
                self.notices.alert(self.say.error(error))
            self._tell_of_saves()

        task = asyncio.ensure_future(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: job.close())  # it never started, if it was cancelled at once
        return task

    def render(self) -> Slide | None:
        self._dress()
        slide = self.screen.render(self.say)
        if self.session.message.startswith("won") and slide and not self.session.record.facts.celebrated:
            self.session.mark("celebrated")
            self.screen.celebrate()
        if "coach" in self._parts:
            self._parts["coach"].drop_stale_advice()
        self._tell_of_saves()
        return slide

    def moved(self, direction: Direction) -> None:
        if "coach" in self._parts:
            self._parts["coach"].moved(direction)
        if not self._asked_to_persist and self.session.game.moves >= _MOVES_WORTH_KEEPING:
            self._asked_to_persist = True
            self.spawn(ask_for_persistence())

    def switched(self) -> None:
        """Another game is on the screen."""
        if top_dialog():
            self.close_dialogs()
            by_id("board").focus(focusVisible=False)
        self.render()
        board = narration.whole_board(self.say, self.session.game.board)
        self.notices.announce(self.say("say.game", mode=by_id("mode").textContent, board=board))
        self.sweep_soon()

    def catch_up(self) -> None:
        """Follow another tab, and try again to save anything that could not be saved."""
        record = self.session.record
        self.session.catch_up()
        self.session.saves.settings.catch_up()
        if self.session.record is not record:
            self.interrupt()
        if not self.session.saves.saving:
            self.session.saves.save()
        self.render()

    def interrupt(self) -> None:
        if "coach" in self._parts:
            self._parts["coach"].stop_autoplay()

    def close_dialogs(self) -> None:
        while dialog := top_dialog():
            dialog.close()
        self.notices.follow_dialogs()

    def closed(self, dialog: Element) -> None:
        self.notices.follow_dialogs()
        # The event comes late, so the dialog may be open again already.
        if not dialog.open:
            self.part(dialog.id).closed()

    def sweep_soon(self) -> None:
        async def sweep() -> None:
            await asyncio.sleep(_SWEEP_DELAY_SECONDS)
            await self.library.sweep()

        saves = self.session.saves
        if set(saves.shelf.ids()) - saves.table.held():
            self.spawn(sweep())

    def _dress(self) -> None:
        chosen = self.session.saves.settings.chosen
        if chosen != self._dressed:
            self._dressed = dict(chosen)
            boot.dress(to_js(chosen))
            if document.documentElement.lang != self.say.code:
                self.say = Words(document.documentElement.lang)
                self.say.fill(document.body)

    def _tell_of_saves(self) -> None:
        saves = self.session.saves
        for notice in saves.vault.take_notices():
            self.notices.alert(self.say(f"saves.{notice}"), notice)
            if notice == "damaged":
                self.spawn(self._recover_bests())
        if saves.saving:
            self.notices.dismiss(only="not_saving")

    async def _recover_bests(self) -> None:
        await self.library.summaries()
        self.session.saves.save()
        self.render()


def start() -> None:
    app = App()
    if document.documentElement.getAttribute("data-state") == "failed":
        app.notices.dismiss()  # a download that seemed stalled came through after all
    if len(window.location.hash) > 1:
        app.run("links.open")
    app.render()
    Inputs(app).start()
    document.documentElement.setAttribute("data-state", "ready")
    if document.activeElement == document.body:
        by_id("board").focus(preventScroll=True, focusVisible=False)
    app.sweep_soon()
