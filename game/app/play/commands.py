"""All that a player can ask of the session. One that the game's mode forbids does nothing."""

from dataclasses import dataclass

from game.core.modes import PRACTICE, Mode
from game.core.presses import SINGLE
from game.formats.links import Link
from game.rules.board import Direction, Size
from game.rules.record import Record, Rival
from game.rules.timeline import Position
from game.storage.progress import ProgressEntry
from game.storage.settings import Settings


@dataclass(frozen=True)
class Move:
    direction: Direction
    by_coach: bool = False
    pause: int | None = None
    """Milliseconds since the move before, for one that was made earlier than now."""


@dataclass(frozen=True)
class Undo:
    """Take back a move or, from the first position, the change of game that led to it."""

    press: str = SINGLE


@dataclass(frozen=True)
class Redo:
    press: str = SINGLE


@dataclass(frozen=True)
class TakeBackAutoplay:
    """Take back the coach's latest run of moves, as one undo."""


@dataclass(frozen=True)
class TakeBack:
    """Take back this many moves, as one undo."""

    moves: int


@dataclass(frozen=True)
class NoteHint:
    """The player was shown help."""


@dataclass(frozen=True)
class NewGame:
    """Deal an ordinary game. It replaces its size's game in progress only if that one is on the screen."""


@dataclass(frozen=True)
class ChooseSize:
    """Go to this size's game in progress, or deal one."""

    size: Size
    strict: bool = False


@dataclass(frozen=True)
class OpenLink:
    """Start or resume the game of a link to a size, a seed, a position or the daily game."""

    link: Link


@dataclass(frozen=True)
class Race:
    """Play the tiles of a recorded game, against it."""

    start: Position
    seed: int
    rival: Rival
    strict: bool = False
    resume: bool = True


@dataclass(frozen=True)
class Practise:
    """Play from a position, freely or as an exercise. With `resume`, an unfinished try goes on."""

    start: Position
    seed: int | None = None
    mode: Mode = PRACTICE
    resume: bool = False


@dataclass(frozen=True)
class PractiseAgain:
    """Begin the practice on the screen anew, with other tiles."""


@dataclass(frozen=True)
class Resume:
    """Go on with a game from History. From a replay, practise its last position."""

    record: Record


@dataclass(frozen=True)
class GoBack:
    """Follow `Switcher.way_back`."""


@dataclass(frozen=True)
class ChangeSettings:
    settings: Settings


@dataclass(frozen=True)
class NoteProgress:
    """Keep an achievement, unless its key has one of a higher rank. None drops the key."""

    topic: str
    key: str
    entry: ProgressEntry | None


@dataclass(frozen=True)
class DismissDamage:
    """The player has seen that something was damaged."""


@dataclass(frozen=True)
class CatchUp:
    """Follow other tabs, and try again to save whatever could not be saved."""


@dataclass(frozen=True)
class PageHidden:
    """Stop the game's time."""


@dataclass(frozen=True)
class PageShown:
    """Let the game's time run again, and catch up."""


Command = (
    Move
    | Undo
    | Redo
    | TakeBackAutoplay
    | TakeBack
    | NoteHint
    | NewGame
    | ChooseSize
    | OpenLink
    | Race
    | Practise
    | PractiseAgain
    | Resume
    | GoBack
    | ChangeSettings
    | NoteProgress
    | DismissDamage
    | CatchUp
    | PageHidden
    | PageShown
)

_PLAIN: dict[str, Command] = {"new-game": NewGame(), "go-back": GoBack(), "practice-again": PractiseAgain()}
_PLAIN |= {direction.value: Move(direction) for direction in Direction}


def command_for(intent: str, press: str) -> Command | None:
    """The command that a key, a swipe or a button asks for. None if the intent is not the session's."""
    return Undo(press) if intent == "undo" else Redo(press) if intent == "redo" else _PLAIN.get(intent)
