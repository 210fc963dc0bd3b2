"""Puts the whole static site together, and writes it to a folder."""

import json
from contextlib import suppress
from pathlib import Path

from game.site import page, sources
from game.site.assets import Asset, Assets
from game.site.notices import notices
from game.site.sources import BuildError

Site = dict[str, bytes]
"""Content by relative address."""

_LEDGER = ".py2048-files"


def site(*, address: str = "", live: bool = False) -> Site:
    """`address` is where the site will be published; `live` is for the development server."""
    assets = Assets.built()
    index, build_id = page.hosted(assets)
    static = {path.name: path.read_bytes() for path in sorted((sources.HERE / "static").iterdir())}
    static["NOTICES.txt"] = notices().encode()
    offline = [*assets.startup.values(), *assets.pyscript.values()]
    worker = {
        "id": build_id,
        "live": live,
        "page": Asset(f"index.html?build={build_id}", index.encode()).check(),
        "files": [asset.check() for asset in offline],
        "late": [asset.check() for asset in assets.late.values()],
    }
    worker_script = f"const build = {json.dumps(worker)};\n{page.boot_script('service-worker')}"
    return {
        **{asset.url: asset.data for asset in assets.all().values()},
        **static,
        "2048.html": page.single_file(assets, address).encode(),
        "index.html": index.encode(),
        "service-worker.js": worker_script.encode(),
    }


def write(files: Site, folder: Path) -> None:
    """Replace an earlier build. A ledger says which files are ours; no other is changed or deleted."""
    ledger = folder / _LEDGER
    listed = set(sources.text(ledger).splitlines()) if ledger.is_file() else set()
    ours = {name for name in listed if folder.resolve() in (folder / name).resolve().parents}
    for name, data in files.items():
        if name not in ours and (folder / name).exists() and (folder / name).read_bytes() != data:
            raise BuildError(
                f"{folder / name} is in the way, and no build wrote it; move it or use another folder"
            )
    folder.mkdir(parents=True, exist_ok=True)
    # Listed before they are written, so that an interrupted build still knows its own files.
    ledger.write_text("\n".join(sorted(ours | set(files))), encoding="utf-8")
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for name in ours - set(files):
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            (folder / name).parent.rmdir()
    ledger.write_text("\n".join(sorted(files)), encoding="utf-8")
