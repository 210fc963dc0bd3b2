"""The tiles that a player has made on each size, and the next one to aim for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.core.sliding import goal

if TYPE_CHECKING:
    from game.core.protocols import Achievements

    Sides = tuple[int, int]

_TILES_TOPIC = "tiles"
_GAMES_COUNTED = "counted"
_LATEST_DATE = 10**14
"""Of two entries the higher rank is kept, so a date is ranked by how far it is before this."""


class Ladder:
    def __init__(self, achievements: Achievements) -> None:
        self._achievements = achievements
        self.reread()

    def reread(self) -> None:
        """Take in what another tab or an import has added. A move reads nothing."""
        self._entries = dict(self._achievements.read(_TILES_TOPIC))
        self._tops: dict[Sides, int] = {}

    def top(self, size: Sides) -> int:
        """The largest tile made on this size, or 0."""
        if size not in self._tops:
            self._tops[size] = max(self.dates(size), default=0)
        return self._tops[size]

    def dates(self, size: Sides) -> dict[int, int]:
        """When each tile was first made, smallest tile first."""
        dates, tile = {}, 2
        while entry := self._entries.get(_rung_key(size, tile)):
            dates[tile] = _LATEST_DATE - entry[0]
            tile *= 2
        return dates

    def rungs(self, size: Sides) -> list[tuple[int, int | None]]:
        """The tiles that are worth showing, each with its date, and then the next one, with None."""
        made: list[tuple[int, int | None]] = list(self.dates(size).items())
        following = next_rung(size, self.top(size))
        worth_showing = [rung for rung in made if rung[0] >= first_rung(size)] or made[-1:]
        return worth_showing + ([(following, None)] if following else [])

    def note(self, size: Sides, top: int, date: int) -> None:
        """The player had made this tile by this date, and so every smaller one."""
        tile = 2
        while tile <= top:
            self._keep(_rung_key(size, tile), max(_LATEST_DATE - date, 0))
            tile *= 2
        self._tops.pop(size, None)

    @property
    def has_earlier_games(self) -> bool:
        """Whether History was looked through, for games from before there was a ladder."""
        return _GAMES_COUNTED in self._entries

    def note_earlier_games(self) -> None:
        self._keep(_GAMES_COUNTED, 1)

    def _keep(self, key: str, rank: int) -> None:
        if key not in self._entries or self._entries[key][0] < rank:
            self._entries[key] = rank, ""
            self._achievements.keep(_TILES_TOPIC, key, rank)


def first_rung(size: Sides) -> int:
    """The smallest tile that is worth a cheer: 128 on 4x4."""
    return max(min(goal(size[0] * size[1]) // 8, 128), 8)


def next_rung(size: Sides, top: int) -> int:
    """The next tile to aim for, or 0 once the board has room for none larger."""
    return 0 if top > 1 << size[0] * size[1] else max(2 * top, first_rung(size))


def _rung_key(size: Sides, tile: int) -> str:
    return f"{size[0]}x{size[1]}:{tile}"
