"""Edits Pyodide's engine script so that it links only the exports that Pyodide itself uses.

Every start would otherwise link some 4,900 more. They are for C extensions, which the game cannot load now.
"""

import re

EXPORT_LIST = r"var [\w$,]+;function assignWasmExports\(wasmExports\)\{(.*?)\}"
TAKE_ALL = "wasmExports=instance.exports;"
# GOT holds the names that the interpreter asks to have linked to itself.
_TAKE_SOME = (
    "wasmExports=Object.fromEntries([...{names},...Object.keys(GOT)]"
    ".filter(name=>name in instance.exports).map(name=>[name,instance.exports[name]]));"
)
_EXPORT = re.compile(r'wasmExports(?:\.|\[")([\w$]+)')
_VARIABLE = re.compile(r"([\w$]+)=")
_WORD = re.compile(r"[\w$]+")


def without_unused_exports(engine: str, loader: str) -> str:
    """An export stays if either script names it outside the list of exports."""
    before, listed, after = re.split(EXPORT_LIST, engine)
    named = set(_WORD.findall(before + after + loader))
    kept = [line for line in listed.split(";") if named & {*_VARIABLE.findall(line), *_EXPORT.findall(line)}]
    assignments = ";".join(kept)
    variables = ",".join(_VARIABLE.findall(assignments))
    engine = f"{before}var {variables};function assignWasmExports(wasmExports){{{assignments}}}{after}"
    return engine.replace(TAKE_ALL, _TAKE_SOME.format(names=sorted(set(_EXPORT.findall(engine)))))
