import json
import re

import pytest
from playwright.sync_api import expect

from game import Direction, Game
from game.formats.envelope import unsealed
from game.site import build, sources
from tests.browser.player import Player
from tools import browsers
from tools.samples import SWIRL

WATCH = """async () => {
  self.registration = await navigator.serviceWorker.ready;
  await registration.update();
  self.outcome = new Promise((resolve) => registration.addEventListener("updatefound", () => {
    const worker = registration.installing;
    worker.onstatechange = () => ["activated", "redundant"].includes(worker.state) && resolve(worker.state);
  }));
}"""
UPDATE = "registration.update().then(() => outcome)"
CACHED = """async () => {
  const names = await caches.keys();
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return [names, requests.flat().map(({ url }) => url)];
}"""


@pytest.fixture(scope="module")
def next_build():
    """A build whose Python differs, as its first tip shows."""
    shipped = sources.shipped()
    shipped["game/locales/en.json"] = shipped["game/locales/en.json"].replace("Goal: the", "Updated: the")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "shipped", lambda: shipped)
        return build.site()


def played(player):
    game = Game(7)
    player.open("#seed=7").play(game, SWIRL * 4)
    player.wait_for_offline_copy()
    return game


def test_after_one_visit_the_game_and_a_used_coach_play_with_the_server_gone(player, host):
    game = played(player)
    player.press("h")
    expect(player["#board .mark[data-best]"]).to_be_visible()
    host.stop()
    player.devtools("Network.clearBrowserCache")
    player.reload().play(game, SWIRL)
    player.shows(game)
    player.press("h")
    expect(player["#board .mark[data-best]"]).to_be_visible()
    player.dialog("history")
    assert all(name.startswith("py2048") for name in player.page.evaluate(CACHED)[0])


def test_an_update_waits_for_the_next_visit_and_fetches_only_what_changed(player, host, next_build):
    game = played(player)
    player.reload().devtools("Network.clearBrowserCache")
    player.page.evaluate(WATCH)
    old_archive = host.path_of("game.pack")
    host.files, host.requested = dict(next_build), []
    assert player.page.evaluate(UPDATE) == "activated"
    assert {name.rpartition("/")[2] for name in host.requested} == {
        "service-worker.js",
        "index.html",
        "game.pack",
    }
    player.play(game, SWIRL)
    player.shows(game)
    expect(player["#tip"]).to_contain_text("Goal")
    player.reload().shows(game)
    expect(player["#tip"]).to_contain_text("Updated")
    player.page.evaluate(
        f"async (old) => {{ while ((await ({CACHED})())[1].some((url) => url.endsWith(old))); }}", old_archive
    )
    host.stop()
    player.reload().shows(game)


@pytest.mark.parametrize("fault", ["missing", "stale"])
def test_an_interrupted_update_leaves_the_old_build_whole(player, host, next_build, fault):
    game, old = played(player), host.files
    player.page.evaluate(WATCH)
    player.expected_errors = ["integrity"]
    host.files = dict(next_build)
    if fault == "missing":
        del host.files[host.path_of("game.pack")]
    else:
        host.files["index.html"] = old["index.html"]
    assert player.page.evaluate(UPDATE) == "redundant"
    host.stop()
    player.reload().shows(game)
    expect(player["#tip"]).to_contain_text("Goal")


def test_a_damaged_offline_copy_is_mended_by_retry(player, host):
    game = played(player)
    player.expected_errors = [""]
    player.page.evaluate(
        "async (url) => (await caches.open((await caches.keys())[0])).put(url, new Response('junk'))",
        host.path_of("stdlib.pack"),
    )
    player.page.reload()
    with player.page.expect_navigation(wait_until="commit"):
        player.wait_until("failed")["#retry"].click()
    player.wait_until("ready").shows(game)


def test_return_visits_start_from_a_snapshot_and_still_deal_different_games(player):
    played(player)
    seeds = set()
    for _ in range(3):
        assert player.reload().page.evaluate("py2048.snapshot.inUse")
        player.press("n")
        values = player.storage()
        game_id = unsealed(values["py2048:table"])["current"]
        seeds.add(unsealed(values[f"py2048:game:{game_id}"])["seed"])
    assert len(seeds) == 3


@pytest.mark.parametrize("damage", ["bytes.slice(0, 999)", "bytes.fill(7)", "bytes.fill(0, 999)"])
def test_a_damaged_snapshot_costs_only_a_plain_start(player, damage):
    game = played(player)
    player.expected_errors = [""]
    player.page.evaluate(f"""async () => {{
      const cache = await source.cache(), kept = await cache.match(snapshotURL);
      const bytes = new Uint8Array(await kept.arrayBuffer());
      await cache.put(snapshotURL, new Response({damage}, kept));
    }}""")
    player.page.add_init_script(
        """new MutationObserver(() => { sessionStorage[document.documentElement.dataset.state] = "seen" })
          .observe(document, { subtree: true, attributeFilter: ["data-state"] })"""
    )
    player.page.reload(wait_until="commit")
    expect(player["html"]).to_have_attribute("data-state", "ready")
    player.shows(game)
    assert player.page.evaluate("Object.keys(sessionStorage)") == ["ready"]
    assert not player.page.evaluate("py2048.snapshot.inUse")


def test_it_can_be_installed(playwright, url, tmp_path):
    # A private window may install nothing, so this takes a real profile.
    path = browsers.chromium_path(playwright.chromium)
    with playwright.chromium.launch_persistent_context(tmp_path, executable_path=path) as context:
        player = Player(context.new_page(), url).open()
        player.wait_for_offline_copy()
        manifest = player.devtools("Page.getAppManifest")
        assert (
            manifest["errors"] == []
            and player.devtools("Page.getInstallabilityErrors")["installabilityErrors"] == []
        )
        assert {icon["sizes"] for icon in json.loads(manifest["data"])["icons"]} == {"192x192", "512x512"}


def test_the_single_file_downloads_opens_under_any_name_saves_and_coaches(visitor, tmp_path):
    hosted, file = visitor().open(), tmp_path / "my game (1) ñ.html"
    hosted.dialog("settings")
    file.write_bytes(hosted.download("a[download]"))
    player, game, requests = visitor(), Game(7), []
    player.url = file.as_uri()
    player.page.on("request", lambda request: requests.append(request.url[:5]))
    player.open("#seed=7").play(game, SWIRL * 2)
    player.reload().shows(game)
    player.press("h")
    expect(player["#board .mark[data-best]"]).to_be_visible()
    assert set(requests) <= {"file:", "blob:", "data:"}
    player.dialog("share")
    shared = player["#share-text"].input_value()
    assert re.fullmatch(r"(https://\S+)?#seed=7", shared)
    hosted.page.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        shared,
    )
    expect(hosted["#settings"]).to_be_hidden()
    hosted.shows(Game(7))


def test_links_from_the_single_file_point_at_the_published_site(player, tmp_path):
    (tmp_path / "2048.html").write_bytes(build.site(address="https://example.org/2048/")["2048.html"])
    player.url = (tmp_path / "2048.html").as_uri()
    player.open("#seed=7").press(Direction.UP)
    player.dialog("share")
    assert player["#share-text"].input_value() == "https://example.org/2048/#seed=7"
