"""The keys that really apply, as Help and Settings name them."""

from collections.abc import Mapping
from unicodedata import east_asian_width

from game.core.controls import CHANGEABLE, bindings, narrow
from game.errors import Cause, ReadError

CAPTIONS = {
    **{intent: f"page.{intent.replace('-', '_')}" for intent in CHANGEABLE},
    "help": "page.help",
}
"""Each intent's key in the catalogue."""
POSITIONS = ("KeyW", "KeyA", "KeyS", "KeyD")
_ALWAYS = {"up": "↑", "left": "←", "down": "↓", "right": "→", "undo": "Ctrl+Z", "redo": "Ctrl+Y"}


def letters(chosen: str, layout: Mapping[str, str]) -> dict[str, list[str]]:
    """For each intent, what is printed on its keys. `layout` gives that for the `POSITIONS`, if known."""
    keys = bindings(chosen)
    by_position = {key: layout.get(key, key[-1]).upper() for key in keys if key in POSITIONS}
    # As in `key_intent`: a position beats a standard character, and loses to a chosen one.
    standard = bindings("").items()
    picked = {key.upper() for key, intent in keys.items() if (key, intent) not in standard}
    found: dict[str, list[str]] = {intent: [] for intent in CAPTIONS}
    for key, intent in keys.items():
        name = by_position.get(key, key.upper())
        beaten = name in picked if key in POSITIONS else name in by_position.values() and name not in picked
        if not beaten:
            found[intent].append(name)
    return found


def every_key(chosen: str, layout: Mapping[str, str], *, with_letters: bool) -> dict[str, list[str]]:
    """For each intent that has a key, all of them."""
    named = letters(chosen, layout) if with_letters else {}
    found = {
        intent: [*([_ALWAYS[intent]] if intent in _ALWAYS else []), *named.get(intent, [])]
        for intent in CAPTIONS
    }
    return {intent: names for intent, names in found.items() if names}


def changed(chosen: str, intent: str, character: str) -> str:
    """The `keys` setting with this character given to this intent alone. None gives it its standard key."""
    pairs = [pair.partition("=") for pair in chosen.split()]
    character = "".join(map(narrow, character.strip()[-1:].lower()))
    # An input method composes these from several keys.
    if len(character) > 1 or (character and east_asian_width(character) == "W"):
        raise ReadError(Cause.KEY, text=character)
    kept = [f"{other}={key}" for other, _, key in pairs if other != intent and key != character]
    return " ".join([*kept, f"{intent}={character}"] if character else kept)


def left_without(before: str, after: str, layout: Mapping[str, str]) -> list[str]:
    """The intents that this change of the `keys` setting leaves with no letter."""
    had = letters(before, layout)
    return [intent for intent, names in letters(after, layout).items() if had[intent] and not names]
