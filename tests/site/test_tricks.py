import subprocess
import zlib

import pytest

from game.site import runtime, sources
from game.site.assets import Assets
from game.site.runtime import npm_files, tricks
from game.site.sources import BuildError

# What a new release might do to the real scripts, and the trick that it would break.
RELEASES = [
    ("pyodide.mjs", "_loadSnapshot", "loadSnapshot", "memory snapshot"),
    ("pyodide.asm.mjs", "_makeSnapshot", "canSnapshot", "memory snapshot"),
    ("pyodide.asm.mjs", "makeMemorySnapshot", "snapshot", "memory snapshot"),
    ("pyodide.asm.mjs", "[1],", "[3],", "snapshot without blank pages"),
    ("pyodide.asm.mjs", 'Module["HEAP8"]=', "", "snapshot without blank pages"),
    ("pyodide.asm.mjs", "assignWasmExports", "bindExports", "no unused exports"),
    ("pyodide.asm.mjs", "=instance.exports;", "={...instance.exports};", "no unused exports"),
    ("pyodide.asm.mjs", "GOT", "offsets", "no unused exports"),
    ("pyodide.asm.mjs", "rawRun", "runRaw", "paced imports"),
    ("pyodide.mjs", "python_stdlib.zip", "stdlib.zip", "checked downloads"),
    ("pyodide.mjs", "pyodide.asm.wasm", "pyodide.wasm", "checked downloads"),
    ("pyodide.mjs", "fetch(", "request(", "checked downloads"),
    ("pyodide.mjs", "instantiateStreaming", "compileStreaming", "checked downloads"),
    ("pyodide.asm.mjs", '"Suspending"in', '"promising"in', "no stack switching"),
    ("core-", "getAllKeys", "getAll", "no package cache"),
    ("core-", "indexedDB.open", "caches.open", "no package cache"),
    ("core-", "{loadPyodide:", "{createPyodide:", "early Pyodide"),
    ("core-", ".stderr(", ".error(", "early Pyodide"),
    ("core-", "import pyscript as", "import pyscript_core as", "compiled PyScript package"),
    ("micropython.mjs", "let Module=", "const Module=", "checked MicroPython"),
    ("micropython.mjs", "Module.instantiateWasm", "Module.instantiate", "checked MicroPython"),
    ("micropython.mjs", "navigator.userAgent", "globalThis.navigator.userAgent", "no user agent"),
]
RUN_ENGINE = """
const [, loader, engine] = process.argv;
const createPyodideModule = (await import(engine)).default;
const pyodide = await (await import(loader)).loadPyodide({ createPyodideModule });
const linked = [pyodide._module, pyodide._module.LDSO.loadedLibsByName.__main__.exports];
console.log(Math.max(...linked.map((names) => Object.keys(names).length)), await pyodide.runPythonAsync(`
import asyncio, js, zlib
from pyodide.ffi import to_js
await asyncio.sleep(0)
js.JSON.stringify(to_js([zlib.crc32(b"2048"), js.Array.of(1, 2).map(lambda n, *_: 2**n)]))
`));
"""


@pytest.mark.parametrize(("file", "old", "new", "trick"), RELEASES)
def test_a_release_that_breaks_a_trick_stops_the_build_and_names_only_it(monkeypatch, file, old, new, trick):
    real = sources.text
    monkeypatch.setattr(
        sources,
        "text",
        lambda path: real(path).replace(old, new) if path.name.startswith(file) else real(path),
    )
    with pytest.raises(BuildError) as failure:
        Assets.built()
    assert [each.name for each in tricks.TRICKS if f'"{each.name}"' in str(failure.value)] == [trick]


def test_the_pinned_releases_pass_and_every_trick_is_tried_and_explained():
    tricks.check(runtime.packages())
    guide = sources.text(sources.ROOT / "docs/upgrading.md").lower()
    for trick in tricks.TRICKS:
        assert trick.name in {release[-1] for release in RELEASES}
        assert (sources.HERE / "runtime" / trick.our_file).is_file()
        assert f"| {trick.name.lower()} |" in guide


def test_the_edited_scripts_are_still_javascript_and_have_their_edits(tmp_path):
    [core] = (data for name, data in npm_files.pyscript_files().items() if name.startswith("core-"))
    assert b"def when(" not in core and b'("import pyscript as _pyscript")' in core
    loader = npm_files.micropython_files()["micropython.js"]
    assert loader.count(b"options.instantiateWasm") == 1
    for script in (core, loader):
        (tmp_path / "script.mjs").write_bytes(script)
        subprocess.run(["node", "--check", tmp_path / "script.mjs"], check=True)


@pytest.mark.compiles
def test_the_engine_links_few_exports_and_still_runs_python(tmp_path):
    engine = tmp_path / "engine.mjs"
    engine.write_bytes(npm_files.pyodide_files()["pyodide.asm.mjs"])
    scripts = [(runtime.packages() / "pyodide/pyodide.mjs").as_uri(), engine.as_uri()]
    printed = subprocess.check_output(
        ["node", "--input-type=module", "--eval", RUN_ENGINE, *scripts], text=True
    )
    linked, result = printed.split()
    assert int(linked) < 3000 and result == f"[{zlib.crc32(b'2048')},[2,4]]"
