"""Follows docs/make-it-yours.md in a copy of the project, and plays the result beside the original."""

import json
import re
import subprocess
import sys

from playwright.sync_api import expect

from game import Game
from game.site import sources
from tests import checkouts
from tests.browser.colours import tile_faults
from tests.browser.player import STORAGE
from tools.samples import SWIRL

SPILLING = """() => [...document.querySelectorAll("h1, #screen button")].filter((element) => {
  const text = new Range();
  text.selectNodeContents(element.querySelector("[data-text]:not(.unseen)") ?? element);
  const room = element.matches("h1") ? element.parentElement : element;
  const [inner, outer] = [text.getBoundingClientRect(), room.getBoundingClientRect()];
  return inner.left < outer.left - 0.5 || inner.right > Math.min(outer.right + 0.5, innerWidth);
}).map((element) => element.textContent)"""


def follow_the_guide(checkout):
    """Each line of a block takes the place of the first that begins as it does, or is added."""
    guide = sources.text(checkout / "docs/make-it-yours.md")
    for name, block in re.findall(r"```\w+ (\S+)\n(.*?)```", guide, flags=re.DOTALL):
        path = checkout / name
        lines = [] if path.suffix == ".json" else sources.text(path).splitlines()
        for new in block.splitlines():
            start = re.match(r".*?( = | \{|: |$)", new)[0]
            place = next((at for at, old in enumerate(lines) if old.startswith(start)), len(lines))
            lines[place : place + 1] = [new]
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def built(checkout):
    command = [sys.executable, "-m", "game", "build", "_site"]
    subprocess.run(command, cwd=checkout, env=checkouts.environment(), check=True)
    folder = checkout / "_site"
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sources.listed(folder, "**/*")}


def test_a_fork_has_its_own_name_colours_language_and_saves(checkout, visitor, host):
    follow_the_guide(checkout)
    with (checkout / "game/browser/main.py").open("a", encoding="utf-8") as wiring:
        wiring.write("import random\n")  # any standard module may be used
    # These tests may be running in a fork that took the guide's word, and the two copies must differ.
    storage, identity = f"{STORAGE}-fork", checkout / "site.toml"
    assert 'storage = "riverside-tiles"' in sources.text(identity)
    identity.write_text(sources.text(identity).replace('"riverside-tiles"', f'"{storage}"'), encoding="utf-8")
    files = built(checkout)
    manifest = json.loads(files["manifest.webmanifest"])
    assert (manifest["name"], manifest["theme_color"]) == ("Riverside Tiles", "#eef5f9")
    host.files |= {f"fork/{name}": data for name, data in files.items()}

    original, game = visitor(size=(360, 640), locale="de-AT"), Game(7)
    original.open("#seed=7").play(game, SWIRL * 4)
    fork = visitor(original.page.context)
    fork.url = host.url + "fork/index.html"
    fork.open()
    assert (fork.number("score"), fork.number("best")) == (0, 0) and game.score
    expect(fork.page).to_have_title("Riverside Tiles")
    expect(fork["h1"]).to_have_text("Riverside Tiles")
    expect(fork["meta[name=theme-color]"]).to_have_attribute("content", "#eef5f9")
    expect(fork["#undo"]).to_have_text("Rückgängig")
    assert fork.page.evaluate(SPILLING) == []

    fork.press(*SWIRL)
    fork.dialog("history")
    fork.page.wait_for_function("() => py2048.offline === 'ready'")
    databases = "indexedDB.databases().then((all) => all.map(({ name }) => name))"
    assert storage in fork.page.evaluate(databases)
    assert f"{storage}:/someone/2048/fork/" in fork.page.evaluate("caches.keys()")
    original.reload().shows(game)

    fork.reload().dialog("settings")
    fork["select[name=theme]"].select_option("sand")
    expect(fork["meta[name=theme-color]"]).to_have_attribute("content", "#f4ead5")
    assert tile_faults(fork.page) == []
