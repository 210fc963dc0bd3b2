"""The game and the part of Python's library that it needs, compiled by the Pyodide that will run them."""

import gzip
import json
import sys
import tempfile
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from game.site import imports, npm, sources
from game.site.runtime import packages
from game.site.runtime.tricks import PYSCRIPT
from game.site.sources import BuildError

_HERE = Path(__file__).parent
# These are needed at run time, though no import statement shows it.
_LOADED_BY_NAME = [
    "random",  # by snapshot.js
    *(f"encodings.{name}" for name in ("ascii", "cp437", "cp850", "latin_1", "utf_8_sig")),
    *(f"encodings.utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")),
]
# Editing the source leaves one archive behind each time.
_ARCHIVES_KEPT = 8


def game_archive() -> bytes:
    return _packed("game", {"sources": sources.shipped()})


def standard_library(game: dict[str, str]) -> bytes:
    """PyScript's package, and as much of Python's library as Pyodide, PyScript and these modules import."""
    pyscript = _pyscript_package()
    with ZipFile(packages() / "pyodide" / "python_stdlib.zip") as whole:
        paths = set(whole.namelist())
    wanted = {*_LOADED_BY_NAME}
    wanted |= {each.module for each in imports.found(pyscript) if each.module in sys.stdlib_module_names}
    for each in imports.found(game):
        if each.module.partition(".")[0] not in ("game", "pyscript"):
            # In `from urllib import parse`, the name is a module too.
            inner = (f"{each.module}.{name}" for name in each.names)
            wanted |= {each.module, *(module for module in inner if imports.holds(paths, module))}
        elif not imports.holds(game | pyscript, each.module):
            raise BuildError(f"{each.path}, line {each.line}: {each.module} is not shipped to the browser")
    return _packed("stdlib", {"sources": pyscript, "library": sorted(wanted)})


def _pyscript_package() -> dict[str, str]:
    paths = sources.listed(packages() / PYSCRIPT / "src" / "stdlib" / "pyscript", "*.py")
    return {f"pyscript/{path.name}": sources.text(path) for path in paths}


def _packed(kind: str, job: dict[str, Any]) -> bytes:
    """A gzipped zip of bytecode. It is not named .gz, which some hosts would take as theirs to undo."""
    job_text = json.dumps(job)
    compiler = [sources.text(_HERE / name) for name in ("pack.py", "compile.mjs")]
    key = sha256(json.dumps([sources.pinned(), compiler, job_text]).encode()).hexdigest()
    cached = sources.cache_folder() / f"{kind}-{key[:16]}.pack"
    # A cached archive that is absent, empty or fails its own checksum is compiled again.
    with suppress(OSError, EOFError, zlib.error):
        if gzip.decompress(archive := cached.read_bytes()):
            with suppress(OSError):
                cached.touch()  # those used last are kept longest
            return archive
    pyodide = packages() / "pyodide" / "pyodide.mjs"
    with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
        Path(scratch, "job.json").write_text(job_text, encoding="utf-8")
        npm.run("node", [str(_HERE / "compile.mjs"), str(pyodide)], Path(scratch), "could not compile")
        archive = Path(scratch, "archive.pack").read_bytes()
        Path(scratch, "archive.pack").replace(cached)
    # Another build may be clearing the same files.
    with suppress(FileNotFoundError):
        by_age = sorted(cached.parent.glob(f"{kind}-*.pack"), key=lambda path: path.stat().st_mtime)
        for stale in by_age[:-_ARCHIVES_KEPT]:
            stale.unlink()
    return archive
