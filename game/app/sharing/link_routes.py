"""Where a link leads, and what stays in the address bar once it has."""

from enum import Enum, auto

from game.formats.links import Link
from game.rules.record import Record


class Route(Enum):
    NOWHERE = auto()
    GAME = auto()
    RACE = auto()
    VIEWER = auto()
    CONTINUE = auto()
    LESSON = auto()
    PUZZLE = auto()


def route(link: Link) -> Route:
    if link.replay is not None:
        return Route.VIEWER
    if link.continued is not None:
        return Route.CONTINUE
    if link.lesson is not None:
        return Route.LESSON
    if link.puzzle is not None:
        return Route.PUZZLE
    if link.rival is not None or link.sender or link.undos is not None:
        return Route.RACE
    return Route.GAME if link.names_game else Route.NOWHERE


def stays_in_address(link: Link) -> bool:
    """Whether a reload needs the link. A game is saved once it is opened; a replay or an embed is not."""
    return link.embed or route(link) is Route.VIEWER


def is_on_screen(link: Link, record: Record) -> bool:
    """Whether this challenge is being played already: the quick start deals it before it is checked."""
    return route(link) is Route.RACE and record.rival is not None and record.game.seed == link.seed
