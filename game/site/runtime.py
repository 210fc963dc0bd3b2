"""Pyodide and PyScript as the site ships them, and the game compiled to match."""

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

from game.site import imports, npm, sources, trimming
from game.site.slimming import with_shared_wrappers, without_python_package, without_unused_exports
from game.site.sources import BuildError

# Parts of PyScript's Python package that `import pyscript` does not load.
_PYSCRIPT_EXTRAS = ("pyscript/fs.py", "pyscript/media.py", "pyscript/web.py")
# Editing the source leaves one archive behind each time.
_ARCHIVES_KEPT = 8


def packages() -> Path:
    return npm.installed(sources.pinned())


def pyodide_files() -> dict[str, bytes]:
    folder = packages() / "pyodide"
    files = {name: (folder / name).read_bytes() for name in ("pyodide.asm.wasm", "pyodide.mjs")}
    return files | {"pyodide.asm.mjs": engine_script(), "stdlib.pack": standard_library(sources.shipped())}


def engine_script() -> bytes:
    script, loader = (
        sources.text(packages() / "pyodide" / name) for name in ("pyodide.asm.mjs", "pyodide.mjs")
    )
    return with_shared_wrappers(without_unused_exports(script, loader)).encode()


def pyodide_lock() -> dict[str, Any]:
    """Pyodide's lock file without its hundreds of packages, none of which the game loads."""
    lock = sources.json_file(packages() / "pyodide" / "pyodide-lock.json")
    return {"info": lock["info"] | {"version": sources.pinned()["pyodide"]}, "packages": {}}


def pyscript_files() -> dict[str, bytes]:
    """The core, and the one plugin that it loads even when told not to."""
    folder = packages() / "@pyscript" / "core" / "dist"
    [core] = sources.listed(folder, "core-*.js")
    paths = [
        folder / "core.js",
        *sources.listed(folder, "error-*.js"),
        sources.HERE / "boot" / "interpreter.js",
    ]
    files = {path.name: path.read_bytes() for path in paths}
    return files | {core.name: without_python_package(sources.text(core)).encode()}


def game_archive() -> bytes:
    return _packed("game", {"sources": sources.shipped()})


def standard_library(game: dict[str, str]) -> bytes:
    """Python's library and PyScript's package, cut down to what starting and these modules need."""
    wanted = imports.found(game)
    pyscript = _pyscript_package(wanted)
    ours = game | pyscript
    with ZipFile(packages() / "pyodide" / "python_stdlib.zip") as whole:
        paths = set(whole.namelist())
    for_game: dict[str, set[str]] = {}
    for each in wanted:
        if each.module.partition(".")[0] not in ("game", "pyscript"):
            # Only a package's names can lead to other modules. Any others would just spoil the cache's key.
            is_package = f"{each.module.replace('.', '/')}/__init__.py" in paths
            for_game.setdefault(each.module, set()).update(each.names if is_package else ())
        elif not imports.holds(ours, each.module):
            raise BuildError(f"{each.path}, line {each.line}: {each.module} is not shipped to the browser")
    for_pyscript = {each.module for each in imports.found(pyscript) if each.module in sys.stdlib_module_names}
    library = {
        "for_game": {module: sorted(names) for module, names in sorted(for_game.items())},
        "for_runtime": sorted({*for_pyscript, *trimming.LOADED_BY_NAME}),
        "stand_ins": trimming.stand_ins(),
        "omit": trimming.OMITTED,
        "tolerant": trimming.TOLERANT,
    }
    return _packed("stdlib", {"sources": pyscript, "library": library})


def _pyscript_package(wanted: list[imports.Import]) -> dict[str, str]:
    folder = packages() / "@pyscript" / "core" / "src" / "stdlib" / "pyscript"
    package = {f"pyscript/{path.name}": sources.text(path) for path in sources.listed(folder, "*.py")}
    named = {each.module for each in wanted} | {
        f"{each.module}.{name}" for each in wanted for name in each.names
    }
    # They import one another, so they go together.
    if any(f"{module.replace('.', '/')}.py" in _PYSCRIPT_EXTRAS for module in named):
        return package
    return {path: source for path, source in package.items() if path not in _PYSCRIPT_EXTRAS}


def _packed(kind: str, job: dict[str, Any]) -> bytes:
    """A gzipped zip of bytecode. It is not named .gz, which some hosts would take as theirs to undo."""
    job_text = json.dumps(job)
    compiler = [sources.text(sources.HERE / name) for name in ("pack.py", "compile.mjs")]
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
        npm.run("node", [str(sources.HERE / "compile.mjs"), str(pyodide)], Path(scratch), "could not compile")
        archive = Path(scratch, "archive.pack").read_bytes()
        Path(scratch, "archive.pack").replace(cached)
    # Another build may be clearing the same files.
    with suppress(FileNotFoundError):
        by_age = sorted(cached.parent.glob(f"{kind}-*.pack"), key=lambda path: path.stat().st_mtime)
        for stale in by_age[:-_ARCHIVES_KEPT]:
            stale.unlink()
    return archive
