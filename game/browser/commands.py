"""What the main screen's own buttons and keys do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyscript import window

from game.rules.board import Direction
from game.text import narration

if TYPE_CHECKING:
    from game.browser.main import App


class GameCommands:
    def __init__(self, app: App) -> None:
        self._app = app
        self._session = app.session

    def move(self, way: str) -> None:
        app, session, direction = self._app, self._session, Direction(way)
        moved = session.move(direction)
        slide = app.render()
        if not moved:
            app.screen.board.nudge(direction)
            self._announce(app.say("say.blocked", direction=narration.direction(app.say, direction)))
            return
        game = session.game
        slide = slide or game.history.slide(game.moves - 1)
        self._announce(narration.move(app.say, slide, game.history.turn(game.moves - 1), game.score))
        app.notices.dismiss(only="error")
        if slide.points and session.saves.settings["vibration"] == "on":
            _vibrate()
        app.moved(direction)

    def undo(self, held: str = "") -> None:
        # A held key stops at the first position, rather than running on into the previous game.
        if self._session.undo(past_start=not held):
            self._restored("say.undone")

    def redo(self, held: str = "") -> None:
        if self._session.redo(past_end=not held):
            self._restored("say.redone")

    def new_game(self) -> None:
        self._session.new_game()
        self._app.switched()

    def leave(self) -> None:
        """From practice or the daily game, back to the ordinary game that was left for it."""
        self._session.leave()
        self._app.switched()
        self._app.screen.board.element.focus()

    def read(self, what: str) -> None:
        self._app.notices.announce(self._app.screen.reader.reading(what))

    def _restored(self, key: str) -> None:
        self._app.render()
        self._announce(self._app.say(key, score=self._session.game.score))

    def _announce(self, text: str) -> None:
        self._app.notices.announce(f"{text} {self._app.screen.message(self._app.say)}".strip())


def _vibrate() -> None:
    navigator = window.navigator
    activation = getattr(navigator, "userActivation", None)
    # Chrome logs an error for a vibration before the first tap.
    if hasattr(navigator, "vibrate") and (activation is None or activation.hasBeenActive):
        navigator.vibrate(12)
