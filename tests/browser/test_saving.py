import json

import pytest
from playwright.sync_api import expect

from game import Direction, Game
from game.rules.board import STANDARD
from tests.browser.player import STORAGE, Player
from tests.browser.words import sentence
from tests.storage.test_samples import V1
from tools import browsers
from tools.samples import SWIRL, saved, swirled

FILL = """() => {
  for (let size = 1 << 22, index = 0; size >= 1; index++) {
    try { localStorage.setItem(`other${index}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
UNTIL_SPARE_HAS = """async (moves) => {
  const answer = (request) => new Promise((done) => { request.onsuccess = () => done(request.result) });
  const database = await answer(indexedDB.open(`${py2048.storage}-spares`));
  const spares = () => answer(database.transaction("spares").objectStore("spares").getAll());
  const end = Date.now() + 30_000;
  while (!(await spares()).some((text) => JSON.parse(text).moves === moves)) {
    if (Date.now() > end) throw new Error("no spare came");
    await new Promise(requestAnimationFrame);
  }
}"""
PLANT_ARCHIVE = """([storage, stores]) => new Promise((resolve, reject) => {
  const request = indexedDB.open(storage, 1);
  request.onerror = () => reject(request.error);
  request.onupgradeneeded = () => Object.entries(stores).forEach(([name, rows]) => {
    const store = request.result.createObjectStore(name);
    for (const [id, text] of Object.entries(rows)) store.put(text, id);
  });
  request.onsuccess = () => resolve(request.result.close());
})"""


def test_two_tabs_follow_each_other_and_a_stale_one_overwrites_nothing(visitor):
    game, first = Game(7), visitor().open("#seed=7")
    second, deaf = visitor(first.page.context).open(), visitor(first.page.context)
    deaf.page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    deaf.open()
    first.play(game, SWIRL * 3)
    expect(second["#score"]).to_have_attribute("data-value", str(game.score))
    expect(second["#board-table"]).to_have_text(first["#board-table"].text_content())
    second.shows(game)
    deaf.page.wait_for_function(
        "values => Object.entries(values).every(([k, v]) => localStorage[k] === v)",
        arg=first.page.evaluate("({ ...localStorage })"),
    )
    deaf.shows(Game(7))
    deaf.play(game, [Direction.LEFT])
    deaf.shows(game)
    expect(first["#board-table"]).to_have_text(deaf["#board-table"].text_content())


def test_with_storage_full_it_plays_on_says_so_once_offers_a_backup_and_loses_nothing(player):
    game = Game(7)
    player.open("#seed=7")
    player.page.evaluate(FILL)
    player.play(game, SWIRL * 2)
    player.shows(game)
    expect(player["[role=alert]"]).to_contain_text(sentence("saves.not_saving"))
    assert json.loads(player.download("#alert-backup"))["games"][0]["moves"] == game.moves
    player["#dismiss"].click()
    player.play(game, SWIRL)
    expect(player["[role=alert]"]).to_be_empty()
    player.page.evaluate(UNTIL_SPARE_HAS, game.moves)
    player.reload().shows(game)
    player.page.evaluate("localStorage.removeItem('other0')")
    player.play(game, [Direction.LEFT])
    player.reload().shows(game)


def test_with_cookies_blocked_it_still_plays(playwright, url, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocked))
    path = browsers.chromium_path(playwright.chromium)
    with playwright.chromium.launch_persistent_context(tmp_path, executable_path=path) as context:
        game, player = Game(7), Player(context.new_page(), url).open("#seed=7")
        assert (
            player.page.evaluate("() => { try { localStorage } catch (error) { return error.name } }")
            == "SecurityError"
        )
        expect(player["[role=alert]"]).to_contain_text(sentence("saves.not_saving"))
        player.play(game, SWIRL)
        player.shows(game)
        player.press("n", Direction.UP, Direction.DOWN)
        player.dialog("history")
        expect(player["#games li"]).to_have_count(2)
        assert len(json.loads(player.download("#export-backup"))["games"]) == 2
        assert player.errors == []


@pytest.mark.parametrize("key", ["best:4x4", "table", "picture", "settings"])
def test_junk_in_any_one_value_costs_only_that_value(visitor, key):
    game = swirled(1, 40, STANDARD)
    junk = json.dumps({"version": 1, "rows": 1e9, "faces": ["<b>"], "score": "x", "settings": 7})
    player = visitor(storage=saved(game) | {f"py2048:{key}": junk}).open()
    player.shows(game)
    expect(player["[role=alert]"]).to_contain_text("damaged")
    assert player.number("best") == game.score and junk in player.storage().values()
    expect(player.reload()["[role=alert]"]).to_be_empty()


def test_a_newer_save_is_left_alone(visitor):
    values = {
        key: text.replace('"version":', '"version":9') for key, text in saved(swirled(1, 9, STANDARD)).items()
    }
    player = visitor(storage=values).open()
    player.press(*SWIRL, "n", *SWIRL)
    expect(player["[role=alert]"]).to_contain_text(sentence("saves.newer"))
    assert player.storage() == values


def test_a_backup_carries_everything_to_another_device(visitor):
    game, home = Game(7), visitor(storage=saved(swirled(1, 99, STANDARD))).open("#seed=7")
    home.play(game, SWIRL * 2)
    home.dialog("history")
    backup = home.download("#export-backup").decode().replace("\n", "\r\n").encode("utf-16")
    away = visitor().open()
    away.choose_file(backup[:-50])
    expect(away["[role=alert]"]).to_contain_text("cut off")
    away.choose_file(backup)
    expect(away["#toast"]).to_contain_text(sentence("transfer.added", count=2))
    away.reload().shows(game)
    assert away.number("best") == home.number("best")
    table = away.storage()["py2048:table"]
    away.choose_file(backup)
    expect(away["#toast"]).to_contain_text(sentence("transfer.nothing_new"))
    assert away.storage()["py2048:table"] == table


def test_a_file_past_the_limit_is_refused_unread(visitor, tmp_path):
    player = visitor(script="File.prototype.arrayBuffer = () => { throw new Error('it was read') }").open()
    (tmp_path / "large").write_bytes(bytes(32_000_001))
    player["#import-file"].set_input_files(tmp_path / "large")
    expect(player["[role=alert]"]).to_contain_text("32 MB")


def test_persistence_is_asked_for_once_there_is_something_to_lose(visitor):
    player = visitor(script="self.asked = 0; navigator.storage.persist = async () => ++asked").open("#seed=7")
    player.press(*SWIRL)
    assert player.page.evaluate("asked") == 0
    player.press(*SWIRL * 8)
    player.page.wait_for_function("() => asked === 1")


def test_a_version_1_browser_profile_opens_whole(visitor):
    values, stores = (
        json.loads((V1 / f"{name}.json").read_bytes()) for name in ("localStorage", "indexedDB")
    )
    player = visitor(storage=values, first_visit=True)
    player.page.goto(player.url + "NOTICES.txt")  # the game itself would open the archive first
    player.page.evaluate(PLANT_ARCHIVE, [STORAGE, stores])
    assert (player.open().number("score"), player.number("best")) == (4536, 4560)
    player.dialog("history")
    expect(player["#games li"]).to_have_count(10)
    player["#games li:last-child [data-verb=view]"].click()
    expect(player["#replay-score"]).to_have_attribute("data-value", "504")
    expect(player["[role=alert]"]).to_be_empty()


def test_an_error_comes_and_goes_beside_the_news_that_nothing_is_saved(player):
    player.open("#seed=7").page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error() } }")
    player.press(Direction.UP)
    player.follow("#seed=x")
    expect(player["[role=alert]"]).to_contain_text(sentence("error.seed"))
    player.press(*SWIRL)
    expect(player["[role=alert]"]).not_to_contain_text(sentence("error.seed"))
    expect(player["[role=alert]"]).to_contain_text(sentence("saves.not_saving"))
    expect(player["#alert-backup"]).to_be_visible()
