"""Runs inside Pyodide at build time, and compiles modules into a zip that `zipimport` can load."""

import ast
import io
import json
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def pack(job_text: str) -> bytes:
    """A job holds `sources` by path, and perhaps standard modules to add (`imports`) and to `omit`."""
    job = json.loads(job_text)
    sources = (_standard_library(job["imports"], job["omit"]) if "imports" in job else {}) | job["sources"]
    archive = io.BytesIO()
    # Not deflated: the zip is gzipped whole, which is smaller, and which the browser undoes natively.
    with zipfile.ZipFile(archive, "w") as output:
        for path, source in sorted(sources.items()):
            name, data = (path + "c", _bytecode(path, source)) if path.endswith(".py") else (path, source)
            output.writestr(zipfile.ZipInfo(name), data)
    return archive.getvalue()


def _bytecode(path: str, source: str) -> bytes:
    try:
        tree = ast.parse(source, path)
    except SyntaxError as error:
        raise SystemError(f"{path}, line {error.lineno}: {error.msg}") from None
    # Nothing reads a function's annotations at run time, and each set of them is a code object.
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return MAGIC_NUMBER + _UNCHECKED + marshal.dumps(compile(tree, path, "exec", optimize=2))


def _standard_library(imports: list[str], omit: list[str]) -> dict[str, str]:
    """The source of every module that Pyodide itself, or one of `imports`, has loaded."""
    for name in imports:
        import_module(name)
    library = next(path for path in sys.path if path.endswith(".zip"))
    origins = [
        str(module.__spec__.origin)
        for name, module in sys.modules.items()
        if module.__spec__ and not any(f"{name}.".startswith(f"{omitted}.") for omitted in omit)
    ]
    files = [origin.removeprefix(f"{library}/") for origin in origins if origin.startswith(library)]
    with zipfile.ZipFile(library) as source:
        return {file: source.read(file).decode() for file in files}
