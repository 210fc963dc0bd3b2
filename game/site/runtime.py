"""Pyodide and PyScript as the site ships them, and the game compiled to match."""

import ast
import gzip
import json
import sys
import tempfile
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from game.site import npm, sources, trimming

# Parts of PyScript's Python package that `import pyscript` does not load.
_PYSCRIPT_EXTRAS = ("fs", "media", "web")


def packages() -> Path:
    return npm.installed(sources.pinned())


def pyodide_files() -> dict[str, bytes]:
    folder = packages() / "pyodide"
    files = {
        name: (folder / name).read_bytes() for name in ("pyodide.asm.wasm", "pyodide.asm.mjs", "pyodide.mjs")
    }
    return files | {"stdlib.pack": _standard_library()}


def pyodide_lock() -> dict[str, Any]:
    """Pyodide's lock file without its hundreds of packages, none of which the game loads."""
    lock = json.loads(sources.text(packages() / "pyodide" / "pyodide-lock.json"))
    return {"info": lock["info"] | {"version": sources.pinned()["pyodide"]}, "packages": {}}


def pyscript_files() -> dict[str, bytes]:
    """The core, and the one plugin that it loads even when told not to."""
    folder = packages() / "@pyscript" / "core" / "dist"
    paths = [folder / "core.js", *folder.glob("core-*.js"), *folder.glob("error-*.js")]
    return {path.name: path.read_bytes() for path in [*paths, sources.HERE / "boot" / "interpreter.js"]}


def game_archive() -> bytes:
    return _packed("game", {"sources": sources.shipped()})


def _standard_library() -> bytes:
    folder = packages() / "@pyscript" / "core" / "src" / "stdlib" / "pyscript"
    paths = [path for path in sorted(folder.glob("*.py")) if path.stem not in _PYSCRIPT_EXTRAS]
    pyscript = {f"pyscript/{path.name}": sources.text(path) for path in paths}
    modules = [text for path, text in (sources.shipped() | pyscript).items() if path.endswith(".py")]
    imports = sorted({*_standard_imports(modules), *trimming.LOADED_BY_NAME})
    job = {"sources": pyscript | trimming.stand_ins(), "imports": imports, "omit": trimming.OMITTED}
    return _packed("stdlib", job)


def _standard_imports(modules: Iterable[str]) -> set[str]:
    names = set()
    for text in modules:
        try:
            nodes = list(ast.walk(ast.parse(text)))
        except SyntaxError:
            continue  # compiling the game reports it, with its file and line
        names |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
        names |= {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    return {name for name in names if name.partition(".")[0] in sys.stdlib_module_names}


def _packed(kind: str, job: dict[str, Any]) -> bytes:
    """A gzipped zip of bytecode. It is not named .gz, which some hosts would take as theirs to undo."""
    job_text, modules = json.dumps(job), packages()
    key = sha256(
        f"{modules.parent.name}{sources.text(sources.HERE / 'pack.py')}{job_text}".encode()
    ).hexdigest()
    cached = sources.cache_folder() / f"{kind}-{key[:16]}.pack"
    if not cached.is_file():
        with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
            Path(scratch, "job.json").write_text(job_text, encoding="utf-8")
            arguments = [str(sources.HERE / "compile.mjs"), str(modules / "pyodide" / "pyodide.mjs")]
            npm.run("node", arguments, Path(scratch), "could not compile the game")
            packed = Path(scratch, "archive.pack")
            packed.write_bytes(gzip.compress(Path(scratch, "archive.zip").read_bytes(), mtime=0))
            packed.replace(cached)
        # Editing the source leaves one archive behind each time.
        for stale in sorted(cached.parent.glob(f"{kind}-*.pack"), key=lambda path: path.stat().st_mtime)[:-8]:
            stale.unlink(missing_ok=True)
    return cached.read_bytes()
