"""What game/quick_start did before Pyodide was up. docs/formats.md lists the fields."""

from __future__ import annotations

from typing import NamedTuple

from game.core.controls import MOVES
from game.core.modes import MODES, Mode
from game.core.switching import ARRIVALS
from game.errors import Cause, ReadError
from game.formats.envelope import Fields, checked, field
from game.formats.game_json import parse_position
from game.formats.info_json import ID, parse_score
from game.rules.chance import parse_seed
from game.rules.timeline import Position

JOURNAL_PREFIX = "journal:"
_STEPS = (*MOVES, "undo", "redo")


class Entry(NamedTuple):
    """One game, from when it came to the screen until another did."""

    game_id: str
    arrival: str
    dealt: bool
    """Whether the quick start began the game. If not, it went on from a saved one."""
    mode: Mode
    seed: int
    beat: int | None
    """The score to beat, if a link gave the game one."""
    turn: int
    undos: int
    """How many moves the game had at `start`, and how often one had been taken back."""
    start: Position
    steps: list[tuple[str, int]]
    """A direction, "undo" or "redo", each with the milliseconds before it."""
    end: Position

    @classmethod
    def parse(cls, fields: Fields) -> Entry:
        try:
            mode = MODES[field(fields, "kind", str)].strictly(field(fields, "strict", bool))
            steps = [(step, checked(pause, int)) for step, pause in field(fields, "steps", list)]
        except (KeyError, TypeError, ValueError):
            raise ReadError(Cause.DAMAGED) from None
        is_known = fields.get("arrival") in ARRIVALS and all(step in _STEPS for step, _ in steps)
        if not (is_known and ID.fullmatch(field(fields, "id", str))):
            raise ReadError(Cause.DAMAGED)
        return cls(
            game_id=fields["id"],
            arrival=fields["arrival"],
            dealt=field(fields, "dealt", bool),
            mode=mode.with_traits(day=field(fields, "day", str)),
            seed=parse_seed(field(fields, "seed", str)),
            beat=None if fields.get("beat") is None else parse_score(fields["beat"]),
            turn=field(fields, "turn", int),
            undos=field(fields, "undos", int),
            start=parse_position(field(fields, "start", dict)),
            steps=steps,
            end=parse_position(field(fields, "end", dict)),
        )


class Journal(NamedTuple):
    link: str
    """The last fragment that the quick start followed."""
    entries: list[Entry]

    @classmethod
    def parse(cls, fields: Fields) -> Journal:
        entries = [Entry.parse(checked(entry, dict)) for entry in field(fields, "games", list)]
        return cls(field(fields, "link", str), entries)
