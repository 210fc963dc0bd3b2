"""Pyodide's script, less its work for C extensions, which the game never loads.

At every start it would wrap and link some 4,900 exports of the interpreter, to use a few hundred.
"""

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


def without_unused_exports(script: str, loader: str) -> str:
    """An export stays if either script names it anywhere else."""
    found = _EXPORTS.search(script)
    if not found or script.count(_TAKE_ALL) != 1:
        raise BuildError("this Pyodide links in another way; adapt game/site/linking.py to it")
    before, after = script[: found.start()], script[found.end() :]
    named = set(_WORD.findall(before + after + loader))
    kept = [
        line for line in found[1].split(";") if named & {*_VARIABLE.findall(line), *_EXPORT.findall(line)}
    ]
    assignments = ";".join(kept)
    variables = ",".join(_VARIABLE.findall(assignments))
    script = f"{before}var {variables};function assignWasmExports(wasmExports){{{assignments}}}{after}"
    return script.replace(_TAKE_ALL, _TAKE_SOME.format(names=sorted(set(_EXPORT.findall(script)))))
