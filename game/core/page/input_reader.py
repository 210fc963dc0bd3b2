"""Reads the keys, swipes and buttons of the main screen as intents, and keeps one gesture to one action."""

from __future__ import annotations

from typing import TYPE_CHECKING

from js import document

from game.core.controls import MOVES, Key, Swipe, key_intent
from game.core.page.elements import by_id, data, focus_board, restart_animation, within
from game.core.presses import DoubleTap, Runs

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from js import Event, HTMLElement, KeyboardEvent, MouseEvent, PointerEvent

    Act = Callable[[str, str, Key], object]
    """Is given an intent, how it was pressed (see `presses.py`), and its key, which may be blank."""
    Keys = Callable[[], dict[str, str]]

_FIELDS = "input, textarea, select, [contenteditable]"
_REPEAT_WHILE_HELD = ("undo", "redo", "read-cell")


class InputReader:
    def __init__(self, act: Act, keys: Keys) -> None:
        self.watchers: list[Callable[[Event, str | None], bool]] = []
        """Told of every key and press, before it is acted on. If one answers True, it makes no move."""
        self._act, self._keys = act, keys
        self._runs, self._swipe, self._double_tap = Runs(), Swipe(), DoubleTap()
        self._repeatable: HTMLElement | None = None
        self._ignoring_press = False
        self.handlers: dict[str, Callable[[Any], None]] = {
            "keydown": self._key,
            "pointerdown": self._press,
            "pointerup": self._release,
            "pointercancel": lambda _: self._swipe.cancel(),
            "mousedown": self._hold_back,
            "click": self._click,
        }
        """By the type of event. The last two must hear it before its target does."""

    def hear(self, event: Event) -> None:
        self.handlers[event.type](event)

    def _meant(self, intent: str, event: Event, key: Key | None = None, *, held: bool = False) -> None:
        self._act(intent, self._runs.press(intent, event.timeStamp, held=held), key or Key(""))

    def _key(self, event: KeyboardEvent) -> None:
        # Autofill sends key events that name no key.
        if not hasattr(event, "code"):
            return
        target, control = event.target, event.ctrlKey or event.metaKey
        on_board = getattr(target, "id", "") == "board"
        key = Key(event.code, event.key, shift=event.shiftKey, control=control, alt=event.altKey)
        # The only fields outside a dialog are sliders, which keep their arrows.
        if not on_board and key.arrow() and within(target, _FIELDS):
            return
        intent = key_intent(key, self._keys(), on_board=on_board)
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
        if not held or intent in MOVES or intent in _REPEAT_WHILE_HELD:
            self._meant(intent, event, key, held=held)

    def _press(self, event: PointerEvent) -> None:
        target, place = event.target, (event.clientX, event.clientY)
        is_second_half = self._double_tap.is_second_half(event.timeStamp, place)
        repeats = is_second_half and self._repeatable and self._repeatable.contains(target)
        self._ignoring_press = is_second_half and not repeats
        spent = not self._ignoring_press and any(watcher(event, None) for watcher in self.watchers)
        if spent and within(target, "#pad"):
            self._ignoring_press = True
        if within(target, "#shield"):
            self._ignoring_press = True
            _raise_shield()
        # Where the page must scroll, only the board takes swipes.
        scrolls = document.documentElement.hasAttribute("data-scrolls") and not within(target, "#board")
        swipes = event.isPrimary and not (
            event.button or spent or scrolls or within(target, f"dialog, #alert, {_FIELDS}")
        )
        self._swipe.press(event.pointerId, place[0], place[1], primary=swipes)

    def _release(self, event: PointerEvent) -> None:
        if way := self._swipe.release(event.pointerId, event.clientX, event.clientY):
            self._meant(way, event)
            _raise_shield()

    def _hold_back(self, event: MouseEvent) -> None:
        """A select opens on the press, before any click."""
        if self._ignoring_press:
            event.preventDefault()

    def _click(self, event: MouseEvent) -> None:
        # A click from the keyboard has no detail, and owes nothing to the last touch.
        if event.detail and not self._is_meant(event):
            event.preventDefault()
            event.stopPropagation()
        elif button := within(event.target, "#screen [data-action], #pad [data-move]"):
            intent = data(button, "action") or data(button, "move")
            self._meant(intent, event)
            _raise_shield()
            if intent == "go-back":  # its button has gone
                focus_board()

    def _is_meant(self, event: MouseEvent) -> bool:
        ignored, self._ignoring_press = self._ignoring_press or self._swipe.travelled, False
        self._swipe.travelled = False
        if not ignored and (pressed := within(event.target, "button, a, label, summary, dialog")):
            if pressed.tagName != "DIALOG" or pressed.isSameNode(event.target):
                self._double_tap.note(event.timeStamp, (event.clientX, event.clientY))
                self._repeatable = within(pressed, "[data-repeat]")
            if not within(pressed, "dialog"):
                focus_board()
        return not ignored


def _raise_shield() -> None:
    """If the game has ended, keep the finger off the result's buttons until it has paused."""
    if by_id("actions").hasAttribute("data-ended"):
        restart_animation(by_id("shield"))


def last_move(events: Iterable[Event], keys: Keys) -> str | None:
    """The one move that is kept of those that were made while nothing could answer."""
    intents: list[str] = []
    reader = InputReader(lambda intent, _press, _key: intents.append(intent), keys)
    for event in events:
        reader.hear(event)
    moves = [intent for intent in intents if intent in MOVES]
    return moves[-1] if moves else None
