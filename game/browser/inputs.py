"""Every listener on the page. Events become commands, such as `game.move:left`, for the app to run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyscript import document, window
from pyscript.ffi import create_proxy

from game.browser.platform.dom import Event, boot, listen, top_dialog
from game.core.controls import MOVES, REPEATABLE, Key, Swipe, key_command

if TYPE_CHECKING:
    from game.browser.main import App

EARLY_COMMANDS = 5
"""How much of what was pressed while loading is applied; more would let impatience ruin a game."""

_FIELDS = "input, textarea, select, [contenteditable]"
_KEY_COMMANDS = {
    **{way: f"game.move:{way}" for way in MOVES},
    "undo": "game.undo",
    "redo": "game.redo",
    "new-game": "game.new_game",
    "hint": "coach.hint",
    "autoplay": "coach.autoplay",
    "open:help": "help.open",
}


class Inputs:
    def __init__(self, app: App) -> None:
        self._app = app
        self._swipe = Swipe()
        self._pressed_backdrop = False
        self._interpreters = {
            "keydown": self._key,
            "pointerdown": self._press,
            "pointerup": self._release,
            "pointercancel": lambda _: self._swipe.cancel(),
            "click": self._click,
        }

    def start(self) -> None:
        early = [
            command for event in boot.takeEarlyEvents() if (command := self._interpreters[event.type](event))
        ]
        # Only a replay's link stays in the address, and keys pressed while it loads are not meant for a game.
        allowed = 0 if window.location.hash else EARLY_COMMANDS
        for command in [command for command in early if command.startswith("game.move")][:allowed]:
            self._app.run(command)
        for command in [command for command in early if command.endswith(".open")][-1:]:
            self._app.run(command)
        for kind in self._interpreters:
            listen(window, kind, self._act)
        listen(window, "input", self._change)
        listen(window, "change", self._change)
        listen(window, "paste", self._paste)
        listen(window, "dragover", lambda event: event.preventDefault())
        listen(window, "drop", self._drop)
        listen(window, "hashchange", lambda _: self._app.run("links.open"))
        listen(window, "storage", lambda _: self._app.catch_up())
        listen(window, "pageshow", lambda _: self._app.catch_up())
        listen(document, "visibilitychange", lambda _: self._app.catch_up())
        # `close` does not bubble.
        document.addEventListener("close", create_proxy(lambda event: self._app.closed(event.target)), True)

    def _act(self, event: Event) -> None:
        if command := self._interpreters[event.type](event):
            self._app.run(command, event)

    def _key(self, event: Event) -> str | None:
        if not hasattr(event, "code"):
            return None  # autofill sends key events that name no key
        target = event.target
        if dialog := top_dialog():
            return "viewer.key" if dialog.id == "viewer" else None
        if _within(target, _FIELDS) and (target.id != "autoplay-speed" or event.key.startswith("Arrow")):
            return None
        key = Key(event.code, event.key, event.shiftKey, event.ctrlKey or event.metaKey, event.altKey)
        letters = self._app.session.saves.settings["letters"] == "on"
        name = key_command(key, letters=letters, on_board=getattr(target, "id", "") == "board")
        # Tab must be able to reach the speed control, and the button's own keys toggle it.
        toggles = name == "autoplay" or (
            getattr(target, "id", "") == "autoplay" and key.character in (" ", "Enter")
        )
        if not toggles and key.character not in ("Tab", "Shift"):
            self._app.interrupt()
        if name is None:
            return None
        event.preventDefault()
        if name.startswith("read-"):
            return f"game.read:{name}"
        if event.repeat and name not in REPEATABLE:
            return None
        return _KEY_COMMANDS[name] + (":held" if event.repeat and name not in MOVES else "")

    def _press(self, event: Event) -> None:
        self._pressed_backdrop = _on_backdrop(event)
        if not _within(event.target, "#autoplay, #autoplay-bar"):
            self._app.interrupt()
        swipes = (
            event.isPrimary and not event.button and not _within(event.target, f"dialog, #alert, {_FIELDS}")
        )
        self._swipe.press(event.pointerId, event.clientX, event.clientY, primary=swipes)

    def _release(self, event: Event) -> str | None:
        direction = self._swipe.release(event.pointerId, event.clientX, event.clientY)
        return f"game.move:{direction}" if direction else None

    def _click(self, event: Event) -> str | None:
        if self._pressed_backdrop and _on_backdrop(event):
            return "close"
        # A click from the keyboard has no detail, and owes nothing to the last touch.
        if self._swipe.travelled and event.detail:
            self._swipe.travelled = False
            return None
        source = _within(event.target, "[data-command]")
        return source.getAttribute("data-command") if source else None

    def _change(self, event: Event) -> None:
        # Sliders report as they move; every other field, once it is set.
        is_slider = getattr(event.target, "type", "") == "range"
        if is_slider == (event.type == "input") and (source := _within(event.target, "[data-change]")):
            self._app.run(source.getAttribute("data-change"), event)

    def _paste(self, event: Event) -> None:
        if not _within(event.target, "textarea"):
            self._app.run("transfer.pasted", event)

    def _drop(self, event: Event) -> None:
        event.preventDefault()
        self._app.run("transfer.dropped", event)


def _on_backdrop(event: Event) -> bool:
    """A dialog gets its backdrop's events, and Safari does not know `closedby`."""
    if getattr(event.target, "tagName", "") != "DIALOG":
        return False
    box = event.target.getBoundingClientRect()
    return not (box.left <= event.clientX <= box.right and box.top <= event.clientY <= box.bottom)


def _within(target: Event, selector: str) -> Event:
    return hasattr(target, "closest") and target.closest(selector)
