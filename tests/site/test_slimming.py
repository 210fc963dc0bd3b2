import pytest

from game.site.linking import without_unused_exports
from game.site.sources import BuildError

SCRIPT = (
    "function receive(instance){wasmExports=instance.exports;wasmExports.start()}"
    "var _free,_unused,_for_loader,_None;function assignWasmExports(wasmExports){"
    '_free=Module["_free"]=wasmExports["free"];_unused=Module["_unused"]=wasmExports["unused"];'
    '_for_loader=Module["_for_loader"]=wasmExports["for_loader"];'
    '_None=Module["_None"]=wasmExports["None"].value>>>0}'
    "_free(Module._None)"
)


def test_an_export_stays_only_if_a_script_names_it():
    script = without_unused_exports(SCRIPT, loader="module._for_loader()")
    assert "unused" not in script
    assert "var _free,_for_loader,_None;" in script
    assert "['None', 'for_loader', 'free', 'start']" in script


def test_another_pyodide_stops_the_build():
    with pytest.raises(BuildError, match=r"linking\.py"):
        without_unused_exports(SCRIPT.replace("assignWasmExports", "bind"), loader="")
