"""The workshop's part of the build: its page, its service worker and the files that they load."""

import html
import json
import re
from functools import lru_cache
from pathlib import Path
from string import Template
from urllib.parse import quote

from game.site import bundling, markup_check, npm, sources
from game.site.assets import Asset, digest, short_hash
from game.site.identity import Identity

PAGE = "bots.html"

_HERE = Path(__file__).parent
_WEB = _HERE / "web"
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_SCRIPTS = ("page.js", "relay.js", "offline-worker.js", "editor.mjs", "worker.mjs")
_GAME_STYLES = ("tokens.css", "themes.css", "controls.css", "board.css")
_NOT_SHIPPED = (
    "game/site/",
    "game/cli/",
    "game/browser/",
    "game/quick_start/",
    "game/workshop/site_files.py",
)
# The sandbox inherits this and narrows it (web/sandbox.js), so it must allow the worker's data: modules.
_POLICY = (
    "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'; "
    "connect-src 'self'; worker-src 'self' data:; script-src data: 'unsafe-eval' 'wasm-unsafe-eval' {scripts}"
)


def files() -> dict[str, bytes]:
    """Content by relative address. The page comes last, as it names the others."""
    inputs = [*sources.listed(_WEB), *sources.listed(bundling.BOOT), *sources.listed(sources.ROOT / "styles")]
    built = _bundled(tuple(map(sources.text, inputs)))
    modules = library()
    pyodide = npm.installed(sources.pinned()) / "pyodide"
    contents = {
        **{name: (pyodide / name).read_bytes() for name in _PYODIDE},
        **{name: built[name].encode() for name in ("editor.mjs", "worker.mjs")},
        "library.json": json.dumps(modules).encode(),
    }
    # The coach's files for 4x4. The others are named for their size.
    coach = {
        path.name: path.read_bytes()
        for path in sources.listed(sources.PACKAGE / "coach", "*.bin")
        if not re.match(r"\dx\d", path.name)
    }
    # A file that the game loads too has the same address, so it is fetched once.
    assets = {
        name: Asset(f"assets/{short_hash(data)}/{name}", data) for name, data in (contents | coach).items()
    }
    info = {
        "files": {name: asset.description() for name, asset in assets.items()},
        "startup": {name: len(data) for name, data in contents.items()},
        "coach": list(coach),
        "lock": {"info": sources.json_file(pyodide / "pyodide-lock.json")["info"], "packages": {}},
    }
    page = _page(built, info)
    markup_check.check(
        page, {path: text for path, text in modules.items() if path.startswith("game/workshop/")}
    )
    return {
        **{asset.url: asset.data for asset in assets.values()},
        "bots-worker.js": built["offline-worker.js"].encode(),
        PAGE: page.encode(),
    }


def library() -> dict[str, str]:
    """By path: what the page's Python and a bot can import, as source, so that tracebacks show its lines."""
    paths = [*sources.listed(sources.PACKAGE, "**/*.py"), _HERE / "baselines.json"]
    paths += sources.listed(sources.PACKAGE, "text/locales/en.json")
    found = {path.relative_to(sources.PACKAGE.parent).as_posix(): path for path in paths}
    found |= {f"examples/{path.name}": path for path in sources.listed(sources.ROOT / "examples", "*.py")}
    return {name: sources.text(path) for name, path in found.items() if not name.startswith(_NOT_SHIPPED)}


def catalogues() -> dict[str, dict[str, str]]:
    return {path.stem: sources.json_file(path) for path in sources.listed(_HERE / "locales", "*.json")}


@lru_cache(maxsize=1)
def _bundled(_inputs: tuple[str, ...]) -> dict[str, str]:
    """The texts of the inputs keep an edit from being answered from the cache."""
    styles = [*(sources.ROOT / "styles" / name for name in _GAME_STYLES), _WEB / "workshop.css"]
    texts = bundling.minified([*(_WEB / name for name in _SCRIPTS), *styles])
    return dict(zip(_SCRIPTS, texts, strict=False)) | {"styles": "".join(texts[len(_SCRIPTS) :])}


def _page(built: dict[str, str], info: dict[str, object]) -> str:
    identity, texts = Identity.read(), catalogues()
    # web/workshop-info.js reads this.
    info |= {
        "edition": "hosted",
        "identity": {"storage": identity.storage},
        "themes": bundling.bundles().themes(),
        "languages": dict.fromkeys(texts, ""),
        "catalogues": texts,
        "relay": built["relay.js"],
    }
    hashes = [f"'sha256-{digest(built[name].encode())}'" for name in ("page.js", "relay.js")]
    icon = sources.text(sources.HERE / "static" / "icon.svg")
    parts = {
        "name": html.escape(identity.name),
        "policy": _POLICY.format(scripts=" ".join(hashes)),
        "icon": f"data:image/svg+xml,{quote(icon)}",
        "styles": built["styles"],
        "info": json.dumps(info, ensure_ascii=False).replace("<", "\\u003c"),
        "script": built["page.js"],
    }
    template = Template(sources.text(_WEB / PAGE))
    return template.substitute(parts, build=short_hash(template.safe_substitute(parts).encode()))
