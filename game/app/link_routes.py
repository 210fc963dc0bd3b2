"""Where a link leads, and what stays in the address bar once it has."""

from enum import Enum, auto

from game.formats import links
from game.formats.links import Link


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
    if link.rival is not None:
        return Route.RACE
    return Route.GAME if link.names_game else Route.NOWHERE


def kept_fragment(link: Link) -> str:
    """A game is saved once it is opened, and a reload must resume it. A replay is only in its link."""
    if route(link) is Route.VIEWER:
        return links.write(link)
    return "#embed" if link.embed else ""
