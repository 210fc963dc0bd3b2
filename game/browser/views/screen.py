"""The main screen: makes the page show what the session holds."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyscript import document

from game.app.session import Session
from game.browser.platform.dom import by_id, created, show, write
from game.browser.platform.words import Words
from game.browser.views.board_reader import Reader
from game.browser.views.board_view import BoardView
from game.rules.board import Slide, face
from game.rules.record import CLASSIC, DAILY, PRACTICE
from game.storage.store import StoreError

_CONFETTI = 48


class Screen:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.board = BoardView(by_id("board"))
        self.reader = Reader()
        self._shown: dict[str, object] = {}
        self._gains = 0
        # Read only so that a damaged picture is set aside and a newer one is respected.
        session.saves.vault.read("picture", dict)

    def render(self, say: Words) -> Slide | None:
        """Gives the slide, if the board moved one step forward."""
        session, game = self._session, self._session.game
        slide = self.board.follow(game.history, game.moves)
        self.reader.show(game.board, say)
        mode = self._mode(say)
        picture = {
            "rows": game.board.size.rows,
            "columns": game.board.size.columns,
            "faces": [str(face(power)) for power in game.board.cells],
            "score": [str(game.score), say.number(game.score)],
            "best": [str(session.best), say.number(session.best)],
            "mode": mode,
            "undo": session.can_undo,
            "redo": session.can_redo,
        }
        self._update("score", _show_number, game.score, say)
        self._update("best", _show_number, session.best, say)
        self._update("undo", _enable, picture["undo"])
        self._update("redo", _enable, picture["redo"])
        self._update("mode", write, mode)
        self._update("tip-text", write, self._tip(say))
        kind = session.record.facts.kind
        self._update("leave", show, kind != CLASSIC)
        self._update("message", self._show_message, session.message, self.message(say), kind)
        self._update("review", show, game.over and game.moves > 0)
        if session.saves.saving:
            self._update("picture", self._save_picture, picture)
        if slide and slide.points:
            self._gains += 1
            gain = by_id("gain")
            gain.textContent = f"+{slide.points}"
            gain.setAttribute("data-beat", str(self._gains % 2))
        return slide

    def message(self, say: Words) -> str:
        game, kind = self._session.game, self._session.message
        return say(f"message.{kind}", goal=str(game.board.size.goal), count=game.score) if kind else ""

    def celebrate(self) -> None:
        def piece(index: int) -> object:
            style = f"--angle:{index * 137.5}deg;--reach:{18 + index * 7 % 34}cqmin"
            return created("i", data_face=face(2 + index % 10), style=style)

        by_id("confetti").replaceChildren(*map(piece, range(_CONFETTI)))

    def _update(self, name: str, draw: Callable[..., None], *values: object) -> None:
        """Each call into the page has a price, so draw only what changed."""
        if self._shown.get(name) != values:
            self._shown[name] = values
            draw(name, *values)

    def _show_message(self, name: str, kind: str, text: str, game_kind: str) -> None:
        by_id(name).setAttribute("data-kind", kind)
        write("message-text", text)
        show("leave-ended", kind.endswith("over") and game_kind == PRACTICE)
        show("share-daily", kind and game_kind == DAILY)

    def _save_picture(self, name: str, picture: dict[str, Any]) -> None:
        """What the boot script paints on the next visit. It is only a likeness, so it may fail unnoticed."""
        with suppress(StoreError):
            self._session.saves.vault.write(name, picture)

    def _mode(self, say: Words) -> str:
        kind = self._session.record.facts.kind
        return say.size(self._session.game.board.size) if kind == CLASSIC else say(f"kind.{kind}")

    def _tip(self, say: Words) -> str:
        session, game, facts = self._session, self._session.game, self._session.record.facts
        goal = str(game.board.size.goal)
        if facts.kind == PRACTICE:
            return say("tip.practice")
        if facts.kind == DAILY:
            return say("tip.daily", day=say.day(facts.day))
        if facts.autoplayed and game.moves >= facts.coach_move:
            return say("tip.autoplayed")
        if not game.moves and session.can_undo:
            return say("tip.way_back", goal=goal)
        if game.moves < 10 and session.best < 100:
            return say("tip.first", goal=goal)
        return say("tip.goal", goal=str(game.board.top * 2) if game.won else goal)


def _show_number(name: str, number: int, say: Words) -> None:
    element, text = by_id(name), say.number(number)
    element.textContent = text
    element.setAttribute("data-value", str(number))
    element.setAttribute("style", f"--digits:{len(text)}")


def _enable(name: str, enabled: bool) -> None:
    button = by_id(name)
    # A disabled button would drop the focus, and in some browsers swallow the keys too.
    if not enabled and document.activeElement == button:
        by_id("board").focus()
    button.disabled = not enabled
