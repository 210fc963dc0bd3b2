"""Printing that is safe on any terminal, and when redirected."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_BAR_WIDTH = 24


def allow_any_text() -> None:
    """A redirected stream has the system's code page, which may lack a letter of a path or a sentence."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def printable(text: str) -> str:
    """Someone else's text as one line, with no control character for the terminal to obey."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def complain(message: str) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function that shows a share from 0 to 1. Only a terminal sees it, and only until the end."""
    shown = ""

    def show(share: float) -> None:
        nonlocal shown
        line = f"{printable(label)[-40:]} [{'#' * round(share * _BAR_WIDTH):<{_BAR_WIDTH}}] {share:4.0%}"
        if line != shown and sys.stderr.isatty():
            shown = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
