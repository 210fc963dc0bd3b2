"""Puts the whole static site together."""

import json

from game.site import markup, markup_check, sources, templates
from game.site.assets import Assets, short_hash
from game.site.bundling import bundles
from game.site.identity import Identity
from game.site.notices import notices
from game.workshop import site_files as workshop

Site = dict[str, bytes]
"""Content by relative address."""


def site(*, address: str = "", live: bool = False) -> Site:
    """`address` is where the site will be published; `live` is for the development server."""
    identity, assets, licences = Identity.read(), Assets.built(), notices().encode()
    index, build_id = markup.hosted(assets, address)
    markup_check.check(index + assets.startup[templates.DIALOGS].data.decode(), sources.shipped())
    # A QR code is what moves a game where there is no network.
    always_kept = assets.startup | assets.pyscript | assets.quick_start | {"qr.mjs": assets.late["qr.mjs"]}
    # boot/service-worker.js reads this.
    plan = {
        "id": build_id,
        "live": live,
        "storage": identity.storage,
        "notices": f"NOTICES.txt?{short_hash(licences)}",
        "files": [asset.description() for asset in always_kept.values()],
        "late": [asset.description() for asset in assets.late.values()],
    }
    # What names a file comes after it, so that a folder that is being written never names one that it lacks.
    return {
        **{asset.url: asset.data for asset in assets.all().values()},
        **{path.name: path.read_bytes() for path in sources.listed(sources.HERE / "static")},
        "manifest.webmanifest": _manifest(identity).encode(),
        "NOTICES.txt": licences,
        **workshop.files(),
        "2048.html": markup.single_file(assets, build_id, address).encode(),
        "index.html": index.encode(),
        "service-worker.js": f"self.offlinePlan = {json.dumps(plan)};\n{bundles().worker}".encode(),
    }


def _manifest(identity: Identity) -> str:
    colour = bundles().page_colour()
    icons = [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for side, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    manifest = {
        "name": identity.name,
        "short_name": identity.name,
        "description": identity.description,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": colour,
        "theme_color": colour,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2)
