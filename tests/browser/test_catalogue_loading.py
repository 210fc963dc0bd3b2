"""Which language a player gets, and that they download no other."""

import pytest
from playwright.sync_api import expect

from game.site import build, catalogues, markup
from tests.browser.words import SAY

SPANISH = catalogues.catalogues()["es"]
MATCHES = {
    "zh-TW": "zh-Hant",
    "zh-HK": "zh-Hant",
    "zh-Hant": "zh-Hant",
    "zh-Hant-CN": "zh-Hant",
    "zh": "zh-Hans",
    "zh-CN": "zh-Hans",
    "zh-SG": "zh-Hans",
    "pt-PT": "pt-BR",
    "PT": "pt-BR",
    "es-419": "es",
    "ar-EG": "ar",
    "zh-not a tag": "zh-Hans",
    "xh": "en",
}


def test_the_closest_language_is_chosen_and_arabic_runs_from_the_right(visitor, host):
    texts = catalogues.catalogues()
    texts |= {code: {"language": code} for code in ("ar", "pt-BR", "zh-Hant") if code not in texts}
    with pytest.MonkeyPatch.context() as patch:
        for module in (catalogues, markup):
            patch.setattr(module, "catalogues", lambda: texts)
        host.files = build.site()
    host.hold("pyodide.asm.wasm")
    player = visitor(locale="en-GB").open(state="loading")
    for tag, code in MATCHES.items():
        assert player.page.evaluate("(language) => py2048.applySettings({ language })", tag) == code, tag
        expect(player["html"]).to_have_attribute("lang", code)
        expect(player["html"]).to_have_attribute("dir", "rtl" if code == "ar" else "ltr")


def test_only_the_players_own_catalogue_is_downloaded_and_it_works_offline(visitor, host):
    player = visitor(locale="es-419").open()
    player.page.wait_for_function("() => py2048.offline === 'ready'")
    assert [name for name in host.requested if name.endswith(".json")] == [host.path_of("es.json")]
    player.lose(host)
    player.devtools("Network.clearBrowserCache")
    player.expected_errors = ["ERR_CONNECTION_REFUSED"]
    player.reload().dialog("settings")
    expect(player["[data-text='settings.theme']"]).to_have_text(SPANISH["settings.theme"])
    assert player.page.evaluate("JSON.parse(py2048.catalogue('es'))") == SPANISH
    assert player.page.evaluate("py2048.fetchCatalogue('zh-Hans').catch(({ cause }) => cause)") == "network"
    player["select[name=language]"].select_option("ja")
    expect(player["#alert"]).not_to_be_empty()
    expect(player["select[name=language]"]).to_have_value("auto")
    choice = player["select[name=language]"]
    choice.focus()
    for code in choice.locator("option").evaluate_all("(all) => all.map(({ value }) => value)")[1:]:
        player.press("ArrowDown")
        stored = code in ("en", "es")
        expect(player["#alert"]).to_be_empty() if stored else expect(player["#alert"]).not_to_be_empty()
        expect(choice).to_have_value(code)
    choice.select_option("auto")
    assert player.page.evaluate("py2048.qrCode('#seed=7')").startswith("1111111")
    player.press("Escape")
    player.follow("#size=3x3")
    player.click("#hint")
    expect(player["#alert-download"]).to_be_visible()
    expect(player.reload()["#undo"]).to_have_text(SPANISH["page.undo"])


def test_a_slow_language_shows_progress_and_a_missing_coach_is_offered(player, host):
    player.open("#size=3x3").wait_for_offline_copy()
    table = host.path_of("3x3.bin")
    away = host.files.pop(table)
    player.expected_errors = ["404 (Not Found)"]
    player.click("#hint")
    expect(player["#alert"]).to_contain_text("needs one download")
    player.click("#alert-download")
    expect(player["#alert"]).to_contain_text(SAY("error.coach_still_offline"))
    host.files[table] = away
    player.click("#alert-download")
    expect(player["#toast"]).to_contain_text("ready for this board")
    assert player.page.evaluate("py2048.isKept('3x3.bin')")

    host.hold("es.json")
    player.dialog("settings")
    player["select[name=language]"].select_option("es")
    expect(player["#busy-progress"]).to_be_visible()
    player.click("#busy-cancel")
    player["select[name=language]"].blur()
    expect(player["select[name=language]"]).to_have_value("auto")
    player["select[name=language]"].select_option("es")
    expect(player["#busy-progress"]).to_be_visible()
    expect(player["html"]).to_have_attribute("lang", "en")
    host.released.set()
    expect(player["html"]).to_have_attribute("lang", "es")
    expect(player["#busy"]).to_be_hidden()


def test_without_its_catalogue_the_whole_screen_is_in_english(visitor, host):
    del host.files[host.path_of("es.json")]
    player = visitor(locale="es")
    player.expected_errors = ["404"]
    expect(player.open()["#new-game"]).to_have_text(SAY("page.new_game"))


def test_the_single_file_has_every_catalogue(visitor, site, tmp_path):
    (tmp_path / "2048.html").write_bytes(site["2048.html"])
    player = visitor(locale="es")
    player.url = (tmp_path / "2048.html").as_uri()
    assert player.open().page.evaluate("JSON.parse(py2048.catalogue('es'))") == SPANISH
    chinese = player.page.evaluate("py2048.fetchCatalogue('zh-Hans').then(JSON.parse)")
    assert chinese == catalogues.catalogues()["zh-Hans"]
