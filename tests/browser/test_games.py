"""Ways to play, the history, statistics, replays and sharing."""

import re

from playwright.sync_api import expect

from game import Direction, Game
from game.formats import replay_link
from game.replays import read_replay, write_replay
from game.rules.board import STANDARD, Size
from game.site.identity import Identity
from game.work import finished
from tests.browser.words import SAY, sentence
from tools import samples
from tools.samples import SWIRL, recorded, saved, swirled

CLIPBOARD = ["clipboard-read", "clipboard-write"]
CARRY = """([kind, text]) => {
  const data = new DataTransfer();
  if (kind === "drop") data.items.add(new File([text], "no-extension"));
  else data.setData("text/plain", text);
  const event = kind === "drop"
    ? new DragEvent(kind, { dataTransfer: data, bubbles: true })
    : new ClipboardEvent(kind, { clipboardData: data, bubbles: true });
  document.body.dispatchEvent(event);
}"""


def backup_of(games):
    dated = [recorded(game, 1_700_000_000_000 + day * 86_400_000) for day, game in enumerate(games)]
    return samples.backup_of(dated)


def viewing(player, game):
    expect(player["#viewer"]).to_be_visible()
    expect(player["#replay-score"]).to_have_attribute("data-value", str(game.score))


def test_each_size_keeps_its_own_game_and_best(visitor):
    game = swirled(1, 30, STANDARD)
    player = visitor(storage=saved(game)).open()
    player.dialog("modes")
    player["#sizes button"].filter(has_text="3 × 3").click()
    assert (player.board().size, player.number("best")) == ((3, 3), 0)
    expect(player["#tip"]).to_contain_text(SAY("tip.next_tile", tile="64"))
    player.dialog("modes")
    player.click("#other-size summary")
    player["#custom-rows"].select_option("7")
    player.click("#play-custom")
    assert player.board().size == (7, 3)
    player.press(*SWIRL)
    player.follow("#size=3x3")
    player.dialog("modes")
    expect(player["#sizes button"].last).to_contain_text("7 × 3")
    player.reload().follow("#size=4x4")
    player.shows(game)


def test_the_daily_game_follows_the_calendar_and_shares_a_result_with_its_streak(visitor):
    player = visitor(timezone_id="Pacific/Auckland", permissions=CLIPBOARD)
    for day in (14, 15):
        player.page.clock.set_system_time(f"2026-03-{day - 1}T20:00:00Z")
        game = Game(20260300 + day)
        player.open("#daily") if day == 14 else player.follow("#daily")
        player.play(game, SWIRL * 2)
        player.shows(game)
    player.dialog("share")
    player.click("#share-copy")
    expect(player["#toast"]).to_contain_text(SAY("share.copied"))
    lines = player.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines[:2] == [f"{Identity.read().name} daily marathon, Mar 15, 2026", "Still playing:"]
    assert lines[2].startswith(f"{game.score} points")
    assert lines[3:] == ["Streak: 2 days.", player.url + "#daily=2026-03-15"]


def test_a_position_is_set_up_by_tapping(phone):
    phone.open().dialog("modes")
    phone["#open-editor"].tap()
    phone.click("#editor-clear")
    phone["#editor-start"].tap()
    expect(phone["#editor [role=alert]"]).to_contain_text(sentence("error.board_empty"))
    for _ in range(2):
        phone["#editor-cells button"].nth(0).tap()
    expect(phone["#editor [role=alert]"]).to_be_empty()
    phone.page.touchscreen.tap(2, 2)
    phone["#editor-rows"].select_option("5")
    phone["#editor-tool"].select_option("10")
    for cell in (14, 15):
        phone["#editor-cells button"].nth(cell).tap()
    phone["#editor-start"].tap()
    assert phone.board().rows == ((4, 0, 0, 0), (0,) * 4, (0,) * 4, (0, 0, 1024, 1024), (0,) * 4)
    phone.press(Direction.LEFT)
    assert (phone.number("score"), phone.number("best")) == (2048, 0)


def test_abandoned_games_reach_the_archive_and_can_be_resumed_exported_and_deleted(visitor):
    first = swirled(7, 20, STANDARD)
    player = visitor(storage=saved(first)).open()
    for _ in range(7):
        player.press("n", Direction.UP, Direction.DOWN)
    player.wait_for_open_games(6)
    player.reload().dialog("history")
    expect(player["#games li"]).to_have_count(2)
    player["#history-order"].select_option("score")
    expect(player["#games li"].first).to_contain_text(SAY("history.points", count=first.score))
    player["#history-order"].select_option("date")
    player.click("#false-starts")
    expect(player["#games li"]).to_have_count(8)
    oldest = "#games li:last-child"
    expect(player[oldest]).to_contain_text(
        re.compile(rf"{first.score} points.*4 × 4.*{first.moves} moves\s· 0:04\.00")
    )
    player.click(f"{oldest} [data-verb=view]")
    assert read_replay(player.download("#replay-export")).board == first.board
    player.press("Escape")
    player.click(f"{oldest} [data-verb=delete]")
    expect(player["#games li"]).to_have_count(7)
    player.click("#toast-undo")
    expect(player["#games li"]).to_have_count(8)
    player.click(f"{oldest} [data-verb=delete]")
    expect(player["#games li"]).to_have_count(7)
    player.reload().dialog("history")
    player["#history-filter"].select_option("deleted")
    player.click(f"{oldest} [data-verb=restore]")
    player.click("#false-starts")
    expect(player["#games li"]).to_have_count(8)
    player.click(f"{oldest} [data-verb=resume]")
    expect(player["#history"]).to_be_hidden()
    player.shows(first)
    player.dialog("history")
    player.click("#false-starts")
    player.click("#games li:last-child [data-verb=delete]")
    expect(player["#games li"]).to_have_count(7)
    player["#history-filter"].select_option("deleted")
    player.click("#empty-bin")
    expect(player["#history-filter [value=deleted]"]).to_have_count(0)
    expect(player["#games li"]).to_have_count(7)
    expect(player["#empty-bin"]).to_be_hidden()
    # The game that was played last has the newest spare, which must go with it.
    player.reload().press(Direction.LEFT, Direction.RIGHT)
    player.reload().dialog("history")
    player.click("#false-starts")
    player.click("#games li:first-child [data-verb=delete]")
    expect(player["#games li"]).to_have_count(6)
    player["#history-filter"].select_option("deleted")
    player.click("#empty-bin")
    expect(player["#empty-bin"]).to_be_hidden()
    player.reload().dialog("history")
    expect(player["#history-count"]).to_have_text(SAY("history.games", count=6))


def test_a_large_archive_is_listed_early_and_then_counted_whole(player):
    player.open().choose_file(backup_of([swirled(seed, 16, STANDARD) for seed in range(130)]))
    expect(player["#toast"]).to_contain_text("130 games")
    player.reload().page.evaluate(
        """() => {
          self.seen = [];
          const [games, count] = ["games", "history-count"].map((id) => document.getElementById(id));
          games.replaceChildren = (...rows) => {
            Element.prototype.replaceChildren.apply(games, rows);
            seen.push([rows.length, count.textContent]);
          };
          document.getElementById("open-history").click();
        }"""
    )
    expect(player["#history-count"]).to_have_text("130 games")
    assert player.page.evaluate("seen") == [[20, "…"], [20, "130 games"]]
    player.click("#more-games")
    expect(player["#games li"]).to_have_count(40)


def test_a_long_list_comes_in_pages_and_statistics_sum_it_up(player):
    games = [swirled(seed, 1000, STANDARD) for seed in range(25)]
    player.open().choose_file(backup_of([*games, swirled(1, 1000, Size(3, 3))]))
    expect(player["#toast"]).to_contain_text("26 games")
    player.dialog("history")
    player.click("#more-games")
    expect(player["#games li"]).to_have_count(26)
    player.press("Escape")
    player.dialog("stats")
    best = f"{max(game.score for game in games):,}"
    assert player[":is(#stats-record, #stats-figures) dd"].all_inner_texts() == [best, "25", "0", best]
    expect(player["#stats-tiles li"].filter(has_text="(100%)")).to_have_count(1)
    reached = sum(game.board.top >= 256 for game in games)
    expect(player["#stats-tiles li"].filter(has_text=re.compile("^256"))).to_contain_text(
        f"{reached} ({reached * 4}%)"
    )
    expect(player.page.get_by_role("img", name=re.compile(sentence("stats.chart")))).to_be_visible()
    player.click("#stats-reset")
    expect(player[":is(#stats-record, #stats-figures) dd"]).to_have_text(["0", "25", "0", "0"])
    assert player.number("best") == 0
    player.click("#toast-undo")
    expect(player["#stats-best"]).to_have_text(best)
    player["#stats-size"].select_option("3x3")
    expect(player["#stats-games"]).to_have_text("1")


def test_a_real_players_replay(player, outside_data):
    data = outside_data("human-3x3.vrs").read_bytes()
    player.open().choose_file(data)
    expect(player["#replay-score"]).to_have_attribute("data-value", "11976")
    assert player.download("#replay-export")[12:] == data[12:].strip()


def test_replays_arrive_by_drop_or_paste_and_bad_ones_change_nothing(player):
    player.open()
    for seed, kind in enumerate(("drop", "paste")):
        game = swirled(seed, 60, STANDARD)
        player.page.evaluate(CARRY, [kind, write_replay(game).decode("latin-1")])
        viewing(player, game)
    player.press("Escape")
    expect(player["#viewer"]).to_be_hidden()
    before = player.storage()
    for data, cause in (
        (b"", "empty"),
        (write_replay(game)[:-1], "cut off at move 60"),
        (b"4x4-1_00000g000", "Move 1"),
    ):
        player.choose_file(data)
        expect(player["[role=alert]"]).to_contain_text(cause)
    assert player.storage() == before and player.number("best") == 0
    player.dialog("history")
    expect(player["#games li"]).to_have_count(2)
    player.page.evaluate(CARRY, ["paste", "My board\n2048 256 4 2\n32 8 2 0\n0 0 4 0\n0 0 0 2"])
    expect(player["#mode"]).to_have_text(SAY("kind.practice"))
    assert player.board().rows[0] == (2048, 256, 4, 2)


def test_a_long_import_shows_progress_and_can_be_cancelled_and_its_link_becomes_a_file(player):
    player.open()
    player.as_soon_as("!busy.hidden", "busy.querySelector('button').click(), (self.cancelled = true)")
    player.choose_file(write_replay(swirled(1, 40_000, Size(8, 8))))
    player.page.wait_for_function("() => self.cancelled && busy.hidden")
    player.dialog("history")
    expect(player["#games li"]).to_have_count(0)
    game = swirled(1, 6000, Size(8, 8))
    player.choose_file(write_replay(game))
    viewing(player, game)
    player.click("#replay-share")
    player["[name=share][value=replay]"].check()
    expect(player["#share-note"]).to_contain_text(SAY("share.too_long"))
    assert player.download("#share-file") == write_replay(game)


def test_shared_links_open_the_same_seed_position_and_replay_for_someone_else(visitor):
    game = swirled(9, 80, Size(3, 6))
    sheet = "self.shared = []; navigator.share = async ({ url }) => { shared.push(url) }"
    player, friend = visitor(storage=saved(game), script=sheet).open(), visitor().open()
    player.dialog("share")
    for count, (kind, part) in enumerate(
        [("seed", "seed="), ("position", "board="), ("replay", "replay=")], 1
    ):
        player[f"[name=share][value={kind}]"].check()
        expect(player["#share-text"]).to_have_value(re.compile(part))
        player.click("#share-send")
        player.page.wait_for_function("count => shared.length === count", arg=count)
    seed, position, replay = (link.removeprefix(player.url) for link in player.page.evaluate("shared"))
    friend.follow(seed)
    expect(friend["#target"]).to_have_attribute("data-value", str(game.score))
    friend.shows(Game(9, 3, 6))
    friend.follow(position)
    assert friend.board() == game.board
    friend.open(replay)
    viewing(friend.reload(), game)
    friend.press("Escape")
    expect(friend.page).to_have_url(friend.url)
    friend.follow(replay[:-12])
    expect(friend["[role=alert]"]).to_contain_text("cut off")


def test_a_finished_practice_leads_back_to_the_ordinary_game(player):
    game = Game(7)
    player.open("#seed=7").play(game, SWIRL)
    player.follow("#size=2x2&board=1221")
    assert player.message() == "over" and player["#review"].is_hidden()
    player.click("#leave-ended")
    player.shows(game)


def test_back_leaves_a_replay_that_a_link_opened(player):
    link = finished(replay_link.write(recorded(swirled(1, 30, STANDARD))))
    player.open().page.evaluate("link => { location.hash = link }", link)
    expect(player["#viewer"]).to_be_visible()
    player.page.go_back()
    expect(player["#viewer"]).to_be_hidden()


def test_keys_pressed_while_a_replay_loads_leave_the_game_alone(visitor, host):
    game = swirled(1, 30, STANDARD)
    host.hold("pyodide.asm.wasm")
    player = visitor(storage=saved(game)).open(finished(replay_link.write(recorded(game))), state="loading")
    player.press(*SWIRL)
    host.released.set()
    expect(player.wait_until("ready")["#viewer"]).to_be_visible()
    player.shows(game)


def test_a_tap_outside_a_dialog_closes_it_but_a_drag_out_of_it_does_not(player):
    player.open().dialog("settings")
    mouse = player.page.mouse
    mouse.move(*player.centre("#settings-title"))
    mouse.down()
    mouse.move(5, 5)
    mouse.up()
    assert player["#settings"].is_visible()
    player.rest()
    mouse.click(5, 5)
    expect(player["#settings"]).to_be_hidden()


def test_opening_an_empty_paste_box_says_what_to_do(player):
    player.open().dialog("history")
    player.click("#import-details summary")
    player.click("#import-pasted")
    expect(player["[role=alert]"]).to_contain_text(SAY("error.nothing_pasted"))
