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

    def duration(self, milliseconds: int) -> str:
        minutes, seconds = divmod(round(milliseconds / 1000), 60)
        if minutes >= 60:
            return self("time.hours", hours=minutes // 60, minutes=minutes % 60)
        return self("time.minutes", minutes=minutes) if minutes else self("time.seconds", seconds=seconds)

    def error(self, error: ReadError) -> str:
        return self.problem(error.cause, error.details)


def undirected(name: str) -> str:
    """Someone else's text, without the marks that would turn the words around it backwards."""
    return re.sub("[\u202a-\u202e\u2066-\u2069]", "", name)


def stopwatch(milliseconds: int) -> str:
    """As 4:07, or 1:04:07."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def fine_stopwatch(milliseconds: int) -> str:
    """As 4:07.25."""
    return f"{stopwatch(milliseconds)}.{milliseconds % 1000 // 10:02}"
