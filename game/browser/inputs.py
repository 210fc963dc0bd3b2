"""Reads the keys, swipes and buttons of the main screen as intents, and keeps one gesture to one action."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pyscript import document, window

from game.app.gestures import MOVES, REPEATS_WHILE_HELD, DoubleTap, GameGestures, Intent
from game.app.tasks import Handler
from game.browser.page import Page
from game.browser.platform.boot import boot
from game.browser.platform.dom import by_id, data, focus_board, within
from game.core.controls import Key, Swipe, bindings, key_intent

if TYPE_CHECKING:
    from js import Event, HTMLElement, KeyboardEvent, MouseEvent, PointerEvent

_FIELDS = "input, textarea, select, [contenteditable]"
_EARLY_BUTTONS = ".tools button, .actions button, #pad button"
_bindings = lru_cache(maxsize=1)(bindings)


class Inputs:
    def __init__(
        self, page: Page, others: Mapping[Intent, Handler[[Key]]], *, is_leaving: Callable[[], bool]
    ) -> None:
        """`others` answers the intents that are not commands. None is meant for a game that `is_leaving`."""
        self.watchers: list[Callable[[Event, Intent | None], bool]] = []
        """Told of every key and press, before it is acted on. If one answers True, it makes no move."""
        self._page = page
        self._others = others
        self._is_leaving = is_leaving
        self._board = by_id("board")
        self._gestures = GameGestures()
        self._swipe = Swipe()
        self._double_tap = DoubleTap()
        self._last_tapped: HTMLElement | None = None
        self._ignoring_press = False
        self._acted = 0

    def start(self, early_actions: int) -> None:
        """Listen, and run this many of the actions that have waited."""
        page = self._page
        early = list(boot.takeEarlyEvents())
        page.on(window, "keydown", self._key)
        page.on(window, "pointerdown", self._press)
        page.on(window, "pointerup", self._release)
        page.on(window, "pointercancel", lambda _: self._swipe.cancel())
        page.on(window, "mousedown", self._hold_back, first=True)
        page.on(window, "click", self._filter_click, first=True)
        page.on(by_id("pad"), "click", self._direction_button)
        page.on_click("undo", lambda: self._act(Intent.UNDO))
        page.on_click("redo", lambda: self._act(Intent.REDO))
        page.on_click("new-game", lambda: self._act(Intent.NEW_GAME))
        page.on_click("play-again", lambda: self._act(Intent.NEW_GAME))
        page.on_click("hint", lambda: self._act(Intent.HINT))
        self._catch_up_with(early, early_actions)

    def _catch_up_with(self, events: list[Event], actions: int) -> None:
        handlers: dict[str, Callable[[Any], None]] = {
            "keydown": self._key,
            "pointerdown": self._press,
            "pointerup": self._release,
            "pointercancel": lambda _: self._swipe.cancel(),
            "click": self._click_again,
        }
        for event in events:
            if self._acted < actions and not self._page.top_dialog():
                handlers[event.type](event)

    def _click_again(self, event: MouseEvent) -> None:
        if self._is_meant(event) and (button := within(event.target, _EARLY_BUTTONS)):
            button.click()

    def _act(self, intent: Intent, key: Key | None = None, *, held: bool = False) -> None:
        if self._is_leaving():
            return
        self._acted += 1
        session = self._page.session
        if command := self._gestures.command(intent, session.clock.now(), held=held):
            session.apply(command)
        else:
            self._page.tasks.run(self._others[intent], key or Key(""))

    def _key(self, event: KeyboardEvent) -> None:
        # Autofill sends key events that name no key.
        if not hasattr(event, "code") or self._page.top_dialog():
            return
        target, settings = event.target, self._page.session.settings
        on_board = target == self._board
        key = Key(
            event.code,
            event.key,
            shift=event.shiftKey,
            control=event.ctrlKey or event.metaKey,
            alt=event.altKey,
        )
        # The only fields outside a dialog are sliders, which keep their arrows.
        if not on_board and key.arrow() and within(target, _FIELDS):
            return
        name = key_intent(key, _bindings(settings.keys) if settings.letters else {}, on_board=on_board)
        intent = Intent(name) if name else None
        spent = any(watcher(event, intent) for watcher in self.watchers)
        if intent is None:
            return
        event.preventDefault()
        if spent and intent in MOVES:
            return
        # Left on a button, the focus would let a later Space press it again.
        if intent in MOVES and not on_board:
            focus_board()
        held = event.repeat
        if not held or intent in REPEATS_WHILE_HELD:
            self._act(intent, key, held=held)

    def _press(self, event: PointerEvent) -> None:
        target, place = event.target, (event.clientX, event.clientY)
        repeats = self._last_tapped is not None and within(target, "[data-repeat]") == self._last_tapped
        self._ignoring_press = self._double_tap.is_second_half(event.timeStamp, place) and not repeats
        spent = not self._ignoring_press and any(watcher(event, None) for watcher in self.watchers)
        if spent and within(target, "#pad"):
            self._ignoring_press = True
        # Where the page must scroll, only the board takes swipes.
        scrolls = document.documentElement.hasAttribute("data-scrolls") and not within(target, "#board")
        swipes = event.isPrimary and not (
            event.button or spent or scrolls or within(target, f"dialog, #alert, {_FIELDS}")
        )
        self._swipe.press(event.pointerId, *place, primary=swipes)

    def _release(self, event: PointerEvent) -> None:
        if way := self._swipe.release(event.pointerId, event.clientX, event.clientY):
            self._act(Intent(way))

    def _hold_back(self, event: MouseEvent) -> None:
        """A select opens on the press, before any click."""
        if self._ignoring_press:
            event.preventDefault()

    def _filter_click(self, event: MouseEvent) -> None:
        if not self._is_meant(event):
            event.preventDefault()
            event.stopPropagation()

    def _is_meant(self, event: MouseEvent) -> bool:
        # A click from the keyboard has no detail, and owes nothing to the last touch.
        if not event.detail:
            return True
        ignored, self._ignoring_press = self._ignoring_press or self._swipe.travelled, False
        self._swipe.travelled = False
        if not ignored and (pressed := within(event.target, "button, a, label, summary, dialog")):
            if pressed.tagName != "DIALOG" or pressed == event.target:
                self._double_tap.note(event.timeStamp, (event.clientX, event.clientY))
                self._last_tapped = within(pressed, "[data-repeat]")
            if not within(pressed, "dialog"):
                focus_board()
        return not ignored

    def _direction_button(self, event: MouseEvent) -> None:
        if button := within(event.target, "[data-move]"):
            self._act(Intent(data(button, "move")))
