"""A deploy reaches the players who have an earlier build, whole or not at all."""

import re

import pytest
from playwright.sync_api import expect

from game import Game
from game.coach.plans import PAST_2048
from game.site import assets, build, sources
from tools.samples import SWIRL

LOOK_FOR_UPDATE = """navigator.serviceWorker.ready.then(async (registration) => {
  const worker = (await registration.update()).installing;
  await new Promise((resolve) => { worker.onstatechange = resolve });
  return worker.state;
})"""
CACHED = "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url)"


@pytest.fixture(scope="module")
def next_build():
    """A build with other Python and other weights."""
    shipped, late = sources.shipped(), assets.late_files()
    shipped["game/__init__.py"] += "\nUPDATED = True\n"
    # The workshop lists them too, so the patch below does not take them out of the site.
    replaced = ("weights.bin", PAST_2048.file_name)
    old_weights = {f"assets/{assets.short_hash(late[name])}/{name}" for name in replaced}
    late |= {name: late[name] + b"\0" for name in replaced}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "shipped", lambda: shipped)
        patch.setattr(assets, "late_files", lambda: late)
        return {path: data for path, data in build.site().items() if path not in old_weights}


def build_id(files):
    return re.search(rb'data-build="(\w+)"', files["index.html"])[1].decode()


def runs(player, files):
    expect(player["html"]).to_have_attribute("data-build", build_id(files))


def played(player):
    game = Game(7)
    player.open("#seed=7").play(game, SWIRL * 4)
    player.page.wait_for_function("() => py2048.offline === 'ready'")
    player.wait_until_kept("to-2048.bin")  # it comes unasked
    return game


def test_an_update_waits_for_the_next_visit_and_fetches_only_what_changed(player, host, next_build):
    game, old, old_archive = played(player), host.files, host.path_of("game.pack")
    player.devtools("Network.clearBrowserCache")
    assert not player.page.evaluate("py2048.updateWaiting")
    host.files, host.requested = dict(next_build), []
    assert player.page.evaluate(LOOK_FOR_UPDATE) == "installed"
    player.page.wait_for_function("() => py2048.updateWaiting")
    fetched = {name.rpartition("/")[2] for name in host.requested}
    assert fetched == {"service-worker.js", "index.html", "game.pack"}
    player.play(game, SWIRL)
    runs(player, old)
    player.reload().shows(game)
    runs(player, next_build)
    player.page.wait_for_function("() => py2048.offline === 'ready'")
    assert not player.page.evaluate("py2048.updateWaiting")
    assert not any(url.endswith(old_archive) for url in player.page.evaluate(CACHED))
    # A worker that took over from under an open tab could leave a reload hanging.
    assert player.page.evaluate("navigator.serviceWorker.ready.then(({ waiting }) => waiting !== null)")
    host.stop()
    player.reload().shows(game)
    assert "Mozilla Public License" in player.page.goto(player.url + "NOTICES.txt").text()


def test_an_old_tab_that_misses_its_weights_learns_of_the_update_and_takes_it(player, host, next_build):
    game = played(player)
    player.expected_errors = ["404 (Not Found)"]
    host.files = dict(next_build)
    assert player.page.evaluate("py2048.fetchLate('weights.bin').catch(({ cause }) => cause)") == "update"
    assert player.page.evaluate("py2048.updateWaiting")
    with player.page.expect_navigation(wait_until="commit"):
        player.page.evaluate("void py2048.update()")
    player.wait_until("ready").shows(game)
    runs(player, next_build)


@pytest.mark.parametrize("fault", ["missing", "stale", "cut off"])
def test_an_interrupted_update_leaves_the_old_build_whole(player, host, next_build, fault):
    game, old = played(player), host.files
    host.files = dict(next_build)
    if fault == "missing":
        del host.files[host.path_of("game.pack")]
    else:
        host.files["index.html"] = old["index.html"] if fault == "stale" else next_build["index.html"][:-99]
    assert player.page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    assert not player.page.evaluate("py2048.updateWaiting")
    host.stop()
    player.reload().shows(game)
    runs(player, old)


def test_a_hint_that_needs_a_replaced_file_offers_the_update(player, host, next_build):
    played(player)
    player.expected_errors = ["404 (Not Found)"]
    host.files = dict(next_build)
    player.follow("#board=b100000000000000")
    player.press("h")
    expect(player["#alert"]).to_contain_text("A new version is ready")
    expect(player["#alert-update"]).to_be_visible()
