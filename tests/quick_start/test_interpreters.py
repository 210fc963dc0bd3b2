"""One source: CPython and MicroPython play the same games, word them alike, and read the same input."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from game import Game
from game.formats import migrations
from game.quick_start.saved_games import VERSIONS
from game.site import catalogues, quick_start_files, runtime
from game.site.runtime.tricks import MICROPYTHON
from tools.samples import SWIRL

TESTS = Path(__file__).parents[1]
GAMES = [(0, 4, 4), (7, 2, 2), (20261225, 3, 5), (2**64 - 1, 8, 8), (2**40 + 1, 5, 2)]
TURNS = 30
SAMPLES = [
    "v1/localStorage.json",
    "v2/localStorage.json",
    "v2/opening.json",
    "v3/opening.json",
    "v3/reset.json",
]
LINKS = [
    "",
    "#daily",
    "#daily=2026-01-05",
    "#seed=9&beat=999999999999999",
    "#seed=9&beat=40&undos=2&hints&from=Zo%C3%AB",
    "#board=zz00&score=999999999999",
    "#board=7700000000000000",
    "#size=5x5",
    "#lesson=1",
]
GIVEN = {
    "words": catalogues.quick_start_words(),
    "samples": [json.loads((TESTS / "samples" / name).read_bytes()) for name in SAMPLES],
}

SCRIPT = f"""
import json
from game.core import captions, narration
from game.core.controls import VIM_KEYS, Key, Swipe, bindings, key_intent
from game.core.wording import Wording
{(TESTS / "quick_start/visits.py").read_text()}
given = json.loads({json.dumps(GIVEN)!r})
say = Wording(given["words"], given["words"])
swirl = {[way.value for way in SWIRL]}

def told(session, intents):
    heard = []
    for intent in intents:
        game, slid = session.game, session.play(intent, "single", 100)
        scene = session.scene()
        if slid and intent in swirl:
            words = narration.move(say, scene, intent, slid, game.turn(game.moves - 1)[1])
        else:
            words = narration.arrival(say, scene, "undo")
        heard.append([plain(scene), captions.tip(say, scene), narration.with_outcome(say, scene, words)])
    return heard

def played(seed, rows, columns):
    return told(opened(Tab({{}}, "#seed=%d&size=%dx%d" % (seed, rows, columns))), swirl * {TURNS})

def returned(values, link):
    session = opened(Tab(values, link))
    intents = ["undo"] * 4 + ["redo"] + swirl + ["new-game", "undo", "redo", "left", "go-back"]
    return session and [told(session, intents), plain(opened(Tab(values, name="2")).scene())]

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
returns = [returned(dict(values), link) for values in given["samples"] for link in {LINKS}]
print(json.dumps([[played(*game) for game in {GAMES}], returns, intents, swipes]))
"""

UNDER_NODE = """
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
const { loader, bytecode, script } = JSON.parse(readFileSync(0, "utf8"));
const python = await (await import(pathToFileURL(loader))).loadMicroPython({});
python.FS.writeFile("quick_start.mpy", Uint8Array.from(bytecode));
Object.assign(globalThis, { document: {}, matchMedia() {}, py2048: { addTile() {}, placeTile() {} } });
python.runPython(script);
"""


def printed(command, given=""):
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def under_cpython():
    return printed([sys.executable, "-"], SCRIPT)


def test_the_quick_start_plays_as_the_rules_do(under_cpython):
    for deal, [*_, (scene, _, _)] in zip(GAMES, under_cpython[0], strict=True):
        game = Game(*deal)
        for direction in SWIRL * TURNS:
            game.move(direction)
        assert (tuple(scene["board"][1]), scene["score"]) == (game.board.cells, game.score)


def test_the_quick_start_reads_todays_version_of_each_format():
    formats = {"table": migrations.NAVIGATION, "page": migrations.GAME}
    assert {
        name: (formats.get(name) or getattr(migrations, name.upper())).version for name in VERSIONS
    } == VERSIONS


def test_micropython_agrees_with_cpython(under_cpython):
    job = {
        "loader": str(runtime.packages() / MICROPYTHON / "micropython.mjs"),
        "bytecode": list(quick_start_files.bytecode()),
        "script": re.sub(r"from game\S* import", "from quick_start import", SCRIPT),
    }
    assert printed(["node", "--input-type=module", "-e", UNDER_NODE], json.dumps(job)) == under_cpython
