"""Keys and swipes become intents: short names such as "left", "undo" and "read-row"."""

from __future__ import annotations

SWIPE_PIXELS = 20
"""Less travel than this is a tap."""
_DOMINANCE = 1.2
"""How much further one axis must travel than the other; nearer the diagonal, a guess could be wrong."""

MOVES = ("up", "left", "down", "right")
_ARROWS = {"ArrowUp": "up", "ArrowDown": "down", "ArrowLeft": "left", "ArrowRight": "right"}

# WASD is a shape, so it is named by position. Every other key is named by the character printed on it.
_STANDARD_KEYS = (
    ("KeyW", "up"),
    ("KeyA", "left"),
    ("KeyS", "down"),
    ("KeyD", "right"),
    ("z", "undo"),
    ("u", "undo"),
    ("y", "redo"),
    ("h", "hint"),
    ("p", "autoplay"),
    ("n", "new-game"),
    ("?", "help"),
)
CHANGEABLE = ("up", "left", "down", "right", "undo", "redo", "hint", "autoplay", "new-game")
VIM_KEYS = "up=k left=h down=j right=l undo=u redo=r hint=i"


def narrow(character: str) -> str:
    """The plain letter for the full-width one that an input method writes."""
    return chr(ord(character) - 0xFEE0) if 0xFF01 <= ord(character) <= 0xFF5E else character


def bindings(chosen: str) -> dict[str, str]:
    """The intent of each key. `chosen` holds the player's changes, written as `VIM_KEYS` is."""
    changes = {}
    for pair in chosen.split():
        intent, _, character = pair.partition("=")
        if intent in CHANGEABLE and len(character) == 1:
            changes[narrow(character)] = intent
    keys = {key: intent for key, intent in _STANDARD_KEYS if intent not in changes.values()}
    keys.update(changes)
    return keys


class Key:
    def __init__(
        self, code: str, character: str = "", *, shift: bool = False, control: bool = False, alt: bool = False
    ) -> None:
        self.code = code  # the physical position, which no layout, Caps Lock or input method changes
        self.character = character
        self.shift = shift
        self.control = control  # or Command
        self.alt = alt

    def latin(self) -> str:
        """The key's character; on a layout with no Latin letters, the US keyboard's letter in its place."""
        if len(self.character) == 1 and ord(self.character) < 0x250:
            return self.character.lower()
        if self.code == "Slash" and self.shift:
            return "?"
        return self.code[3:].lower() if self.code.startswith("Key") else ""

    def arrow(self) -> str | None:
        # With Num Lock off, the number pad's arrows have an arrow's name but their own position.
        return _ARROWS.get(self.code) or _ARROWS.get(self.character)


def key_intent(key: Key, keys: dict[str, str], *, on_board: bool = False) -> str | None:
    """What this key asks for, or None to leave it to the browser. `keys` comes from `bindings`."""
    if key.alt:
        return None
    if key.control:
        return {"z": "redo" if key.shift else "undo", "y": "redo"}.get(key.latin())
    if key.arrow():
        return "read-cell" if key.shift and on_board else key.arrow()
    by_character = keys.get(key.character.lower()) or keys.get(key.latin())
    # Where a layout puts Z in the place of W, that key moves; a key that the player chose always holds.
    is_standard = (key.latin(), by_character) in _STANDARD_KEYS
    intent = keys.get(key.code, by_character) if is_standard or not by_character else by_character
    if intent or not on_board:
        return intent
    if key.code.startswith("Digit") and key.code[-1] in "12345678":
        return "read-row"
    return "read-board" if key.latin() == "b" else None


class Swipe:
    """Follows pointers, and gives at most one direction for each touch, when it lifts."""

    def __init__(self) -> None:
        self._pointer: int | None = None
        self._origin = (0.0, 0.0)
        self.travelled = False
        """Whether the last touch went too far to be a press of the button under it."""

    def press(self, pointer: int, x: float, y: float, *, primary: bool) -> None:
        self._pointer = pointer if primary else None
        self._origin = (x, y)
        self.travelled = False

    def cancel(self) -> None:
        self._pointer = None

    def release(self, pointer: int, x: float, y: float) -> str | None:
        if pointer != self._pointer:
            return None
        self._pointer = None
        across, down = x - self._origin[0], y - self._origin[1]
        shorter, longer = sorted((abs(across), abs(down)))
        self.travelled = longer >= SWIPE_PIXELS
        if not self.travelled or longer < shorter * _DOMINANCE:
            return None
        if abs(across) > abs(down):
            return "right" if across > 0 else "left"
        return "down" if down > 0 else "up"
