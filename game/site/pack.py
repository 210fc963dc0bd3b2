"""Runs inside Pyodide at build time, and compiles modules into a zip that `zipimport` can load."""

import io
import json
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def pack(job_text: str) -> bytes:
    """A job holds `sources` by path, and perhaps standard modules to add (`imports`) and to `omit`."""
    job = json.loads(job_text)
    sources = job["sources"] | (_standard_library(job["imports"], job["omit"]) if "imports" in job else {})
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as output:
        for path, source in sorted(sources.items()):
            name, data = (path + "c", _bytecode(path, source)) if path.endswith(".py") else (path, source)
            # The standard library is gzipped whole instead: smaller, and inflated by the browser.
            method = zipfile.ZIP_STORED if "imports" in job else zipfile.ZIP_DEFLATED
            output.writestr(zipfile.ZipInfo(name), data, method, 9)
    return archive.getvalue()


def _bytecode(path: str, source: str) -> bytes:
    try:
        return MAGIC_NUMBER + _UNCHECKED + marshal.dumps(compile(source, path, "exec", optimize=2))
    except SyntaxError as error:
        raise SystemError(f"{path}, line {error.lineno}: {error.msg}") from None


def _standard_library(imports: list[str], omit: list[str]) -> dict[str, str]:
    """The source of every module that Pyodide itself, or one of `imports`, has loaded."""
    for name in imports:
        import_module(name)
    library = next(path for path in sys.path if path.endswith(".zip"))
    files = {
        file.removeprefix(library + "/")
        for name, module in sys.modules.items()
        if (file := getattr(module, "__file__", None) or "").startswith(library)
        and not FrozenImporter.find_spec(name)
        and not any(name == omitted or name.startswith(omitted + ".") for omitted in omit)
    }
    with zipfile.ZipFile(library) as source:
        return {file: source.read(file).decode() for file in files & set(source.namelist())}
