"""Sentences from a catalogue in `locales/`."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from game.errors import ReadError

FALLBACK = "en"


@cache
def catalogue(code: str) -> dict[str, Any]:
    # The loader reads from a folder and from the site's zip alike, without importing importlib.resources.
    loader: Any = __spec__.loader
    texts: dict[str, Any] = json.loads(
        loader.get_data(str(Path(__file__).parent / "locales" / f"{code}.json"))
    )
    return texts


class Language:
    """English unless it is given a code, with that language's number format and plural rule."""

    def __init__(
        self,
        code: str = FALLBACK,
        number: Callable[[int], str] = "{:,}".format,
        plural: Callable[[int], str] = lambda count: "one" if count == 1 else "other",
    ) -> None:
        self.code = code
        self.number = number
        self._plural = plural
        self._texts = catalogue(code)

    def __call__(self, key: str, /, **details: int | str) -> str:
        """The sentence. Whole numbers are formatted, and `count` picks the plural form."""
        text = self._texts[key] if key in self._texts else catalogue(FALLBACK)[key]
        if isinstance(text, dict):
            text = text.get(self._plural(int(details["count"])), text["other"])
        shown = {
            name: self.number(value) if isinstance(value, int) else value for name, value in details.items()
        }
        return str(text).format_map(shown)

    def percent(self, share: float) -> str:
        return f"{share:.0%}"

    def error(self, error: ReadError) -> str:
        sentence = self(f"error.{error.cause}", **error.details)
        if "game" in error.details:
            return self("error.in_game", game=error.details["game"], problem=sentence)
        return sentence
