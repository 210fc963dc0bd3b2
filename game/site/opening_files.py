"""MicroPython, and the modules that it runs until Pyodide is up."""

import json
import tempfile
from functools import lru_cache
from pathlib import Path

from game.site import npm, runtime, sources
from game.site.catalogues import opening_words
from game.site.sources import BuildError

PACKAGE = "@micropython/micropython-webassembly-pyscript"
_COMPILER = "@pybricks/mpy-cross-v6"

# Its loader takes only an address. This hands it the bytes, which are checked, and may come from the cache.
_LOADER = b"let Module={locateFile:"
_LOADER_WITH_BYTES = b"let Module={wasmBinary:options.wasmBinary,locateFile:"
# It reads the "Version/4.0" of an Android app's browser as Safari 4, and refuses. It needs no user agent.
_NO_USER_AGENT = b"const navigator={};"

_STAND_INS = {
    "game/__init__.py": "",  # the real one imports more than MicroPython has
    "binascii.py": "from ubinascii import *",  # its own would put slow Python in place of these
    "__future__.py": "annotations = None",  # it ignores annotations anyway
    "typing.py": """
TYPE_CHECKING = False
def TypeVar(name, bound): return None
Generic = {None: object}
""",
}


def opening_files() -> dict[str, bytes]:
    folder = runtime.packages() / PACKAGE
    script = (folder / "micropython.mjs").read_bytes()
    if _LOADER not in script:
        raise BuildError("this MicroPython has another loader; adapt game/site/opening_files.py to it")
    modules = compiled_modules()
    heading = {"sizes": {path: len(code) for path, code in modules.items()}, "words": opening_words()}
    return {
        "micropython.mjs": _NO_USER_AGENT + script.replace(_LOADER, _LOADER_WITH_BYTES),
        "micropython.wasm": (folder / "micropython.wasm").read_bytes(),
        "opening.pack": b"".join([json.dumps(heading).encode(), b"\n", *modules.values()]),
    }


def compiled_modules() -> dict[str, bytes]:
    """By their place in MicroPython's file system. It loads them three times as fast as their source."""
    paths = [
        *sources.listed(sources.PACKAGE, "core/**/*.py"),
        *sources.listed(sources.PACKAGE, "opening/*.py"),
    ]
    modules = {
        path.relative_to(sources.PACKAGE.parent).as_posix(): sources.text(path)
        for path in paths
        if path.name != "protocols.py"
    }
    return _compiled(tuple((modules | _STAND_INS).items()))


@lru_cache(maxsize=1)
def _compiled(modules: tuple[tuple[str, str], ...]) -> dict[str, bytes]:
    folder = npm.installed({_COMPILER: sources.pinned("devDependencies")[_COMPILER]})
    job = {"compiler": str(folder / _COMPILER), "modules": modules}
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "job.json").write_text(json.dumps(job), encoding="utf-8")
        script = str(sources.HERE / "compile-opening.mjs")
        npm.run("node", [script], Path(scratch), "MicroPython cannot read the opening")
        return {
            f"/{path.removesuffix('.py')}.mpy": Path(scratch, f"{index}.mpy").read_bytes()
            for index, (path, _) in enumerate(modules)
        }
