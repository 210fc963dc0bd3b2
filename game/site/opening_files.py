"""MicroPython, and the sources that it runs until Pyodide is up."""

import json

from game.site import runtime, sources
from game.site.sources import BuildError

PACKAGE = "@micropython/micropython-webassembly-pyscript"

# Its loader takes only an address. This hands it the bytes, which are checked, and may come from the cache.
_LOADER = b"let Module={locateFile:"
_LOADER_WITH_BYTES = b"let Module={wasmBinary:options.wasmBinary,locateFile:"


def opening_files() -> dict[str, bytes]:
    folder = runtime.packages() / PACKAGE
    script = (folder / "micropython.mjs").read_bytes()
    if _LOADER not in script:
        raise BuildError("this MicroPython has another loader; adapt game/site/opening_files.py to it")
    return {
        "micropython.mjs": script.replace(_LOADER, _LOADER_WITH_BYTES),
        "micropython.wasm": (folder / "micropython.wasm").read_bytes(),
        "opening.txt": json.dumps(opening_sources()).encode(),
    }


def opening_sources() -> dict[str, str]:
    """By path. The real game/__init__.py imports more than MicroPython has, and it has no __future__."""
    paths = [*sources.listed(sources.PACKAGE, "core/*.py"), *sources.listed(sources.PACKAGE, "opening/*.py")]
    modules = {path.relative_to(sources.PACKAGE.parent).as_posix(): sources.text(path) for path in paths}
    return modules | {"game/__init__.py": "", "__future__.py": "annotations = None"}
