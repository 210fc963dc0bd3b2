"""Joins the quick start's modules into one. MicroPython takes longer to find a module than to load it."""

import ast
from graphlib import TopologicalSorter

from game.site import imports
from game.site.sources import BuildError

# What the modules take from `typing` as they run, which MicroPython lacks.
_PRELUDE = """
import sys
def TypeVar(name, bound): return None
Generic = {None: object}
"""
_LEFT_OUT = ("__future__", "typing")
_BUILT_IN = {"binascii": "ubinascii"}
"""Under the first name, MicroPython loads a slow Python version of the second."""


def joined(modules: dict[str, str], entry: str) -> str:
    """The source of `entry` and all that it imports. `modules` are given by name."""
    needs = {entry: _needs(entry, modules)}
    while waiting := {name for names in needs.values() for name in names} - needs.keys():
        needs |= {name: _needs(name, modules) for name in sorted(waiting)}
    lines, owners = [_PRELUDE], dict[str, str]()
    for module in TopologicalSorter(needs).static_order():
        for statement in ast.parse(modules[module]).body:
            for name in _defined(statement):
                if owners.setdefault(name, module) != module:
                    raise BuildError(f"{owners[name]} and {module} are joined, so only one can define {name}")
            lines += _rewritten(statement, modules)
    return "\n".join(lines)


def _needs(module: str, modules: dict[str, str]) -> list[str]:
    found = imports.found({f"{module}.py": modules[module]})
    named = [name for each in found for name in (each.module, *(f"{each.module}.{n}" for n in each.names))]
    return [name for name in named if name in modules and name != module]


def _defined(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    names = ast.walk(statement) if isinstance(statement, ast.Assign | ast.AnnAssign) else ()
    return [name.id for name in names if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)]


def _rewritten(statement: ast.stmt, modules: dict[str, str]) -> list[str]:
    match statement:
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return []
        case ast.ImportFrom(module=str(module), names=names) if module in modules:
            # A name is there already, and a module is now this one.
            inner = [alias.name for alias in names if f"{module}.{alias.name}" in modules]
            return [f"{name} = sys.modules[__name__]" for name in inner]
        case ast.ImportFrom(module=str(module)):
            statement.module = _BUILT_IN.get(module, module)
            return [] if module in _LEFT_OUT else [ast.unparse(statement)]
    return [ast.unparse(statement)]
