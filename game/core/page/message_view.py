"""The win, and the result at the end of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from js import document, performance

from game.core import captions
from game.core.page.elements import by_id, data, focus_board, paint_swatch, show, write
from game.core.sliding import face

if TYPE_CHECKING:
    from game.core.protocols import Scene
    from game.core.wording import Wording

_CHEER_MS = 4000
"""Fast play goes on through a win, so its message stays at least this long."""
_CONFETTI = 48


class MessageView:
    def __init__(self) -> None:
        """It carries on with a win that the quick start is showing."""
        message = by_id("message")
        is_blank = message.hidden and not data(message, "kind") and by_id("result-actions").hidden
        self._shown: object = ("", "", False, False, None) if is_blank else None
        is_cheering = not message.hidden and "over" not in data(message, "kind")
        self._cheered_at = performance.now() if is_cheering else None

    def draw(self, say: Wording, scene: Scene, streak: int = 0) -> None:
        result = captions.result(say, scene, streak)
        message = result or (None if self._cheered_at is None else captions.win(say, scene))
        leads_back = bool(result and captions.leads_back(scene))
        kind, again = outcome(scene), captions.offers_again(scene)
        shown = kind, str(message or ""), leads_back, again, message and scene["waiting"]
        if shown == self._shown:
            return
        self._shown = shown
        by_id("message").setAttribute("data-kind", kind)
        by_id("message").toggleAttribute("data-festive", bool(message and message.festive))
        if not (result or again) and by_id("result-actions").contains(document.activeElement):
            focus_board()  # its button is about to go
        show("message", message)
        write("message-title", message.title if message else "")
        write("message-detail", message.detail if message else "")
        paint_swatch(by_id("message-tile"), face(max(scene["board"].cells)) if message else 0)
        _offer_actions(scene, shown=bool(result) or again, leads_back=leads_back)

    def note_step(self) -> None:
        """Take note of a move or a redo."""
        if self._cheered_at is not None and performance.now() - self._cheered_at > _CHEER_MS:
            self.end_cheer()

    def note_own_move(self, scene: Scene, *, celebrate: bool) -> None:
        if not scene["mode"].listed:
            return
        if celebrate or captions.makes_target(scene):
            self._cheered_at = performance.now()
        ends_well = scene["over"] and (scene["new_best"] or (captions.race_lead(scene) or 0) > 0)
        if celebrate or scene["just_reached"] or ends_well:
            throw_confetti()

    def end_cheer(self) -> None:
        self._cheered_at = None


def _offer_actions(scene: Scene, *, shown: bool, leads_back: bool) -> None:
    """The buttons of a result. A practice that has made its target has Again alone."""
    over, repeats = scene["over"], bool(scene["tally"])
    puzzle_waits, mistakes_wait = scene["waiting"] or (False, False)
    show("result-actions", shown)
    show("practice-again", repeats)
    show("play-again", over and not leads_back and not repeats)
    show("leave-ended", leads_back)
    by_id("result-actions").querySelector(".primary").className = ""
    by_id(captions.likeliest_step(scene)).className = "primary"
    show("welcome-puzzle", puzzle_waits)
    show("welcome-drill", mistakes_wait)
    show("second-chance", captions.offers_second_chance(scene))
    show("review", over and scene["moves"])
    show("share-result", over and not (repeats or scene["waiting"]))


def outcome(scene: Scene) -> str:
    """The value of `data-kind`, which docs/api.md describes."""
    if scene["over"]:
        return "won-over" if scene["won"] else "over"
    return "won" if scene["just_won"] else ""


def throw_confetti() -> None:
    pieces = [document.createElement("i") for _ in range(_CONFETTI)]
    for index, piece in enumerate(pieces):
        piece.setAttribute("data-face", str(face(2 + index % 10)))
        piece.setAttribute("style", f"--angle:{index * 137.5}deg;--reach:{18 + index * 7 % 34}cqmin")
    by_id("confetti").replaceChildren(*pieces)
