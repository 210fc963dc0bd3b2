"""MicroPython, and the modules that it runs until Pyodide is up."""

import json
import tempfile
from functools import lru_cache
from pathlib import Path

from game.site import npm, runtime, sources
from game.site.catalogues import quick_start_words
from game.site.joining import joined
from game.site.sources import BuildError

PACKAGE = "@micropython/micropython-webassembly-pyscript"
_COMPILER = "@pybricks/mpy-cross-v6"

# Its loader takes only an address. With this hook the page fetches the file, so that it can check it.
_LOADER = b"let Module={locateFile:"
_LOADER_WITH_HOOK = b"let Module={instantiateWasm:options.instantiateWasm,locateFile:"
# It reads the "Version/4.0" of an Android app's browser as Safari 4, and refuses. It needs no user agent.
_NO_USER_AGENT = b"const navigator={};"


def quick_start_files() -> dict[str, bytes]:
    folder = runtime.packages() / PACKAGE
    script = (folder / "micropython.mjs").read_bytes()
    if _LOADER not in script:
        raise BuildError("this MicroPython has another loader; adapt game/site/quick_start_files.py to it")
    return {
        # Not .mjs, which some hosts send under a type that `import` refuses.
        "micropython.js": _NO_USER_AGENT + script.replace(_LOADER, _LOADER_WITH_HOOK),
        "micropython.wasm": (folder / "micropython.wasm").read_bytes(),
        "quick-start.pack": json.dumps(quick_start_words()).encode() + b"\n" + bytecode(),
    }


def bytecode() -> bytes:
    """Of one module that holds them all. MicroPython loads it three times as fast as its source."""
    paths = [
        *sources.listed(sources.PACKAGE, "core/**/*.py"),
        *sources.listed(sources.PACKAGE, "quick_start/*.py"),
    ]
    names = (path.relative_to(sources.PACKAGE.parent).with_suffix("").parts for path in paths)
    modules = {
        ".".join(name).removesuffix(".__init__"): sources.text(path)
        for name, path in zip(names, paths, strict=True)
    }
    return _compiled(joined(modules, "game.quick_start.early_page"))


@lru_cache(maxsize=1)
def _compiled(source: str) -> bytes:
    compiler = npm.installed({_COMPILER: sources.pinned("devDependencies")[_COMPILER]}) / _COMPILER
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "quick_start.py").write_text(source, encoding="utf-8")
        arguments = [str(sources.HERE / "compile-quick-start.mjs"), str(compiler)]
        npm.run("node", arguments, Path(scratch), "MicroPython cannot read the quick start")
        return Path(scratch, "quick_start.mpy").read_bytes()
