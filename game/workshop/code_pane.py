"""The editor, the list of bots, and files in and out."""

import asyncio
import json
from collections.abc import Callable

from pyodide.ffi import JsException, create_proxy

from game.core.page.elements import by_id, show, write
from game.rules.board import Direction, Slide
from game.workshop.bridge import Bridge, Words, added, enable, field, on, on_change, on_click
from game.workshop.drafts import MOST_BYTES, Drafts, FileError

_BOARD = ("legal_moves", "slide", "rows", "cells", "top", "placed", "size", "stuck")


class CodePane:
    def __init__(
        self,
        bridge: Bridge,
        words: Words,
        drafts: Drafts,
        *,
        on_edit: Callable[[], object],
        on_switch: Callable[[], object],
    ) -> None:
        self._bridge, self._words, self._drafts = bridge, words, drafts
        self._on_edit, self._on_switch = on_edit, on_switch
        self._opening: asyncio.Task[None] | None = None
        completions = {
            "board": {name: words(f"board.{name}") for name in _BOARD},
            "slide": {name: words(f"slide.{name}") for name in Slide._fields[:2]},
            "Direction": dict.fromkeys(Direction.__members__, ""),
        }
        self._editor = bridge.createEditor(by_id("editor"), json.dumps(completions), create_proxy(self._edit))
        on_change("bot-list", self._choose)
        on_change("bot-file", self._start_opening)
        on_click("bot-open", lambda: by_id("bot-file").click())
        on_click("bot-download", lambda: bridge.download(f"{drafts.name}.py", drafts.source))
        on_click("bot-delete", self._delete)
        on_click("editor-undo", lambda: self._editor.undo())
        on_click("editor-redo", lambda: self._editor.redo())
        on(bridge.window, "storage", lambda _: self._follow_other_tab())
        on(bridge.window, "beforeunload", lambda event: drafts.are_saved or event.preventDefault())
        self._show_bot()

    def mark_line(self, line: int | None) -> None:
        self._editor.markLine(line or 0)

    def _edit(self, source: str) -> None:
        before = self._drafts.name, self._drafts.are_saved
        self._drafts.edit(source)
        if before != (self._drafts.name, self._drafts.are_saved):
            self._draw()
        write("file-problem", "")
        self._on_edit()

    def _choose(self) -> None:
        self._drafts.show(field("bot-list").value)
        self._switch()

    def _delete(self) -> None:
        if self._bridge.confirm(self._words("file.confirm_delete", name=self._drafts.name)):
            self._drafts.delete()
            self._switch()

    def _start_opening(self) -> None:
        self._opening = asyncio.ensure_future(self._open_file())

    async def _open_file(self) -> None:
        chooser = field("bot-file")
        for file in list(chooser.files):
            try:
                data = await file.slice(0, MOST_BYTES + 1).arrayBuffer()
                self._drafts.open_file(file.name, data.to_bytes())
            except (FileError, JsException) as error:
                why = str(error) if isinstance(error, FileError) else "file.unreadable"
                write("file-problem", self._words(why, name=file.name, limit=MOST_BYTES // 1000))
            else:
                self._switch()
        chooser.value = ""  # so that the same file can be opened again

    def _follow_other_tab(self) -> None:
        if self._drafts.follow_other_tab():
            self._editor.show(self._drafts.source)
        self._draw()

    def _switch(self) -> None:
        self._show_bot()
        self._on_switch()

    def _show_bot(self) -> None:
        self._editor.show(self._drafts.source)
        write("file-problem", "")
        self._draw()

    def _draw(self) -> None:
        drafts, chooser = self._drafts, field("bot-list")
        # A bot that another tab has deleted stays in this editor, and the next change saves it again.
        own = sorted({*drafts.names(), drafts.name} - drafts.examples.keys())
        chooser.replaceChildren()
        for label, names in (("file.yours", own), ("file.examples", list(drafts.examples))):
            if names:
                group = added(chooser, "optgroup", label=self._words(label))
                for name in names:
                    added(group, "option", f"{name}.py", value=name)
        chooser.value = drafts.name
        enable("bot-delete", not drafts.is_example)
        show("unsaved", not drafts.are_saved)
        show("saved", drafts.are_saved)
        write("saved", self._words("file.example" if drafts.is_example else "file.saved"))
