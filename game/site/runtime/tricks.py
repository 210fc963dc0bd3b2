"""Each trick that relies on a runtime's private code, and the check that this code is still there.

An upgrade that changed it would otherwise build well, and then fail in a player's browser.
"""

import re
from pathlib import Path
from typing import NamedTuple

from game.site import sources
from game.site.runtime.unused_exports import EXPORT_LIST, TAKE_ALL
from game.site.sources import BuildError

PYSCRIPT = "@pyscript/core"
MICROPYTHON = "@micropython/micropython-webassembly-pyscript"
PYSCRIPT_PACKAGE_SOURCE = r'\{pyscript:\{"__init__\.py":.*\}\}(?=\),[\w$]+\.push\("import pyscript as)'
"""PyScript's Python package, where it stands in PyScript's script."""

_PYODIDE_LOADER = "pyodide/pyodide.mjs"
_PYODIDE_ENGINE = "pyodide/pyodide.asm.mjs"
_PYSCRIPT_CORE = f"{PYSCRIPT}/dist/core-*.js"
_MICROPYTHON_LOADER = f"{MICROPYTHON}/micropython.mjs"


class Trick(NamedTuple):
    name: str
    our_file: str
    relies_on: dict[str, list[str]]
    """Regular expressions, by the file in which each must be found. `\\w+` stands for a minified name."""


TRICKS = [
    Trick(
        "memory snapshot",
        "snapshot.js",
        {
            _PYODIDE_LOADER: [r"\._loadSnapshot\b"],
            _PYODIDE_ENGINE: [r"static makeMemorySnapshot\(", r"if\(!API\.config\._makeSnapshot\)"],
        },
    ),
    Trick(
        "snapshot without blank pages",
        "snapshot.js",
        {
            _PYODIDE_ENGINE: [
                # The header's second word is its length, and all that follows it is copied to the heap.
                r'magic number"\);let (\w+)=\w+\[1\],.{0,400}?'
                r"(\w+)=\2\.subarray\(\1\);.{0,99}?HEAP8\.set\(\2\)",
                r'Module\["HEAP8"\]=',
            ],
        },
    ),
    Trick(
        "no unused exports",
        "unused_exports.py",
        {_PYODIDE_ENGINE: [EXPORT_LIST, re.escape(TAKE_ALL), r"var GOT=\{"]},
    ),
    Trick("paced imports", "paced-imports.js", {_PYODIDE_ENGINE: [r"API\.rawRun="]}),
    Trick(
        "checked downloads",
        "borrowed-globals.js",
        {
            _PYODIDE_LOADER: [
                r"response:fetch\(",
                r'\+"pyodide\.asm\.wasm"',
                r'\+"python_stdlib\.zip"',
                r"await WebAssembly\.instantiateStreaming\(",
            ]
        },
    ),
    Trick("no stack switching", "borrowed-globals.js", {_PYODIDE_ENGINE: [r'"Suspending"in WebAssembly']}),
    Trick(
        "no package cache",
        "borrowed-globals.js",
        {_PYSCRIPT_CORE: [r"\(indexedDB\.open\(", r"\.getAllKeys\(\)"]},
    ),
    Trick(
        "early Pyodide",
        "interpreter.js",
        {
            _PYSCRIPT_CORE: [
                r"async engine\(\{loadPyodide:\w+,version:\w+\}",
                r"stderr:\(\.\.\.\w+\)=>\w+\.stderr\(",
            ]
        },
    ),
    Trick("compiled PyScript package", "npm_files.py", {_PYSCRIPT_CORE: [PYSCRIPT_PACKAGE_SOURCE]}),
    Trick(
        "checked MicroPython",
        "npm_files.py",
        {_MICROPYTHON_LOADER: [r"let Module=\{locateFile:", r"Module\.instantiateWasm\?"]},
    ),
    Trick("no user agent", "npm_files.py", {_MICROPYTHON_LOADER: [r"&&navigator\.userAgent"]}),
]


def check(packages: Path) -> None:
    """Stops the build, naming every trick whose target has changed in these npm packages."""
    problems = []
    for trick in TRICKS:
        for file, patterns in trick.relies_on.items():
            script = "".join(map(sources.text, sources.listed(packages, file)))
            problems += [
                f'the trick "{trick.name}" (game/site/runtime/{trick.our_file}) finds no {pattern} in {file}'
                for pattern in patterns
                if not re.search(pattern, script)
            ]
    if problems:
        raise BuildError(f"{'; '.join(problems)}; see docs/upgrading.md")
