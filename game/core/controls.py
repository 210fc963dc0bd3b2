"""Keys and swipes become commands."""

from typing import NamedTuple

SWIPE_PIXELS = 20
"""Less travel than this is a tap."""
_DOMINANCE = 1.2
"""How much further one axis must travel than the other; nearer the diagonal, a guess could be wrong."""

_ARROWS = {"ArrowUp": "up", "ArrowDown": "down", "ArrowLeft": "left", "ArrowRight": "right"}
_LETTERS = {
    "KeyW": "up",
    "KeyS": "down",
    "KeyA": "left",
    "KeyD": "right",
    "KeyZ": "undo",
    "KeyU": "undo",
    "KeyY": "redo",
    "KeyN": "new-game",
    "KeyH": "hint",
    "KeyP": "autoplay",
}
_READING = {f"Digit{row}": f"read-row:{row - 1}" for row in range(1, 9)} | {"KeyB": "read-board"}
MOVES = ("up", "down", "left", "right")
REPEATABLE = {*MOVES, "undo", "redo"}


class Key(NamedTuple):
    code: str  # the physical position, which no layout, Caps Lock or input method changes
    character: str = ""
    shift: bool = False
    control: bool = False  # or Command
    alt: bool = False


def key_command(key: Key, *, letters: bool = True, on_board: bool = False) -> str | None:
    """What this key asks for, or None to leave it to the browser."""
    if key.alt:
        return None
    if key.control:
        return _editing_command(key)
    # With Num Lock off, the number pad's arrows have an arrow's name but their own position.
    if arrow := _ARROWS.get(key.code) or _ARROWS.get(key.character):
        return f"read-cell:{arrow}" if key.shift and on_board else arrow
    if on_board and key.code in _READING:
        return _READING[key.code]
    if letters:
        return "open:help" if key.character == "?" else _LETTERS.get(key.code)
    return None


def _editing_command(key: Key) -> str | None:
    # Ctrl+Z is wherever the layout puts its Z, as in every other program.
    latin = len(key.character) == 1 and key.character.isascii()
    letter = key.character.upper() if latin else key.code.removeprefix("Key")
    return {"Z": "redo" if key.shift else "undo", "Y": "redo"}.get(letter)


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
