"""Runs inside Pyodide at build time, and compiles modules into a gzipped zip that `zipimport` can load.

It imports only what Pyodide has loaded already, as whatever is loaded gets shipped.
"""

import ast
import inspect
import io
import json
import marshal
import sys
import zipfile
import zlib
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, resolve_name
from typing import Any

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)
_GZIP = 31


def pack(job_text: str) -> bytes:
    """A job holds `sources` by path, and perhaps a `library` to add, as runtime.py describes it."""
    job = json.loads(job_text)
    sources = (_standard_library(job["library"]) if "library" in job else {}) | job["sources"]
    archive = io.BytesIO()
    # Not deflated: the zip is gzipped whole, which is smaller, and which the browser undoes natively.
    with zipfile.ZipFile(archive, "w") as output:
        for path, source in sorted(sources.items()):
            name, data = (path + "c", _bytecode(path, source)) if path.endswith(".py") else (path, source)
            output.writestr(zipfile.ZipInfo(name), data)
    # Compressed here, as the host's gzip writes other bytes from one Python or system to the next.
    return zlib.compress(archive.getvalue(), 9, _GZIP)


def _bytecode(path: str, source: str) -> bytes:
    try:
        tree = ast.parse(source, path)
        # Nothing reads a function's annotations at run time, and each set of them is a code object.
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                node.returns = None
            elif isinstance(node, ast.arg):
                node.annotation = None
        code = compile(tree, path, "exec", optimize=2)
    except SyntaxError as error:
        raise SystemError(f"{path}, line {error.lineno}: {error.msg}") from None
    return MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)


def _standard_library(library: dict[str, Any]) -> dict[str, str]:
    """By path: whatever the game needs, whole, and the rest of what is loaded, trimmed."""
    for name in library["for_runtime"]:
        __import__(name)
    wanted = [name for module, names in library["for_game"].items() for name in _load(module, names)]
    loaded = _loaded_sources()
    stand_ins = {_module_name(path): path for path in library["stand_ins"]}
    omitted = {name for name in loaded if _is_within(name, library["omit"])}
    trimmed = omitted | set(stand_ins)

    needed = set()
    while wanted:
        name = wanted.pop()
        if name in loaded and name not in needed:
            needed.add(name)
            imported = set(_imported_by(name, loaded[name][1]))
            if _is_within(name, library["tolerant"]) and name not in trimmed:
                imported -= trimmed
            wanted += [name.rpartition(".")[0], *imported]

    sources = dict(loaded[name] for name in loaded if name in needed or name not in omitted)
    return sources | {
        path: library["stand_ins"][path] for name, path in stand_ins.items() if name not in needed
    }


def _load(module: str, names: list[str]) -> Iterator[str]:
    """The module, and those that define these names of its, as `asyncio.taskgroups` does `TaskGroup`."""
    try:
        imported = __import__(module, fromlist=names or ["__name__"])
    except ImportError:
        raise SystemError(f"the game imports {module}, which Python in the browser does not have") from None
    yield module
    for name in names:
        if home := inspect.getmodule(getattr(imported, name, None)):
            yield home.__name__


def _loaded_sources() -> dict[str, tuple[str, str]]:
    """The path and source of each loaded module that is not built into the interpreter, by name."""
    archive = next(path for path in sys.path if path.endswith(".zip"))
    origins = [str(module.__spec__.origin) for module in sys.modules.values() if module.__spec__]
    paths = [origin.removeprefix(f"{archive}/") for origin in origins if origin.startswith(archive)]
    with zipfile.ZipFile(archive) as library:
        return {_module_name(path): (path, library.read(path).decode()) for path in paths}


def _imported_by(module: str, source: str) -> Iterator[str]:
    """What may be imported along with this module. Imports inside its functions are not followed."""
    nodes: list[ast.AST] = [ast.parse(source)]
    while nodes:
        node = nodes.pop()
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), sys.modules[module].__package__)
            yield from (origin, *(f"{origin}.{alias.name}" for alias in node.names))
        elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.expr):
            nodes += ast.iter_child_nodes(node)


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _is_within(module: str, packages: list[str]) -> bool:
    return any(f"{module}.".startswith(f"{package}.") for package in packages)
