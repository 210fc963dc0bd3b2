"""Pyodide's and PyScript's scripts, less the work that they would do at every start for nothing."""

import re

from game.site.sources import BuildError

_EXPORTS = re.compile(r"var [\w$,]+;function assignWasmExports\(wasmExports\)\{(.*?)\}")
_EXPORT = re.compile(r'wasmExports(?:\.|\[")([\w$]+)')
_VARIABLE = re.compile(r"([\w$]+)=")
_WORD = re.compile(r"[\w$]+")
_TAKE_ALL = "wasmExports=instance.exports;"
# GOT holds the names that the interpreter asks to have linked to itself.
_TAKE_SOME = (
    "wasmExports=Object.fromEntries([...{names},...Object.keys(GOT)]"
    ".filter(name=>name in instance.exports).map(name=>[name,instance.exports[name]]));"
)
_COMPILE_EACH = "var module=new WebAssembly.Module(bytes);var instance="
_COMPILE_ONCE = "var module=convertJsFunctionToWasm[sig]??=new WebAssembly.Module(bytes);var instance="
_PYTHON_PACKAGE = re.compile(r'\{pyscript:\{"__init__\.py":.*\}\}(?=\),[\w$]+\.push\("import pyscript as)')


def without_python_package(script: str) -> str:
    """PyScript would write its Python package out as source. The site has it compiled."""
    slimmed, found = _PYTHON_PACKAGE.subn("{}", script)
    if found != 1:
        raise BuildError(
            "this PyScript carries its package in another way; adapt game/site/slimming.py to it"
        )
    return slimmed


def with_shared_wrappers(script: str) -> str:
    """Pyodide would compile a wrapper for each function that it links. One for each signature does."""
    if script.count(_COMPILE_EACH) != 1:
        raise BuildError("this Pyodide wraps functions in another way; adapt game/site/slimming.py to it")
    return script.replace(_COMPILE_EACH, _COMPILE_ONCE)


def without_unused_exports(script: str, loader: str) -> str:
    """Pyodide links some 4,900 exports for C extensions, which we never load. Those that it names stay."""
    found = _EXPORTS.search(script)
    if not found or script.count(_TAKE_ALL) != 1:
        raise BuildError("this Pyodide links in another way; adapt game/site/slimming.py to it")
    before, after = script[: found.start()], script[found.end() :]
    named = set(_WORD.findall(before + after + loader))
    kept = [
        line for line in found[1].split(";") if named & {*_VARIABLE.findall(line), *_EXPORT.findall(line)}
    ]
    assignments = ";".join(kept)
    variables = ",".join(_VARIABLE.findall(assignments))
    script = f"{before}var {variables};function assignWasmExports(wasmExports){{{assignments}}}{after}"
    return script.replace(_TAKE_ALL, _TAKE_SOME.format(names=sorted(set(_EXPORT.findall(script)))))
