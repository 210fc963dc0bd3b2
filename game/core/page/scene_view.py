"""The scores, the buttons and the tip: makes them show a scene."""

from __future__ import annotations

from typing import TYPE_CHECKING

from js import py2048

from game.core import captions
from game.core.page.elements import by_id, data, enable, is_touch_screen, restart_animation, show, write

if TYPE_CHECKING:
    from game.core.protocols import Scene
    from game.core.wording import Wording


class SceneView:
    def __init__(self) -> None:
        self._shown: dict[str, object] = {}
        self._swipes = is_touch_screen()
        self._has_scored = False
        enable("new-game", True)

    def draw(self, say: Wording, scene: Scene) -> None:
        if self._changes("words", say):
            self._shown = {"words": say}
        self._draw_new_best(scene)
        target = scene["rival"][0] if scene["rival"] else None
        for name, number in (("score", scene["score"]), ("best", scene["best"]), ("target", target)):
            if self._changes(name, number) and number is not None:
                py2048.drawNumber(name, str(number), say.number(number))
        if self._changes("top-tile", top := scene["top_tile"]):
            py2048.drawNumber("top-tile", str(top), str(top or "–"))
            by_id("top-tile").setAttribute("data-face", str(top))
        if self._changes("first-tile", first := scene["first_tile"]):
            for name in ("top-tile", "tip"):
                by_id(name).toggleAttribute("data-first", first > 0)
        if self._changes("racing", target is not None):
            _draw_race(racing=target is not None)
        if self._changes("undo", scene["can_undo"]):
            enable("undo", scene["can_undo"])
        if self._changes("redo", scene["can_redo"]):
            enable("redo", scene["can_redo"])
        if self._changes("hint", may_help := scene["mode"].allows_help and not scene["over"]):
            enable("hint", may_help)
        if self._changes("undo-leaves", scene["undo_changes_game"]):
            by_id("undo").toggleAttribute("data-changes-game", scene["undo_changes_game"])
        if self._changes("ended", scene["over"]):
            by_id("actions").toggleAttribute("data-ended", scene["over"])
        if self._changes("exercise", is_exercise := not scene["mode"].listed):
            by_id("actions").toggleAttribute("data-exercise", is_exercise)
        if self._changes("mode", situation := captions.situation(say, scene)):
            write("mode", situation)
        if self._changes("tip", tip := captions.tip(say, scene, swipes=self._swipes)):
            write("tip-text", tip)
        if self._changes("leave", way_back := captions.way_back(say, scene)):
            write("leave", way_back)
            show("leave", way_back)

    def float_points(self, points: int) -> None:
        if points:
            self._has_scored = True
            write("gain", f"+{points}")
            restart_animation(by_id("gain"))

    def _draw_new_best(self, scene: Scene) -> None:
        """Gild the best score on the move that passes it, for as long as that game stays."""
        if self._changes("new-best", scene["new_best"]):
            old = int(data(by_id("best"), "value"))
            is_beaten = scene["new_best"] and self._has_scored and old >= captions.NEWCOMER_BEST
            by_id("best-box").toggleAttribute("data-beaten", is_beaten)
        self._has_scored = False

    def _changes(self, name: str, value: object) -> bool:
        """Whether a part must be drawn again. A call into the page is slow, so only changes are drawn."""
        if name in self._shown and self._shown[name] == value:
            return False
        self._shown[name] = value
        return True


def _draw_race(*, racing: bool) -> None:
    show("target-box", racing)
    by_id("masthead").toggleAttribute("data-racing", racing)
    if not racing:
        by_id("target").removeAttribute("data-value")
