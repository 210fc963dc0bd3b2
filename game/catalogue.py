"""The English sentences, read as data, so that an error can say itself from any layer."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from game.core.wording import Wording

Catalogue = Mapping[str, str | dict[str, str]]
"""A sentence by its key, or one for each plural form."""


@cache
def english() -> Catalogue:
    # The loader reads from a folder and from the site's zip alike, without importing importlib.resources.
    loader: Any = __spec__.loader
    path = Path(__file__).parent / "text" / "locales" / "en.json"
    texts: dict[str, str | dict[str, str]] = json.loads(loader.get_data(str(path)))
    return texts


class Sentences(Wording):
    def __init__(self, texts: Catalogue | None = None) -> None:
        super().__init__(texts or {}, english())

    def problem(self, cause: str, details: Mapping[str, int | str]) -> str:
        sentence = self(f"error.{cause}", **details)
        if "game" in details:
            return self("error.in_game", game=details["game"], problem=sentence)
        return sentence
