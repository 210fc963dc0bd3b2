"""Fills the placeholders of index.html and of the dialogs."""

import html
import re
from pathlib import Path
from string import Template

from game.site import sources
from game.site.bundling import bundles
from game.site.identity import Identity
from game.site.sources import BuildError

DIALOGS = "dialogs.txt"
"""Not named .html, as some hosts add markup of their own to those, which would fail its hash."""
_MENU_BUTTON = re.compile(r"^<button .*\n", re.MULTILINE)
"""A button that stands outside its file's dialog belongs in the menu."""
_NEEDED_MARKERS = ("build", "head", "noscript", "picture", "notices", "config", "files")


def index(parts: dict[str, str]) -> str:
    path = sources.ROOT / "index.html"
    page = _filled(path, parts)
    found = {
        name for each in (path, *sources.dialogs()) for name in Template(sources.text(each)).get_identifiers()
    }
    for name in _NEEDED_MARKERS:
        if name not in found:
            raise BuildError(f"neither index.html nor a dialog has the marker ${{{name}}}")
    return page


def dialogs(licences: str = "") -> bytes:
    """What the page adds to its main screen before Pyodide starts. Only the single file holds licences."""
    markup = "\n".join(_filled(path, {"notices": html.escape(licences)}) for path in sources.dialogs())
    buttons = "".join(_MENU_BUTTON.findall(markup))
    markup = _MENU_BUTTON.sub("", markup).replace("<!-- buttons from other files -->", buttons)
    return f"<style>{bundles().later_stylesheet}</style>\n{markup}".encode()


def _filled(path: Path, parts: dict[str, str]) -> str:
    identity = Identity.read()
    parts = parts | {
        "name": html.escape(identity.name),
        "letters": str(len(identity.name)),
        "file_name": html.escape(identity.file_name),
        "description": html.escape(identity.description),
    }
    try:
        return Template(sources.text(path)).substitute(parts)
    except KeyError as error:
        raise BuildError(f"{path.name}: ${{{error.args[0]}}} is not one of {', '.join(parts)}") from None
    except ValueError as error:
        raise BuildError(f"{path.name}: {error}; write $$ for a dollar sign") from None
