"""What the session tells its listeners. By then the change is made and saved, so they only draw."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from game.rules.board import Direction, Slide
from game.rules.timeline import Turn


class SwitchCause(Enum):
    """What brought another game to the screen."""

    NEW_GAME = auto()
    SIZE = auto()
    LINK = auto()
    PRACTICE = auto()
    RESUMED = auto()
    WENT_BACK = auto()
    UNDO = auto()
    REDO = auto()


@dataclass(frozen=True)
class Moved:
    slide: Slide
    turn: Turn
    by_coach: bool
    celebrate: bool  # the player's own win, once in a game


@dataclass(frozen=True)
class Blocked:
    direction: Direction


@dataclass(frozen=True)
class Undone:
    """A move was taken back. `slide` is None if there were several."""

    slide: Slide | None
    moves: int = 1


@dataclass(frozen=True)
class Redone:
    slide: Slide
    turn: Turn


@dataclass(frozen=True)
class LineKept:
    """A move took the place of undone ones, which stay in History as a game of their own."""


@dataclass(frozen=True)
class Switched:
    why: SwitchCause


@dataclass(frozen=True)
class Refreshed:
    """Another tab, an import or a deletion changed what is shown, perhaps to another game."""


@dataclass(frozen=True)
class SettingsChanged:
    """The settings changed: here, in another tab, or by an import."""


@dataclass(frozen=True)
class TroublesChanged:
    """`Session.troubles` is not what it was."""


Event = (
    Moved | Blocked | Undone | Redone | LineKept | Switched | Refreshed | SettingsChanged | TroublesChanged
)


class EventQueue:
    """Tells every listener of every event, in order, even if a listener causes more."""

    def __init__(self) -> None:
        self.listeners: list[Callable[[Event], object]] = []
        self._untold: deque[Event] = deque()
        self._telling = False

    def add(self, event: Event) -> None:
        if not (isinstance(event, Refreshed) and event in self._untold):
            self._untold.append(event)

    def tell(self) -> None:
        if self._telling:
            return  # a listener gave a command, whose events wait their turn
        self._telling = True
        try:
            while self._untold:
                event = self._untold.popleft()
                for listener in tuple(self.listeners):
                    listener(event)
        finally:
            self._telling = False
