"""The ways to play. All that differs between them is a field of `Mode`, so nothing else asks for the kind."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from game.rules.board import Size
from game.rules.timeline import Position


class Kind(Enum):
    """What a mode is called, in saves and on the screen."""

    CLASSIC = "classic"
    DAILY = "daily"
    LINKED = "linked"
    PRACTICE = "practice"
    EXERCISE = "exercise"
    IMPORTED = "imported"


class Resumes(Enum):
    """What leads back to a game in progress."""

    BY_SIZE = "size"
    BY_DAY = "daily"
    BY_SEED = "seed"
    BY_POSITION = "position"
    BY_ORIGIN = "origin"
    NEVER = "never"


class Ruleset(NamedTuple):
    """Each has a best score, and one ordinary game in progress."""

    size: Size
    strict: bool = False

    def __str__(self) -> str:
        return f"strict:{self.size}" if self.strict else str(self.size)


class Mode(NamedTuple):
    kind: Kind
    resumes: Resumes
    sets_records: bool = False
    listed: bool = True  # in History
    restarts: bool = False  # asking for it again after its end deals it anew
    # The rest can differ from game to game, and is stored with each.
    strict: bool = False  # it has best scores of its own
    allows_undo: bool = True
    allows_help: bool = True  # hints, the guard and autoplay
    goal: int = 0  # a tile that ends the game; without one, the size's goal wins and play goes on
    move_limit: int = 0
    day: str = ""  # a daily game's date, as 2026-01-31
    origin: str = ""  # names an exercise, such as "lesson:3"

    @property
    def playable(self) -> bool:
        """False for someone's replay, which can only be watched or practised from."""
        return self.resumes is not Resumes.NEVER

    @property
    def ordinary(self) -> bool:
        """Whether this is the plain game, of which each size keeps one in progress."""
        return self.resumes is Resumes.BY_SIZE

    @property
    def is_possible(self) -> bool:
        """Whether the game makes such a mode. Only an exercise has rules of its own, or an origin."""
        if self.kind is Kind.EXERCISE:
            return not self.day
        day = self.day if self.kind in (Kind.DAILY, Kind.LINKED) else ""
        return self == MODES[self.kind.value].strictly(self.strict and not day)._replace(day=day)

    def strictly(self, strict: bool = True) -> Mode:
        """With no undo or help, if `strict`."""
        return self._replace(strict=True, allows_undo=False, allows_help=False) if strict else self

    def slot(self, start: Position, seed: int) -> str | None:
        """The name under which a game with this start waits to be resumed."""
        size = start.board.size
        match self.resumes:
            case Resumes.BY_SIZE:
                return str(Ruleset(size, self.strict))
            case Resumes.BY_DAY:
                name = self.day
            case Resumes.BY_SEED:
                name = f"{Ruleset(size, self.strict)}:{seed}"
            case Resumes.BY_POSITION:
                name = f"{size}:{'.'.join(map(str, start.board.cells))}"
            case Resumes.BY_ORIGIN:
                name = self.origin
            case Resumes.NEVER:
                return None
        return f"{self.resumes.value}:{name}"


CLASSIC = Mode(Kind.CLASSIC, Resumes.BY_SIZE, sets_records=True)
DAILY = Mode(Kind.DAILY, Resumes.BY_DAY, sets_records=True)
LINKED = Mode(Kind.LINKED, Resumes.BY_SEED, sets_records=True, restarts=True)
PRACTICE = Mode(Kind.PRACTICE, Resumes.BY_POSITION, restarts=True)
EXERCISE = Mode(Kind.EXERCISE, Resumes.BY_ORIGIN, listed=False, restarts=True)
IMPORTED = Mode(Kind.IMPORTED, Resumes.NEVER)
MODES = {mode.kind.value: mode for mode in (CLASSIC, DAILY, LINKED, PRACTICE, EXERCISE, IMPORTED)}


def daily(day: str) -> Mode:
    return DAILY._replace(day=day)


def daily_seed(day: str) -> int:
    """2026-01-31 plays seed 20260131."""
    return int(day.replace("-", ""))


def exercise(
    origin: str, *, goal: int = 0, move_limit: int = 0, allows_undo: bool = True, allows_help: bool = True
) -> Mode:
    """A lesson, a puzzle, a drill or a second try."""
    return EXERCISE._replace(
        origin=origin, goal=goal, move_limit=move_limit, allows_undo=allows_undo, allows_help=allows_help
    )
