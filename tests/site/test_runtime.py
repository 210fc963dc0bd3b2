import gzip
import subprocess
from io import BytesIO
from zipfile import ZipFile

import pytest

from game.site import imports, npm, runtime, sources
from game.site.runtime import archives
from game.site.sources import BuildError

# Modules that a fork might import, each put to use.
FORKS_MODULE = """
import asyncio, base64, dataclasses, html, logging, random, string, traceback
from datetime import datetime
from enum import StrEnum
from fractions import Fraction
from urllib import parse

from pyodide.ffi.wrappers import set_timeout

Way = StrEnum("Way", "LEFT")
print(
    random.Random("seed").choice([7]), base64.urlsafe_b64encode(b"\\xff").decode(), parse.quote("a b"),
    Way.LEFT, dataclasses.make_dataclass("Tile", ["value"])(2), html.unescape("&lt;"),
    logging.getLogger("fork").getEffectiveLevel(), string.Template("$a").substitute(a=1), Fraction(2, 4),
    datetime.strptime("2048", "%Y").year, b"\\x80".decode("cp1252") == "\\u20ac", asyncio.TaskGroup(),
    traceback.format_exception(KeyError(2)),
)
"""
RUN_IN_PYODIDE = """
const [, runtime, stdLibURL, source] = process.argv;
const { loadPyodide } = await import(runtime);
(await loadPyodide({ stdLibURL })).runPython(source);
"""


@pytest.mark.compiles
def test_whatever_a_module_imports_works_in_the_shipped_library(tmp_path):
    (tmp_path / "library.zip").write_bytes(
        gzip.decompress(archives.standard_library({"fork.py": FORKS_MODULE}))
    )
    arguments = [
        (runtime.packages() / "pyodide/pyodide.mjs").as_uri(),
        tmp_path / "library.zip",
        FORKS_MODULE,
    ]
    printed = subprocess.check_output(
        ["node", "--input-type=module", "--eval", RUN_IN_PYODIDE, *arguments], text=True
    )
    assert printed == "7 _w== a%20b left Tile(value=2) < 30 1 1/2 2048 True <TaskGroup> ['KeyError: 2\\n']\n"


@pytest.mark.compiles
def test_what_nothing_imports_stays_out_of_the_download():
    library = ZipFile(BytesIO(gzip.decompress(archives.standard_library(sources.shipped()))))
    assert {"json/__init__.pyc", "pyscript/web.pyc"} <= set(library.namelist())
    assert not [name for name in library.namelist() if name.startswith(("unittest", "xml", "pydoc"))]


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("import tkinter", "imports tkinter, which Python in the browser does not have"),
        ("\nfrom game.cli import report", "game/fork.py, line 2: game.cli is not shipped"),
        ("import pyscript.wbe", "pyscript.wbe is not shipped"),
        ("\n\nimport", "game/fork.py, line 3"),
    ],
)
@pytest.mark.compiles
def test_an_import_that_cannot_work_stops_the_build_by_name(source, problem):
    with pytest.raises(BuildError, match=problem):
        archives.standard_library({"game/fork.py": source})


def test_imports_count_inside_functions_but_not_for_the_type_checker():
    source = "if TYPE_CHECKING:\n    import numpy\nelse:\n    import csv\ndef deal():\n    import random"
    assert [each.module for each in imports.found({"fork.py": source})] == ["csv", "random"]


@pytest.mark.parametrize(
    "damaged",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: bytes(len(data)),
        lambda data: data[:20] + data[21:],
    ],
    ids=["emptied", "cut short", "zeroed", "a byte lost"],
)
def test_a_damaged_archive_is_compiled_again_and_the_host_adds_no_byte(damaged, monkeypatch, tmp_path):
    compiled, compilations = gzip.compress(b"bytecode of the game" * 9, mtime=2048), []

    def compile_archive(program, arguments, folder, failure):
        compilations.append((folder / "archive.pack").write_bytes(compiled))

    monkeypatch.setenv("GAME2048_CACHE", str(tmp_path))
    monkeypatch.setattr(archives, "packages", lambda: tmp_path)
    monkeypatch.setattr(npm, "run", compile_archive)
    assert archives.game_archive() == archives.game_archive() == compiled and len(compilations) == 1
    (cached,) = tmp_path.glob("*.pack")
    cached.write_bytes(damaged(compiled))
    assert archives.game_archive() == cached.read_bytes() == compiled
