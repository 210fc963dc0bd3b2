"""How often a player has made the next tile from a practice position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.core.sliding import face

if TYPE_CHECKING:
    from game.core.protocols import Achievements, BoardLike

_TRIES_TOPIC = "practice"
TRIES_KEPT = 1000


class Tally:
    """Each try has an entry of its own, so the tries of two devices add up."""

    def __init__(self, achievements: Achievements, start: BoardLike) -> None:
        self._achievements = achievements
        self._prefix = _position_name(start) + ":"
        self.target = face(max(start.cells) + 1)
        self.reread()

    def reread(self) -> None:
        entries = self._achievements.read(_TRIES_TOPIC)
        self._tries = {key: entries[key][0] % 2 for key in entries if key.startswith(self._prefix)}

    @property
    def standing(self) -> tuple[int, int, int]:
        """The target, the tries that made it, and all tries."""
        return self.target, sum(self._tries.values()), len(self._tries)

    def note(self, game_id: str, now: int, *, made: bool) -> bool:
        """Count a try that has made the target or has ended, and say whether that is news.

        A try counts once, however often it is undone, and stays made once it is.
        """
        key = self._prefix + game_id.partition("-")[0]
        if self._tries.get(key, -1) >= made:
            return False
        entries = self._achievements.read(_TRIES_TOPIC)
        # The rank is the time, made odd by a success.
        earlier = entries[key][0] // 2 if key in entries else 0
        self._achievements.keep(_TRIES_TOPIC, key, max(now, earlier) * 2 + made)
        for oldest in sorted(entries, key=lambda each: entries[each][0])[: 1 - TRIES_KEPT]:
            self._achievements.keep(_TRIES_TOPIC, oldest, None)
        self.reread()
        return True


def _position_name(board: BoardLike) -> str:
    """A checksum, as a large board is too long for a key."""
    number = 0
    for power in board.cells:
        number = (number * 257 + power) % 999_999_999_989
    return f"{board.size[0]}x{board.size[1]}:{number}"
