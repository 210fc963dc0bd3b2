import json
import re

import pytest

from game.site import runtime, sources
from game.site.notices import notices
from game.site.runtime.npm_files import pyodide_files
from game.site.sources import BuildError

# By a name that gives each away in Pyodide's files.
BUILT_IN = {
    b"ffi_call": "libffi",
    b"ZSTD_": "zstd",
    b"hiwire_": "hiwire",
    b"emscripten_": "Emscripten",
    b"StackFrame": "stackframe",
    b"MiniLZ4": "MiniLZ4",
    b"expat_": "Expat",
    b"libmpdec": "mpdecimal",
    b"BZ2_": "bzip2",
    b"lzma_": "liblzma",
    b"sqlite3_": "SQLite",
    b"mimalloc": "mimalloc",
    b"inflate": "zlib",
}


def test_the_game_and_every_part_of_the_runtime_are_named():
    text, shipped = notices(), b"".join(pyodide_files().values())
    for name in (
        "Gabriele Cirulli",
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "Apache License",
        "musl",
        "@codemirror/view",
        "Neither the name of Google, Inc.",
        "def without_unused_exports",
    ):
        assert name in text
    for trace, name in BUILT_IN.items():
        assert trace in shipped and name in text, name


def test_every_package_bundled_into_pyscript_has_a_whole_licence():
    (source_map,) = sources.listed(runtime.packages() / "@pyscript/core/dist", "core-*.js.map")
    paths = "\n".join(sources.json_file(source_map)["sources"])
    bundled = set(re.findall(r".*node_modules/((?:@[^/]+/)?[^/]+)", paths))
    assert "codedent" in bundled
    parts = re.split(r"^-- (.*) --$", notices(), flags=re.MULTILINE)
    texts = {
        name: text for names, text in zip(parts[1::2], parts[2::2], strict=True) for name in names.split(", ")
    }
    for name in bundled:
        assert "Copyright" in texts[name] and "AS IS" in texts[name], name


def test_a_package_with_no_licence_text_stops_the_build(monkeypatch, tmp_path):
    (tmp_path / "newcomer").mkdir()
    (tmp_path / "newcomer" / "package.json").write_text(json.dumps({"name": "newcomer", "license": "MIT"}))
    monkeypatch.setattr(runtime, "packages", lambda: tmp_path)
    with pytest.raises(BuildError, match="newcomer"):
        notices()
