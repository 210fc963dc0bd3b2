"""Fills index.html, for the hosted site and for the single-file edition."""

import html
import json
from base64 import b64encode
from collections.abc import Mapping

from game.site import sources, templates
from game.site.assets import Asset, Assets, digest, gzipped, short_hash
from game.site.bundling import bundles
from game.site.catalogues import catalogues, early_words
from game.site.identity import Identity
from game.site.notices import notices
from game.site.runtime.npm_files import pyodide_lock
from game.site.sources import BuildError

_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'; img-src 'self' data:; "
    "style-src 'unsafe-inline'; connect-src {connect}; script-src 'self' blob: 'unsafe-eval' {scripts}"
)
_INSTALL_LINKS = (
    '<link rel="manifest" href="manifest.webmanifest">\n<link rel="apple-touch-icon" href="icon-192.png">'
)
_SHOW_SCREEN = "py2048.showScreen()"


def hosted(assets: Assets, address: str = "") -> tuple[str, str]:
    """The page, and the id of its build."""
    # Gzipped sizes differ from one zlib to the next, so the id is taken from a page without them.
    build_id = short_hash((_page(assets, "", {}, address=address) + bundles().worker).encode())
    return _page(assets, build_id, _gzipped_sizes(assets), address=address), build_id


def single_file(assets: Assets, build_id: str, address: str) -> str:
    modules = {
        name: Asset(f"app://pyscript/{name}", asset.data.replace(b'"./', b'"app://pyscript/'))
        for name, asset in assets.pyscript.items()
    }
    dialogs = {templates.DIALOGS: Asset(templates.DIALOGS, templates.dialogs(notices()))}
    assets = assets._replace(startup=assets.startup | dialogs, pyscript=modules, quick_start={})
    return _page(assets, build_id, _gzipped_sizes(assets), embedded=True, address=address)


def stylesheet() -> str:
    return bundles().stylesheet + bundles().later_stylesheet


def _page(
    assets: Assets, build_id: str, sizes: dict[str, int], *, embedded: bool = False, address: str = ""
) -> str:
    identity, texts = Identity.read(), catalogues()
    word_keys, words = early_words(texts)
    # boot/build-info.js reads this, and says what each field is.
    build_info = {
        "id": build_id,
        "edition": "file" if embedded else "hosted",
        "address": address,
        "identity": {"name": identity.name, "fileName": identity.file_name, "storage": identity.storage},
        "themes": bundles().themes(),
        "languages": {code: catalogue["language"] for code, catalogue in texts.items()},
        "wordKeys": word_keys,
        "words": words,
        "files": {name: asset.description() for name, asset in assets.all().items()},
        "startup": sizes,
        "pyscript": list(assets.pyscript),
        "lock": pyodide_lock(),
    }
    parts = {
        "build": build_id,
        "head": _head(identity, build_info, assets, embedded)
        + ("" if embedded else _chat_preview(identity, address)),
        "noscript": "".join(
            f'<p lang="{code}" dir="auto">{html.escape(str(catalogue["load.no_script"]))}</p>'
            for code, catalogue in texts.items()
            if "load.no_script" in catalogue
        ),
        "picture": f"<script>{_SHOW_SCREEN}</script>",
        "config": _pyscript_config(assets),
        "files": _embedded_files(assets) if embedded else "",
    }
    return templates.index(parts)


def _head(identity: Identity, build_info: Mapping[str, object], assets: Assets, embedded: bool) -> str:
    bundled = bundles()
    if embedded:
        # The single file writes its import map at run time, so no hash can be known for that.
        policy = _POLICY.format(connect="data:", scripts="'unsafe-inline'")
    else:
        hashes = [f"'sha256-{digest(script.encode())}'" for script in (bundled.script, _SHOW_SCREEN)]
        policy = _POLICY.format(connect="'self'", scripts=" ".join(hashes))
    icon = _base64((sources.HERE / "static" / "icon.svg").read_bytes())
    lines = [
        f"<title>{html.escape(identity.name)}</title>",
        f'<meta name="description" content="{html.escape(identity.description)}">',
        f'<meta id="theme-colour" name="theme-color" content="{html.escape(bundled.page_colour())}">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        *map(_preload, assets.quick_start.values()),
        f'<link rel="icon" href="data:image/svg+xml;base64,{icon}">',
        "" if embedded else _INSTALL_LINKS,
        f"<style>{bundled.stylesheet}</style>",
        f'<script id="build-info" type="application/json">{_inline_json(build_info)}</script>',
        f"<script>{bundled.script}</script>",
    ]
    return "\n".join(lines)


def _preload(asset: Asset) -> str:
    """The browser asks for it while it is still reading the page."""
    kind = 'rel="modulepreload"' if asset.url.endswith(".js") else 'rel="preload" as="fetch" crossorigin'
    return f'<link {kind} href="{asset.url}">'


def _chat_preview(identity: Identity, address: str) -> str:
    """What a chat shows for a link. Most show the image only if its address is absolute."""
    folder = address.removesuffix("index.html").rstrip("/")
    fields = {
        "og:type": "website",
        "og:title": identity.name,
        "og:description": identity.description,
        "og:image": f"{folder}/preview.png" if folder else "preview.png",
    }
    tags = [f'\n<meta property="{name}" content="{html.escape(text)}">' for name, text in fields.items()]
    return "".join(tags) + '\n<meta name="twitter:card" content="summary_large_image">'


def _gzipped_sizes(assets: Assets) -> dict[str, int]:
    return {name: len(gzipped(asset.data)) for name, asset in assets.startup.items()}


def _embedded_files(assets: Assets) -> str:
    blocks = [
        f'<script type="application/gzip" data-file="{name}">{_base64(gzipped(asset.data))}</script>'
        for name, asset in assets.all().items()
    ]
    return "\n".join([*blocks, '<template id="end-of-files"></template>'])


def _pyscript_config(assets: Assets) -> str:
    config = sources.toml_file(sources.ROOT / "pyscript.toml")
    if config.get("interpreter") != "interpreter.js" or "plugins" not in config:
        raise BuildError('pyscript.toml needs interpreter = "interpreter.js" and a list of plugins')
    if others := sorted(config.keys() - {"interpreter", "plugins"}):
        raise BuildError(
            f"pyscript.toml: remove {' and '.join(others)}. The page loads only what the build packs for "
            "offline play, so put pure Python modules in game/, and import them from there"
        )
    config["interpreter"] = assets.pyscript["interpreter.js"].url
    # PyScript sets up MicroPython too, and would load every plugin for that unless told not to.
    by_tag = {"py-config": config, "mpy-config": {"plugins": config["plugins"]}}
    # A browser's translator would otherwise rewrite the JSON.
    return "".join(
        f'<{tag} hidden translate="no">{_inline_json(value)}</{tag}>' for tag, value in by_tag.items()
    )


def _inline_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
