"""Offline is true, or the page says that it is not."""

import json
import os

import pytest
from playwright.sync_api import expect

from game import Game
from tests.browser.player import STORAGE, Player
from tools import browsers
from tools.samples import SWIRL

EMPTY_CACHES = "caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))"


def copy_is(player, state):
    player.page.wait_for_function("(state) => py2048.offline === state", arg=state)


def played(player):
    game = Game(7)
    player.open("#seed=7").play(game, SWIRL * 4)
    copy_is(player, "ready")
    return game


def go_offline(player, host):
    player.lose(host)
    player.devtools("Network.clearBrowserCache")
    player.expected_errors = ["ERR_CONNECTION_REFUSED"]


def test_after_one_visit_the_game_a_used_coach_and_the_licences_work_with_the_server_gone(player, host):
    game = played(player)
    player.press("h")
    expect(player["#board .mark[data-best]"]).to_be_visible()
    assert player.page.evaluate("py2048.canDownload()")
    go_offline(player, host)
    player.reload().play(game, SWIRL)
    player.shows(game)
    player.press("h")
    expect(player["#board .mark[data-best]"]).to_be_visible()
    player.dialog("history")
    copy_is(player, "ready")
    assert not player.page.evaluate("py2048.canDownload()")
    assert player.page.evaluate("caches.keys()") == [f"{STORAGE}:{host.base}"]
    assert "Mozilla Public License" in player.page.goto(player.url + "NOTICES.txt").text()


def test_a_host_that_adds_markup_and_mistypes_modules_still_works_offline(player, host):
    host.types[".mjs"] = "application/octet-stream"
    host.files["index.html"] = host.files["index.html"].replace(b"</body>", b"<!-- hosted by us --></body>")
    game = played(player)
    go_offline(player, host)
    player.reload().shows(game)


def test_a_cache_that_a_neighbour_emptied_is_filled_again(player, host):
    game = played(player)
    player.page.evaluate(EMPTY_CACHES)
    copy_is(player.reload(), "ready")
    go_offline(player, host)
    player.reload().shows(game)
    player.page.evaluate(EMPTY_CACHES)
    player.page.evaluate("dispatchEvent(new Event('online'))")
    copy_is(player, "unavailable")
    assert player.page.evaluate("py2048.fetchLate('weights.bin').catch(({ cause }) => cause)") == "network"


def test_return_visits_start_from_a_snapshot_and_still_deal_different_games(visitor, host):
    probe = b"\nstart()\nimport js, random\njs.drawn = random.random()\n"
    host.files["index.html"] = host.files["index.html"].replace(b"\nstart()\n", probe)
    player = visitor(first_visit=True)
    played(player)
    seeds, draws = set(), set()
    for _ in range(3):
        assert player.reload().page.evaluate("py2048.snapshot.inUse")
        draws.add(player.page.evaluate("drawn"))
        player.press("n")
        values = player.storage()
        game_id = json.loads(values["py2048:table"])["current"]
        seeds.add(json.loads(values[f"py2048:game:{game_id}"])["seed"])
    assert len(seeds) == len(draws) == 3


@pytest.mark.parametrize("damage", ["bytes.slice(0, 999)", "bytes.with(-1, bytes.at(-1) ^ 1)"])
def test_a_damaged_snapshot_is_never_used(player, host, damage):
    game = played(player)
    player.page.evaluate(f"""async () => {{
      const cache = await caches.open((await caches.keys())[0]);
      const address = (await cache.keys()).find(({{ url }}) => url.includes("snapshots/"));
      const kept = await cache.match(address), bytes = new Uint8Array(await kept.arrayBuffer());
      await cache.put(address, new Response({damage}, kept));
    }}""")
    loads = []
    player.page.on("domcontentloaded", loads.append)
    player.reload().shows(game)
    assert len(loads) == 1 and not player.page.evaluate("py2048.snapshot.inUse")


def test_it_installs_and_after_a_full_quit_the_app_opens_offline_with_every_game(playwright, host, tmp_path):
    def browser():
        """A private window may install nothing, so this is a real profile, with a home for its shortcut."""
        return playwright.chromium.launch_persistent_context(
            tmp_path / "profile",
            executable_path=browsers.chromium_path(playwright.chromium),
            env=os.environ | {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)},
        )

    with browser() as context:
        player = Player(context.new_page(), host.url)
        played(player)
        manifest = player.devtools("Page.getAppManifest")
        assert (
            manifest["errors"]
            == player.devtools("Page.getInstallabilityErrors")["installabilityErrors"]
            == []
        )
        assert {icon["sizes"] for icon in json.loads(manifest["data"])["icons"]} == {"192x192", "512x512"}
        app = {"manifestId": manifest["manifest"]["id"]}
        assert app["manifestId"].startswith(host.url)  # not the whole origin, which neighbours share
        player.devtools("PWA.install", **app)
        player.devtools("PWA.changeAppUserSettings", **app, displayMode="standalone")
        game = Game(8)
        player.follow("#seed=8")
        player.play(game, SWIRL * 2)
    host.stop()

    with browser() as context:
        with context.expect_page() as window:
            context.new_cdp_session(context.pages[0]).send("PWA.launch", app)
        player = Player(window.value, host.url).wait_until("ready")
        assert player.page.evaluate("matchMedia('(display-mode: standalone)').matches")
        player.shows(game)
        player.play(game, SWIRL)
        player.shows(game)
        player.dialog("history")
        expect(player["#games li"]).to_have_count(2)
