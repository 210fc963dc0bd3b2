"""The English sentences, read as data, so that an error can say itself from any layer."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

Catalogue = Mapping[str, str | dict[str, str]]
"""A sentence by its key, or one for each plural form."""


@cache
def english() -> Catalogue:
    # The loader reads from a folder and from the site's zip alike, without importing importlib.resources.
    loader: Any = __spec__.loader
    path = Path(__file__).parent / "text" / "locales" / "en.json"
    texts: dict[str, str | dict[str, str]] = json.loads(loader.get_data(str(path)))
    return texts


class Sentences:
    """Fills in sentences. What `texts` lacks is said in English."""

    def __init__(self, texts: Catalogue | None = None) -> None:
        self._texts = texts or {}

    def __call__(self, key: str, /, **details: int | str) -> str:
        """The sentence. Whole numbers are formatted, and `count` picks the plural form."""
        text = self._texts.get(key) or english()[key]
        if isinstance(text, dict):
            plural = self.plural if key in self._texts else _english_plural
            text = text.get(plural(int(details["count"])), text["other"])
        shown = {
            name: self.number(value) if isinstance(value, int) else value for name, value in details.items()
        }
        return text.format_map(shown)

    def number(self, number: int) -> str:
        return f"{number:,}"

    def plural(self, count: int) -> str:
        return _english_plural(count)

    def problem(self, cause: str, details: Mapping[str, int | str]) -> str:
        sentence = self(f"error.{cause}", **details)
        if "game" in details:
            return self("error.in_game", game=details["game"], problem=sentence)
        return sentence


def _english_plural(count: int) -> str:
    return "one" if count == 1 else "other"
