"""Hands the main screen's intents to the session, or to the part that answers them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from pyscript import window

from game.app.play.commands import command_for
from game.app.tasks import Handler
from game.browser.page import Page
from game.browser.platform.boot import boot
from game.core.controls import Key, bindings
from game.core.page.elements import by_id
from game.core.page.input_reader import InputReader, last_move
from game.core.presses import SINGLE

if TYPE_CHECKING:
    from js import KeyboardEvent

_bindings = lru_cache(maxsize=1)(bindings)


class Inputs:
    def __init__(
        self,
        page: Page,
        others: Mapping[str, Handler[[]]],
        *,
        read: Handler[[str, Key]],
        is_leaving: Callable[[], bool],
    ) -> None:
        """`others` answers the intents that are not commands, but for those that `read` the board aloud.

        No intent is meant for a game that `is_leaving`.
        """
        self._page = page
        self._others, self._read = others, read
        self._is_leaving = is_leaving
        self._reader = InputReader(self._act, self._keys)
        self.watchers = self._reader.watchers

    def start(self, *, was_showing: bool) -> None:
        """Listen, and answer what has waited: one move, if its board `was_showing`, and one other action."""
        unanswered, pending = list(boot.takeUnanswered()), boot.takePendingAction()
        unfinished = boot.stopListening()
        for kind, handler in (self._reader.handlers | {"keydown": self._key}).items():
            self._page.on(window, kind, handler, first=kind in ("mousedown", "click"))
        if was_showing and (way := last_move(unanswered, self._keys)):
            self._act(way, SINGLE, Key(""))
        if pending in self._others or command_for(pending, SINGLE):
            self._act(pending, SINGLE, Key(""))
        elif pending and not self._is_leaving():
            by_id(pending).click()
        if unfinished:
            self._reader.hear(unfinished)

    def _keys(self) -> dict[str, str]:
        settings = self._page.session.settings
        return _bindings(settings.keys) if settings.letters else {}

    def _key(self, event: KeyboardEvent) -> None:
        if not self._page.top_dialog():
            self._reader.handlers["keydown"](event)

    def _act(self, intent: str, press: str, key: Key) -> None:
        if self._is_leaving():
            return
        if command := command_for(intent, press):
            self._page.session.apply(command)
        elif intent in self._others:
            self._page.tasks.run(self._others[intent])
        else:
            self._page.tasks.run(self._read, intent, key)
