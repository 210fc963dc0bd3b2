"""The catalogues as the site ships them: a few words of each in the page, and the rest in a file for each."""

import json
import re

from game.catalogue import Catalogue
from game.site import sources
from game.site.sources import BuildError

_NOT_AT_FIRST = re.compile(r'<div id="note".*?<div class="stage">|<p id="board-keys".*?</p>', re.DOTALL)
_QUICK_START_KEYS = ("kind.", "message.", "race.", "say.", "tip.", "page.last_game")


def catalogues() -> dict[str, Catalogue]:
    """By language code."""
    found = {}
    for path in sources.listed(sources.PACKAGE / "text" / "locales", "*.json"):
        found[path.stem] = sources.json_file(path)
        if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*", path.stem):
            raise BuildError(f"{path.name} must be named for its language's tag, as de.json or pt-BR.json")
        if "language" not in found[path.stem]:
            raise BuildError(f'{path.name} needs "language": the name of the language in its own words')
    return dict(found)


def catalogue_files() -> dict[str, bytes]:
    """English is not among them: it is inside the game, because every other language falls back on it."""
    return {
        f"{code}.json": json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode()
        for code, texts in catalogues().items()
        if code != "en"
    }


def early_words(texts: dict[str, Catalogue]) -> tuple[list[str], dict[str, list[object]]]:
    """The keys that the first paint or a failure needs, and each language's sentences in that order."""
    on_show = _NOT_AT_FIRST.sub("", sources.text(sources.ROOT / "index.html"))
    keys = [key for key in texts["en"] if key.startswith("load.") or f'="{key}"' in on_show]
    keys = [key for key in keys if "." in key and key != "load.no_script"]
    return keys, {code: [catalogue.get(key) for key in keys] for code, catalogue in texts.items()}


def quick_start_words() -> Catalogue:
    """The English of all that the quick start says. Other languages come from their own files."""
    markup = sources.text(sources.ROOT / "index.html")
    english = catalogues()["en"]
    return {
        key: english[key] for key in english if key.startswith(_QUICK_START_KEYS) or f'="{key}"' in markup
    }
