"""Fills index.html, for the hosted site and for the single-file edition."""

import html
import json
import re
import tomllib
from base64 import b64encode
from string import Template
from typing import Any

from game.site import runtime, sources
from game.site.assets import Asset, Assets, digest, gzipped, short_hash
from game.site.identity import Identity
from game.site.notices import notices

_STYLES = ("themes", "controls", "screen", "board", "dialogs", "viewer")
_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'; img-src 'self' data:; "
    "style-src 'unsafe-inline'; connect-src {connect}; script-src 'self' blob: 'unsafe-eval' {scripts}"
)


def hosted(assets: Assets) -> tuple[str, str]:
    """The page, and the id of its build."""
    links = [
        '<link rel="manifest" href="manifest.webmanifest">',
        '<link rel="apple-touch-icon" href="icon-192.png">',
    ]
    page = _page(assets, {"edition": "hosted", "address": ""}, "hosted", "\n".join(links), "")
    build_id = short_hash(page.encode())
    # The id hashes the page, whose policy hashes the scripts, so the id cannot go inside a script.
    page = page.replace(' data-build=""', "", 1)
    return page.replace("<html ", f'<html data-build="{build_id}" ', 1), build_id


def single_file(assets: Assets, address: str) -> str:
    modules = {
        name: Asset(f"app://pyscript/{name}", asset.data.replace(b'"./', b'"app://pyscript/'))
        for name, asset in assets.pyscript.items()
    }
    assets = assets._replace(pyscript=modules)
    blocks = [
        f'<script type="application/gzip" data-file="{name}">{_base64(gzipped(asset.data))}</script>'
        for name, asset in assets.all().items()
    ]
    return _page(assets, {"edition": "file", "address": address}, "embedded", "", "\n".join(blocks))


def catalogues() -> dict[str, dict[str, Any]]:
    paths = sorted(sources.PACKAGE.glob("text/locales/*.json"))
    found = {path.stem: json.loads(sources.text(path)) for path in paths}
    for draft in sorted(sources.PACKAGE.glob("text/drafts/*.json")):
        found["en"] |= json.loads(sources.text(draft))
    return found


def stylesheet() -> str:
    paths = [sources.ROOT / "styles" / f"{name}.css" for name in _STYLES]
    css = "".join(map(sources.text, dict.fromkeys([*paths, *sorted(sources.ROOT.glob("styles/*.css"))])))
    return re.sub(r"\n\s+", "\n", re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL))


def boot_script(name: str) -> str:
    return sources.text(sources.HERE / "boot" / f"{name}.js")


def _page(assets: Assets, edition: dict[str, str], source: str, links: str, files: str) -> str:
    texts, is_file = catalogues(), edition["edition"] == "file"
    identity = Identity.read()
    build = edition | {
        "identity": {"name": identity.name, "fileName": identity.file_name, "storage": identity.storage},
        "languages": {code: catalogue["language"] for code, catalogue in texts.items()},
        "texts": {
            code: {key: text for key, text in catalogue.items() if key.startswith(("page.", "load."))}
            for code, catalogue in texts.items()
        },
        "files": {name: asset.description() for name, asset in assets.all().items()},
        "startup": list(assets.startup),
        "pyscript": list(assets.pyscript),
        "lock": runtime.pyodide_lock(),
    }
    appearance = f"const build = {_inline_json(build)};\n{boot_script('appearance')}"
    picture, loader = (
        boot_script("picture"),
        "".join(map(boot_script, (source, "download", "snapshot", "start"))),
    )
    hashes = " ".join(f"'sha256-{digest(script.encode())}'" for script in (appearance, picture, loader))
    # The single file writes its import map at run time, so no hash can be known for that.
    policy = _POLICY.format(
        connect="data:" if is_file else "'self'", scripts="'unsafe-inline'" if is_file else hashes
    )
    icon = _base64((sources.HERE / "static" / "icon.svg").read_bytes())
    head = [
        f"<title>{html.escape(identity.name)}</title>",
        '<meta name="theme-color">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        f'<link rel="icon" href="data:image/svg+xml;base64,{icon}">',
        links,
        f"<style>{stylesheet()}</style>",
        f"<script>{appearance}</script>",
    ]
    parts = {
        "head": "\n".join(head),
        "noscript": "".join(
            f'<p lang="{code}">{html.escape(catalogue["load.no_script"])}</p>'
            for code, catalogue in texts.items()
            if "load.no_script" in catalogue
        ),
        "config": _pyscript_config(assets),
        "picture": f"<script>{picture}</script>",
        "notices": html.escape(notices()) if is_file else "",
        "loader": f"{files}\n<script>{loader}</script>",
    }
    parts |= {"files": parts["loader"], "build": "", "name": html.escape(identity.name)}
    parts |= {"file_name": html.escape(identity.file_name), "description": html.escape(identity.description)}
    parts["dialogs"] = "\n".join(Template(sources.text(path)).substitute(parts) for path in sources.dialogs())
    return Template(sources.text(sources.ROOT / "index.html")).substitute(parts)


def _pyscript_config(assets: Assets) -> str:
    config = tomllib.loads(sources.text(sources.ROOT / "pyscript.toml"))
    config["interpreter"] = assets.pyscript[config["interpreter"]].url
    # PyScript sets up MicroPython too, and would load every plugin for that unless told not to.
    by_tag = {"py-config": config, "mpy-config": {"plugins": config["plugins"]}}
    return "".join(f"<{tag} hidden>{_inline_json(value)}</{tag}>" for tag, value in by_tag.items())


def _inline_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
