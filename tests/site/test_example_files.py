import subprocess
import sys

from game.site import sources

LOADED = """
import game, sys
for name, module in sys.modules.items():
    if name.split(".")[0] == "game":
        print(module.__file__)
"""


def test_the_minimal_example_lists_exactly_the_modules_that_the_rules_load():
    listed = sources.toml_file(sources.ROOT / "examples/minimal/pyscript.toml")["files"]
    loaded = subprocess.check_output([sys.executable, "-c", LOADED], cwd=sources.ROOT, text=True)
    assert {str(sources.ROOT / path) for path in listed} == set(loaded.splitlines())
