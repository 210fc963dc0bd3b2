"""Runs inside Pyodide at build time, and compiles modules into a gzipped zip that `zipimport` can load.

It imports only what Pyodide has loaded already, as whatever is loaded gets shipped.
"""

import ast
import io
import json
import marshal
import sys
import zipfile
import zlib
from importlib.util import MAGIC_NUMBER

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)
_GZIP = 31


def pack(job_text: str) -> bytes:
    """A job holds `sources` by path, and perhaps the names of `library` modules to add."""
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


def _standard_library(wanted: list[str]) -> dict[str, str]:
    """The source, by path, of every library module that is loaded once these have been imported."""
    for module in wanted:
        try:
            __import__(module)
        except ImportError:
            raise SystemError(
                f"the game imports {module}, which Python in the browser does not have"
            ) from None
    archive = next(path for path in sys.path if path.endswith(".zip"))
    origins = [str(module.__spec__.origin) for module in sys.modules.values() if module.__spec__]
    paths = [origin.removeprefix(f"{archive}/") for origin in origins if origin.startswith(archive)]
    with zipfile.ZipFile(archive) as library:
        return {path: library.read(path).decode() for path in paths}
