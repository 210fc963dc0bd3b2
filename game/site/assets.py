"""The files that the page loads, each at an address that changes when its content does."""

import gzip
from base64 import b64encode
from functools import lru_cache
from hashlib import sha256
from pathlib import PurePosixPath
from typing import NamedTuple

from game.site import runtime, sources, templates
from game.site.catalogues import catalogue_files
from game.site.quick_start_files import quick_start_files
from game.site.runtime import archives, npm_files, tricks
from game.site.sources import BuildError

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


class Asset(NamedTuple):
    url: str
    data: bytes

    def description(self) -> dict[str, str | int]:
        """What the boot scripts need to fetch and check this file."""
        return {
            "url": self.url,
            "type": content_type(self.url),
            "size": len(self.data),
            "sha256": digest(self.data),
        }


class Assets(NamedTuple):
    """By name."""

    startup: dict[str, Asset]
    pyscript: dict[str, Asset]
    late: dict[str, Asset]
    quick_start: dict[str, Asset]

    @classmethod
    def built(cls) -> "Assets":
        tricks.check(runtime.packages())
        startup = npm_files.pyodide_files()
        startup["stdlib.pack"] = archives.standard_library(sources.shipped())
        startup["game.pack"] = archives.game_archive()
        startup[templates.DIALOGS] = templates.dialogs()
        late = late_files() | {"qr.mjs": (runtime.packages() / "uqr" / "dist" / "index.mjs").read_bytes()}
        # PyScript's modules import each other by relative address, so they share a folder.
        pyscript = npm_files.pyscript_files()
        together = b"".join(pyscript.values())
        return cls(_placed(startup), _placed(pyscript, together), _placed(late), _placed(quick_start_files()))

    def all(self) -> dict[str, Asset]:
        return self.startup | self.pyscript | self.late | self.quick_start


def content_type(path: str) -> str:
    return _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")


def digest(data: bytes) -> str:
    """As subresource integrity and content security policies write it."""
    return b64encode(sha256(data).digest()).decode()


def short_hash(data: bytes) -> str:
    return sha256(data).hexdigest()[:12]


@lru_cache(maxsize=32)
def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


def late_files() -> dict[str, bytes]:
    """What is fetched only when it is needed. Python asks for each by its file name."""
    files = catalogue_files()
    for path in [
        *sources.listed(sources.PACKAGE, "coach/**/*.bin"),
        *sources.listed(sources.PACKAGE, "**/*.late.json"),
    ]:
        if path.name in files:
            raise BuildError(f"two files that are fetched late are both named {path.name}")
        files[path.name] = path.read_bytes()
    return files


def _placed(files: dict[str, bytes], shared: bytes = b"") -> dict[str, Asset]:
    return {name: Asset(f"assets/{short_hash(shared or data)}/{name}", data) for name, data in files.items()}
