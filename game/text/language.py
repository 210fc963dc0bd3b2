"""A language: its catalogue from `locales/`, and how it writes numbers and dates."""

import re
import time

from game.catalogue import Catalogue, Sentences
from game.errors import ReadError


class Language(Sentences):
    """Plain English. The page's `Words` gives any language the browser's own numbers, plurals and dates."""

    def __init__(self, code: str = "en", texts: Catalogue | None = None) -> None:
        super().__init__(texts)
        self.code = code

    def percent(self, share: float) -> str:
        # Halves go up, as in the browser, so that the page and the command line print the same figure.
        return f"{int(round(share * 100, 6) + 0.5)}%"

    def date(self, milliseconds: int) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.gmtime(milliseconds // 1000))

    def error(self, error: ReadError) -> str:
        return self.problem(error.cause, error.details)


def undirected(name: str) -> str:
    """Someone else's text, without the marks that would turn the words around it backwards."""
    return re.sub("[\u202a-\u202e\u2066-\u2069]", "", name)


def isolated(name: str) -> str:
    """A name that keeps its own direction, and leaves that of the sentence around it alone."""
    return name if name.isascii() else f"\u2068{name}\u2069"


def stopwatch(milliseconds: int) -> str:
    """As 4:07, or 1:04:07."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def fine_stopwatch(milliseconds: int) -> str:
    """As 4:07.25."""
    return f"{stopwatch(milliseconds)}.{milliseconds % 1000 // 10:02}"


def dotted(*parts: str) -> str:
    """The parts that are not empty, with dots between. A line may break after a dot, never before one."""
    return "\N{NO-BREAK SPACE}· ".join(filter(None, parts))
