"""Which command a key, a swipe or a button asks for. `core/controls.py` names the intents."""

from game.app.play.commands import Command, GoBack, Move, NewGame, Redo, Undo
from game.rules.board import Direction

_PLAIN: dict[str, Command] = {"new-game": NewGame(), "go-back": GoBack()}
_PLAIN |= {direction.value: Move(direction) for direction in Direction}


def command(intent: str, press: str) -> Command | None:
    """None for an intent that is not the session's."""
    return Undo(press) if intent == "undo" else Redo(press) if intent == "redo" else _PLAIN.get(intent)
