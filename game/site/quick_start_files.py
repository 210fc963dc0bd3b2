"""MicroPython, and the modules that it runs until Pyodide is up."""

import json
import tempfile
from functools import lru_cache
from pathlib import Path

from game.site import npm, sources
from game.site.catalogues import quick_start_words
from game.site.joining import joined
from game.site.runtime.npm_files import micropython_files

_COMPILER = "@pybricks/mpy-cross-v6"


def quick_start_files() -> dict[str, bytes]:
    pack = json.dumps(quick_start_words()).encode() + b"\n" + bytecode()
    return micropython_files() | {"quick-start.pack": pack}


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
