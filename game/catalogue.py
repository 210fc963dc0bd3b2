"""The English sentences, read as data, so that an error can say itself from any layer."""

import json
import pkgutil
from collections.abc import Mapping
from functools import cache

from game.core.wording import Wording

Catalogue = Mapping[str, str | dict[str, str]]
"""A sentence by its key, or one for each plural form."""


@cache
def english() -> Catalogue:
    texts: Catalogue = json.loads(pkgutil.get_data("game", "text/locales/en.json") or "")
    return texts


class Sentences(Wording):
    def __init__(self, texts: Catalogue | None = None) -> None:
        super().__init__(texts or {}, english())

    def problem(self, cause: str, details: Mapping[str, int | str]) -> str:
        sentence = self(f"error.{cause}", **details)
        if "game" in details:
            return self("error.in_game", game=details["game"], problem=sentence)
        return sentence
