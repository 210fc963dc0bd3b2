"""The moves that game/opening answered before Pyodide was up. docs/formats.md lists the fields."""

from __future__ import annotations

from typing import NamedTuple

from game.errors import Cause, ReadError
from game.formats.envelope import Fields, checked, field
from game.formats.facts_json import ID
from game.formats.game_json import parse_position
from game.rules.board import Direction
from game.rules.chance import parse_seed
from game.rules.modes import MODES, Mode
from game.rules.timeline import Position

JOURNAL_PREFIX = "journal:"


class Journal(NamedTuple):
    game_id: str
    dealt: bool
    """Whether the opening began the game. If not, it went on from a saved one."""
    link: str
    mode: Mode
    beat: int | None
    seed: int
    turn: int
    """How many moves the game had at `start`."""
    start: Position
    moves: list[tuple[Direction, int]]
    """Each with the milliseconds before it."""
    end: Position

    @property
    def carries_rival(self) -> bool:
        """The opening takes a challenge's score as a claim. Its game has yet to be checked."""
        return "rival=" in self.link

    @classmethod
    def parse(cls, fields: Fields) -> Journal:
        try:
            mode = MODES[field(fields, "kind", str)].strictly(field(fields, "strict", bool))
            moves = [(Direction(way), checked(pause, int)) for way, pause in field(fields, "moves", list)]
        except (KeyError, TypeError, ValueError):
            raise ReadError(Cause.DAMAGED) from None
        if not ID.fullmatch(field(fields, "id", str)):
            raise ReadError(Cause.DAMAGED)
        return cls(
            game_id=fields["id"],
            dealt=field(fields, "dealt", bool),
            link=field(fields, "link", str),
            mode=mode._replace(day=field(fields, "day", str)),
            beat=None if fields.get("beat") is None else field(fields, "beat", int),
            seed=parse_seed(field(fields, "seed", str)),
            turn=field(fields, "turn", int),
            start=parse_position(field(fields, "start", dict)),
            moves=moves,
            end=parse_position(field(fields, "end", dict)),
        )
