"""One source: CPython, Pyodide and MicroPython play the same games, and read the same keys and swipes."""

import json
import subprocess
import sys

import pytest

from game import Game
from game.site import opening_files, runtime
from tools.samples import SWIRL

GAMES = [(0, 4, 4), (7, 2, 2), (20261225, 3, 5), (2**64 - 1, 8, 8), (2**40 + 1, 5, 2)]
TURNS = 30

SCRIPT = f"""
import json
from game.core.controls import VIM_KEYS, Key, Swipe, bindings, key_intent
from game.opening.forecast import forecast
from game.opening.sketch import Sketch, unsealed

def played(seed, rows, columns):
    sketch = Sketch(forecast({{}}, "#seed=%d&size=%dx%d" % (seed, rows, columns), "2026-12-25", "0" * 22))
    motions = [sketch.move(way, 100) for way in {[way.value for way in SWIRL]} * {TURNS}]
    return [sketch.cells, sketch.score, motions, unsealed(sketch.text(), 1)]

def swiped(x, y):
    swipe = Swipe()
    swipe.press(1, 0.5, 0, primary=True)
    return swipe.release(1, x, y)

keys = [("ArrowUp", ""), ("KeyW", "z"), ("KeyZ", "\\u044f"), ("KeyH", "H"), ("Digit2", "\\xe9"), ("", "")]
intents = [
    key_intent(Key(code, character, shift=shift, control=control), bindings(chosen), on_board=True)
    for code, character in keys for chosen in ("", VIM_KEYS) for shift in (0, 1) for control in (0, 1)
]
swipes = [swiped(x, y) for x in (-60, 0, 20.4, 55) for y in (-50, 3, 70)]
print(json.dumps([[played(*game) for game in {GAMES}], intents, swipes]))
"""

UNDER_NODE = """
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
const { loader, files, script } = JSON.parse(readFileSync(0, "utf8"));
const { loadPyodide, loadMicroPython } = await import(pathToFileURL(loader));
const python = await (loadPyodide ?? loadMicroPython)({});
for (const [path, source] of Object.entries(files)) {
  python.FS.mkdirTree(`/ours/${path.slice(0, path.lastIndexOf("/") + 1)}`);
  python.FS.writeFile(`/ours/${path}`, source);
}
python.runPython(`import sys; sys.path.append("/ours")\\n${script}`);
"""


def printed(command, given=""):
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def under_cpython():
    return printed([sys.executable, "-c", SCRIPT])


def test_the_opening_plays_as_the_rules_do(under_cpython):
    for deal, (cells, score, *_) in zip(GAMES, under_cpython[0], strict=True):
        game = Game(*deal)
        for direction in SWIRL * TURNS:
            game.move(direction)
        assert (tuple(cells), score) == (game.board.cells, game.score)


@pytest.mark.parametrize("loader", ["pyodide/pyodide.mjs", f"{opening_files.PACKAGE}/micropython.mjs"])
def test_the_browsers_interpreters_agree_with_cpython(under_cpython, loader):
    job = {
        "loader": str(runtime.packages() / loader),
        "files": opening_files.opening_sources(),
        "script": SCRIPT,
    }
    assert printed(["node", "--input-type=module", "-e", UNDER_NODE], json.dumps(job)) == under_cpython
