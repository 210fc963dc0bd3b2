"""Reads from the source of the shipped modules what they need the runtime to carry."""

import ast
import codecs
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from game.site.sources import BuildError

# The page provides these; they are no part of any archive.
_PROVIDED = ("js", "polyscript", "pyodide_js", "_pyscript")


class Import(NamedTuple):
    module: str
    names: tuple[str, ...]
    """What is taken from the module. Some may be modules themselves."""
    path: str
    line: int


def found(modules: Mapping[str, str]) -> list[Import]:
    """Every absolute import in these sources, which are given by path."""
    imports: list[Import] = []
    for path, source in modules.items():
        if path.endswith(".py"):
            imports += _remembered_imports(path, source)
    return [each for each in imports if each.module.partition(".")[0] not in _PROVIDED]


def holds(paths: Container[str], module: str) -> bool:
    stem = module.replace(".", "/")
    return f"{stem}.py" in paths or f"{stem}/__init__.py" in paths


@lru_cache(maxsize=1024)  # a rebuild reads only the modules that changed
def _remembered_imports(path: str, source: str) -> tuple[Import, ...]:
    return tuple(_imports(path, source))


def _imports(path: str, source: str) -> Iterator[Import]:
    try:
        nodes = list(_running(ast.parse(source)))
    except SyntaxError as error:
        raise BuildError(f"{path}, line {error.lineno}: {error.msg}") from None
    for node in nodes:
        match node:
            case ast.Import(names=aliases):
                yield from (Import(alias.name, (), path, node.lineno) for alias in aliases)
            case ast.ImportFrom(module=str(module), names=aliases, level=0):
                yield Import(module, tuple(alias.name for alias in aliases), path, node.lineno)
            # Python loads the following when they are first used, with no import statement.
            case ast.Attribute(attr="strptime"):
                yield Import("_strptime", (), path, node.lineno)
            case (
                ast.Call(func=ast.Attribute(attr="encode" | "decode"), args=[ast.Constant(str(name)), *_])
                | ast.keyword(arg="encoding", value=ast.Constant(str(name)))
            ):
                with suppress(LookupError):
                    yield Import(codecs.getincrementaldecoder(name).__module__, (), path, node.lineno)


def _running(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, without what is there only for the type checker."""
    yield node
    for_checker = isinstance(node, ast.If) and ast.unparse(node.test) in (
        "TYPE_CHECKING",
        "typing.TYPE_CHECKING",
    )
    for child in node.orelse if isinstance(node, ast.If) and for_checker else ast.iter_child_nodes(node):
        yield from _running(child)
