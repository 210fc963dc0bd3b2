"""The files that the site takes from the runtimes' npm packages. tricks.py checks what is edited here."""

import re
from typing import Any

from game.site import sources
from game.site.runtime import packages
from game.site.runtime.tricks import MICROPYTHON, PYSCRIPT, PYSCRIPT_PACKAGE_SOURCE
from game.site.runtime.unused_exports import without_unused_exports


def pyodide_files() -> dict[str, bytes]:
    folder = packages() / "pyodide"
    files = {name: (folder / name).read_bytes() for name in ("pyodide.asm.wasm", "pyodide.mjs")}
    engine = without_unused_exports(sources.text(folder / "pyodide.asm.mjs"), files["pyodide.mjs"].decode())
    return files | {"pyodide.asm.mjs": engine.encode()}


def pyodide_lock() -> dict[str, Any]:
    """Pyodide's lock file without its hundreds of packages, none of which the game loads."""
    lock = sources.json_file(packages() / "pyodide" / "pyodide-lock.json")
    return {"info": lock["info"] | {"version": sources.pinned()["pyodide"]}, "packages": {}}


def pyscript_files() -> dict[str, bytes]:
    """PyScript's core, the one plugin that it loads even when told not to, and our interpreter module."""
    folder = packages() / PYSCRIPT / "dist"
    [core] = sources.listed(folder, "core-*.js")
    paths = [
        folder / "core.js",
        *sources.listed(folder, "error-*.js"),
        sources.HERE / "runtime/interpreter.js",
    ]
    # Every start would write out its Python package and compile it. archives.py ships that compiled.
    without_package = re.sub(PYSCRIPT_PACKAGE_SOURCE, "{}", sources.text(core))
    return {path.name: path.read_bytes() for path in paths} | {core.name: without_package.encode()}


def micropython_files() -> dict[str, bytes]:
    folder = packages() / MICROPYTHON
    loader = (folder / "micropython.mjs").read_bytes()
    # It takes only an address. With this hook the page fetches the engine itself, and can check it.
    hook = b"instantiateWasm:options.instantiateWasm,"
    loader = loader.replace(b"let Module={locateFile:", b"let Module={" + hook + b"locateFile:")
    # It reads the "Version/4.0" of an Android app's browser as Safari 4, and refuses to start.
    loader = b"const navigator={};" + loader
    # Not .mjs, which some hosts send under a type that `import` refuses.
    return {"micropython.js": loader, "micropython.wasm": (folder / "micropython.wasm").read_bytes()}
