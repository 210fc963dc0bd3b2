"""The quick start's wiring: from input, through the early session, to the views that Pyodide will use too."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from js import document, performance

from game.core import narration
from game.core.controls import MOVES, bindings
from game.core.page.board_reader import BoardReader
from game.core.page.board_view import BoardView
from game.core.page.elements import announce, by_id, focus_board
from game.core.page.input_reader import InputReader, last_move
from game.core.page.message_view import MessageView
from game.core.page.scene_view import SceneView
from game.core.presses import SINGLE
from game.core.wording import Wording
from game.quick_start import NeedsPyodide
from game.quick_start.early_session import EarlySession

if TYPE_CHECKING:
    from js import Event

    from game.core.controls import Key
    from game.core.protocols import Scene
    from game.quick_start.early_session import Host


def begin(host: Host) -> EarlyPage | None:
    """Start to play. Gives None where only Pyodide can tell what to show."""
    try:
        return EarlyPage(host, EarlySession(host))
    except NeedsPyodide:
        return None


class HostWords(Wording):
    def __init__(self, host: Host) -> None:
        texts = json.loads(host.words)
        super().__init__(texts, texts)
        self._host, self._is_english = host, host.language == "en"

    def number(self, number: int) -> str:
        # The browser's number formats are slow to load. As text, a number is not cut to 32 bits.
        is_plain = self._is_english or number < 1000
        return super().number(number) if is_plain else str(self._host.number(str(number)))

    def plural(self, count: int) -> str:
        return str(self._host.plural(str(count)))

    def day(self, day: str) -> str:
        return str(self._host.day(day))


class EarlyPage:
    def __init__(self, host: Host, session: EarlySession) -> None:
        self._host, self._session, self._say = host, session, HostWords(host)
        settings = session.settings
        self._keys = {} if settings.get("letters") == "off" else bindings(settings.get("keys", ""))
        self._input = InputReader(self._act, lambda: self._keys)
        self._board, self._reader = BoardView(by_id("board")), BoardReader()
        self._scene_view, self._message = SceneView(), MessageView()
        self._last_step = performance.now()
        self._is_whole = False
        faces_on_show = host.facesOnShow()
        self._draw(self._session.scene())
        if host.facesOnShow() == faces_on_show and (
            way := last_move(host.takeUnanswered(), lambda: self._keys)
        ):
            self._act(way, SINGLE, None)

    def finish_drawing(self) -> None:
        """Draw what is not seen, a moment after the board."""
        self._is_whole = True
        self._draw(self._session.scene())
        if document.activeElement.tagName == "BODY":
            focus_board()

    def journal(self) -> str:
        return self._session.journal()

    def answer(self, event: Event) -> None:
        if event.type != "hashchange":
            self._input.hear(event)
            return
        try:
            self._session.follow(self._host.fragment())
        except NeedsPyodide:
            self._host.stop()
        else:
            self._tell_arrival()

    def _act(self, intent: str, press: str, key: Key | None) -> None:
        if key and intent.startswith("read-"):
            self.finish_drawing()
            self._reader.read(intent, key)
        elif intent in ("hint", "autoplay", "help"):
            if intent == "help" or not by_id("hint").hasAttribute("disabled"):
                self._host.setPendingAction(intent)
        else:
            self._host.setPendingAction("")
            try:
                self._play(intent, press)
            except NeedsPyodide:
                self._host.setPendingAction(intent)
            if self._session.is_full:
                self._host.stop()

    def _play(self, intent: str, press: str) -> None:
        session, game, say = self._session, self._session.game, self._say
        had_celebrated = game.info.get("celebrated")
        slid = session.play(intent, press, int(performance.now() - self._last_step))
        if session.game is not game:
            self._tell_arrival(intent)
        elif slid:
            self._last_step, scene = performance.now(), session.scene()
            if intent == "undo":
                self._board.retreat(slid, scene["board"])
                self._message.end_cheer()
            else:
                self._board.advance(slid, scene["board"], game.turn(game.moves - 1)[1])
                self._scene_view.float_points(slid.points)
                self._message.note_step()
            if intent in MOVES:
                self._message.note_own_move(scene, celebrate=scene["celebrated"] and not had_celebrated)
                self._tell(scene, narration.move(say, scene, intent, slid, game.turn(game.moves - 1)[1]))
            else:
                self._tell(scene, narration.step(say, scene, back=intent == "undo"))
        elif intent in MOVES:
            self._board.nudge(intent)
            self._tell(session.scene(), narration.blocked(say, intent))

    def _tell_arrival(self, by: str = "") -> None:
        self._last_step, scene = performance.now(), self._session.scene()
        self._message.end_cheer()
        self._tell(scene, narration.arrival(self._say, scene, by))

    def _tell(self, scene: Scene, happened: str) -> None:
        self._draw(scene)
        announce(narration.with_outcome(self._say, scene, happened))

    def _draw(self, scene: Scene) -> None:
        self._board.show(scene["board"])
        self._scene_view.draw(self._say, scene)
        self._message.draw(self._say, scene)
        if self._is_whole:
            self._reader.show(scene["board"], self._say)
