import re

from playwright.sync_api import expect

from game import Game
from game.site import build
from tests.browser.words import sentence
from tools.samples import SWIRL


def test_the_single_file_downloads_opens_under_any_name_saves_and_coaches(visitor, tmp_path):
    hosted, file = visitor().open(), tmp_path / "my game (1) ñ.html"
    hosted.dialog("settings")
    file.write_bytes(hosted.download("a[download]"))
    player, game, requests = visitor(first_visit=True), Game(7), []
    player.url = file.as_uri()
    player.page.on("request", lambda request: requests.append(request.url[:5]))
    player.open("#seed=7").play(game, SWIRL * 2)
    player.reload().shows(game)
    player.press("h")
    expect(player["#board .mark[data-best]"]).to_be_visible()
    rows = player.page.evaluate("py2048.qrCode('#seed=7')").split("\n")
    assert [len(row) for row in rows] == [21] * 21 and rows[0][:8] == "11111110" and rows[1][:8] == "10000010"
    assert set(requests) <= {"file:", "blob:", "data:"}
    player.dialog("share")
    shared = player["#share-text"].input_value()
    assert re.fullmatch(rf".+\n(https://\S+)?#seed=7&beat={game.score}&undos=0&hints&rival=\S+", shared)
    hosted.page.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        shared,
    )
    expect(hosted["#settings"]).to_be_hidden()
    expect(hosted["#target"]).to_have_attribute("data-value", str(game.score))
    hosted.shows(Game(7))


def test_links_from_the_single_file_point_at_the_published_site(visitor, tmp_path):
    player = visitor(first_visit=True)
    (tmp_path / "2048.html").write_bytes(build.site(address="https://example.org/2048/")["2048.html"])
    player.url = (tmp_path / "2048.html").as_uri()
    player.open("#seed=7").dialog("share")
    assert player["#share-text"].input_value().endswith("\nhttps://example.org/2048/#seed=7")


def test_a_file_that_is_cut_off_says_so(visitor, site, tmp_path):
    player = visitor(first_visit=True)
    (tmp_path / "2048.html").write_bytes(site["2048.html"][:6_000_000])
    player.url = (tmp_path / "2048.html").as_uri()
    expect(player.open(state="failed")["[role=alert]"]).to_contain_text(sentence("load.cut_off"))
