"""What the page tells a player about the offline copy and about updates."""

from playwright.sync_api import expect

from game import Game
from game.site import assets, build
from game.site.catalogues import catalogues
from tools.samples import SWIRL

ENGLISH = catalogues()["en"]


def test_the_menu_says_that_offline_is_ready_and_the_download_explains_itself_there(player, host):
    player.open().page.wait_for_function("() => py2048.offline === 'ready'")
    player.lose(host)
    player.expected_errors = ["ERR_CONNECTION_REFUSED"]
    player.click("#open-menu")
    expect(player["#offline-state"]).to_have_text(ENGLISH["offline.ready"])
    player.click("#open-settings")
    player.click("#download-game")
    expect(player["[role=alert]"]).to_have_text(ENGLISH["error.download_offline"])


def test_a_hint_that_needs_the_update_says_so_and_one_tap_takes_it(player, host, monkeypatch):
    late = assets.late_files()
    coach = [name for name in late if name.endswith(".bin")]
    monkeypatch.setattr(assets, "late_files", lambda: late | {name: late[name] + b"\0" for name in coach})
    next_build, game = build.site(), Game(7)
    player.expected_errors = ["404 (Not Found)"]
    # So that the old tab has fetched no part of the coach when the deploy comes.
    for name in coach:
        next_build.pop(host.path_of(name), None)  # the workshop's copy, which was not changed
        del host.files[host.path_of(name)]
    player.open("#seed=7").play(game, SWIRL * 4)
    player.page.wait_for_function("() => py2048.offline === 'ready'")
    old_id, host.files = player["html"].get_attribute("data-build"), next_build
    player.press("h")
    expect(player["[role=alert]"]).to_have_text(ENGLISH["error.update_waiting"])
    with player.page.expect_navigation(wait_until="commit"):
        player.click("#alert-update")
    player.wait_until("ready").shows(game)
    assert player["html"].get_attribute("data-build") != old_id
