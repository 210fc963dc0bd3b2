import pytest

from game.site.slimming import with_shared_wrappers, without_python_package, without_unused_exports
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


def test_another_runtime_stops_the_build():
    with pytest.raises(BuildError, match=r"slimming\.py"):
        without_unused_exports(SCRIPT.replace("assignWasmExports", "bind"), loader="")
    with pytest.raises(BuildError, match=r"slimming\.py"):
        without_python_package("write({})")
    with pytest.raises(BuildError, match=r"slimming\.py"):
        with_shared_wrappers(SCRIPT)


def test_pyscripts_own_copy_of_its_package_is_left_out():
    script = (
        'write(".",{pyscript:{"__init__.py":"x = {1: {}}","web.py":""}}),code.push("import pyscript as _")'
    )
    assert without_python_package(script) == 'write(".",{}),code.push("import pyscript as _")'
