"""Reads the first keys, swipes and direction buttons, and draws their moves as game/browser would."""

from __future__ import annotations

import json

from game.core.controls import MOVES, Key, Swipe, bindings, key_intent
from game.opening.forecast import forecast
from game.opening.sketch import Sketch, unsealed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from game.opening.sketch import Fields, Motions

    Js = Any
    """MicroPython's view of a JavaScript object. It cannot catch what one throws."""

_MOST_MOVES = 500
"""Pyodide replays them in one task."""
_BUTTONS = ("undo", "redo", "hint", "new-game")


def begin(host: Js) -> StandIn | None:
    """`host` is in site/boot/opening.js."""
    saved = json.loads(host.saved)
    journal = forecast(saved, host.location.hash, host.today, host.chance)
    return StandIn(host, saved, Sketch(journal)) if journal else None


class StandIn:
    def __init__(self, host: Js, saved: dict[str, str], sketch: Sketch) -> None:
        self._host, self._sketch, self._swipe = host, sketch, Swipe()
        self._by_id = host.byId
        settings = unsealed(saved.get("settings", ""), 2).get("settings", {})
        self._keys = {} if settings.get("letters") == "off" else bindings(settings.get("keys", ""))
        self._last_move = host.now()
        journal = sketch.journal
        ruleset = ("strict:" if journal["strict"] else "") + journal["start"]["size"]
        self._best = unsealed(saved.get("best:" + ruleset, ""), 1).get("score", 0)
        self._draw(journal)

    def journal(self) -> str:
        return self._sketch.text()

    def answer(self, event: Js) -> bool:
        """False for what only Pyodide can do. That waits for it, and so does all that follows."""
        journal = self._sketch.journal
        if self._host.location.hash != journal["link"] or len(journal["moves"]) >= _MOST_MOVES:
            return False
        intent = self._intent(event)
        if intent in MOVES:
            self._move(intent or "")
        elif intent in _BUTTONS:
            self._host.showWaiting(self._by_id(intent))
        return intent is None or intent in MOVES

    def _intent(self, event: Js) -> str | None:
        kind, near = event.type, self._host.near
        if kind == "keydown":
            control = event.ctrlKey or event.metaKey
            key = Key(event.code, event.key, shift=event.shiftKey, control=control, alt=event.altKey)
            intent = key_intent(key, self._keys, on_board=bool(near(event, "#board")))
            if intent:
                event.preventDefault()
            return intent
        if kind == "pointerdown":
            scrolls = near(event, "[data-scrolls]") and not near(event, "#board")
            swipes = event.isPrimary and not (event.button or scrolls or near(event, "#alert"))
            self._swipe.press(event.pointerId, event.clientX, event.clientY, primary=swipes)
        elif kind == "pointerup":
            return self._swipe.release(event.pointerId, event.clientX, event.clientY)
        elif kind == "pointercancel":
            self._swipe.cancel()
        elif not (event.detail and self._swipe.travelled):
            button = near(event, self._host.buttons)
            return (button.getAttribute("data-move") or button.id) if button else None
        return None

    def _move(self, way: str) -> None:
        sketch, now, score = self._sketch, self._host.now(), self._sketch.score
        made = sketch.move(way, now - self._last_move)
        if made is None:
            self._layer.setAttribute("data-way", way)
            _restart_animation(self._layer)
            return
        self._last_move = now
        self._host.keep(sketch.text())
        self._slide(made[0], made[1])
        if sketch.score > score:
            gain = self._by_id("gain")
            gain.textContent = f"+{sketch.score - score}"
            _restart_animation(gain)
        self._draw_standing()

    def _draw(self, journal: Fields) -> None:
        sketch, host = self._sketch, self._host
        host.drawBoard(sketch.rows, sketch.columns)
        self._layer = self._by_id("board").querySelector(".tiles")
        self._tiles: dict[int, Js] = {}
        self._leaving: list[Js] = []
        self._newborn: list[Js] = []
        for cell, power in enumerate(sketch.cells):
            if power:
                self._add(cell, "")
        if journal["dealt"]:
            self._by_id("mode").textContent = f"{sketch.rows} × {sketch.columns}"
            self._by_id("undo").disabled = self._by_id("redo").disabled = True
        if journal["beat"] is not None:
            self._by_id("target-box").hidden = False
            self._by_id("masthead").toggleAttribute("data-racing", True)
            host.drawNumber("target", str(journal["beat"]))
        self._draw_standing()

    def _draw_standing(self) -> None:
        journal, score = self._sketch.journal, self._sketch.score
        if journal["kind"] != "practice" and not journal.get("autoplayed"):
            self._best = max(self._best, score)
        self._host.drawNumber("score", str(score))
        self._host.drawNumber("best", str(self._best))
        if journal["moves"]:
            self._by_id("undo").disabled = journal["strict"]
            self._by_id("redo").disabled = True

    def _slide(self, motions: Motions, new_cell: int) -> None:
        for tile in self._leaving:
            tile.remove()
        for tile in self._newborn:
            tile.removeAttribute("data-born")
        before, self._tiles, self._leaving, self._newborn = self._tiles, {}, [], []
        for source, target, merged in motions:
            tile = before[source]
            tile.setAttribute("data-row", target // self._sketch.columns)
            tile.setAttribute("data-col", target % self._sketch.columns)
            if not merged:
                self._tiles[target] = tile
                continue
            tile.removeAttribute("data-value")
            self._leaving.append(tile)
            if target not in self._tiles:
                self._add(target, "merged")
        self._add(new_cell, "new")

    def _add(self, cell: int, born: str) -> None:
        row, column = divmod(cell, self._sketch.columns)
        tile = self._tiles[cell] = self._host.madeTile(str(1 << self._sketch.cells[cell]), row, column)
        if born:
            tile.setAttribute("data-born", born)
            self._newborn.append(tile)
        self._layer.append(tile)


def _restart_animation(element: Js) -> None:
    element.setAttribute("data-beat", "0" if element.getAttribute("data-beat") == "1" else "1")
