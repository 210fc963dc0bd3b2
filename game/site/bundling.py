"""The page's stylesheet and scripts, checked and minified by esbuild."""

import json
import re
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from game.site import npm, sources
from game.site.sources import BuildError

BOOT = sources.HERE / "boot"

_BROWSERS = ("chrome112", "firefox113", "safari16.4")
"""Newer syntax is rewritten for these."""
_MAIN_STYLES = ("tokens", "themes", "controls", "screen", "actions", "board", "note", "text-size", "starting")
_STYLES_IN_ORDER = (*_MAIN_STYLES, "dialogs", "viewer")
"""Any other stylesheet follows these, by name."""


class Bundles(NamedTuple):
    script: str
    worker: str
    stylesheet: str
    """Of the main screen."""
    later_stylesheet: str

    def themes(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r'\[data-theme="?([\w-]+)', self.stylesheet)))

    def page_colour(self) -> str:
        """Of the first theme."""
        if found := re.search(r"--page:([^;}]+)", self.stylesheet):
            return found[1].strip()
        raise BuildError("styles/themes.css does not set --page")


def bundles() -> Bundles:
    styles = sorted(sources.listed(sources.ROOT / "styles", "*.css"), key=_place)
    scripts = sources.listed(sources.HERE, "*/*.js")
    return _bundled(tuple((path, sources.text(path)) for path in [*styles, *scripts]))


def _place(path: Path) -> int:
    return _STYLES_IN_ORDER.index(path.stem) if path.stem in _STYLES_IN_ORDER else len(_STYLES_IN_ORDER)


@lru_cache(maxsize=1)
def _bundled(inputs: tuple[tuple[Path, str], ...]) -> Bundles:
    """Each input comes with its text, so that an edit is not answered from the cache."""
    styles = [path for path, _ in inputs if path.suffix == ".css"]
    script, worker, *sheets = minified([BOOT / "main.js", BOOT / "service-worker.js", *styles])
    main = sum(path.stem in _MAIN_STYLES for path in styles)
    return Bundles(script, worker, "".join(sheets[:main]), "".join(sheets[main:]))


def minified(paths: list[Path]) -> list[str]:
    """Each stylesheet, script (.js) or module (.mjs), with all that it imports."""
    modules = npm.installed({"esbuild": sources.pinned("devDependencies")["esbuild"]})
    job = {
        "esbuild": str(modules / "esbuild"),
        "packages": str(npm.installed(sources.pinned())),
        "root": str(sources.ROOT),
        "browsers": _BROWSERS,
        "paths": [str(path) for path in paths],
    }
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "job.json").write_text(json.dumps(job), encoding="utf-8")
        npm.run("node", [str(sources.HERE / "bundle.mjs")], Path(scratch), "could not build the page")
        texts: list[str] = json.loads(sources.text(Path(scratch, "minified.json")))
    return texts
