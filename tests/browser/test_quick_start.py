"""The moves before Pyodide, and the handover. Pyodide is held back until each test lets it come."""

import time

import pytest
from playwright.sync_api import expect

from game import Direction, Game
from game.app.learning.puzzle_book import puzzle_of
from game.formats import links, replay_link
from game.formats.envelope import Format
from game.rules.board import STANDARD, Size
from game.site.catalogues import catalogues
from game.work import finished
from tests.browser.words import SAY, sentence
from tools.samples import SWIRL, SteadyClock, saved, swirled

WASM = "pyodide.asm.wasm"
NOTE_QUICK_START = """new MutationObserver(() => {
  self.opened ||= document.documentElement.dataset.state === "loading";
}).observe(document, { subtree: true, attributeFilter: ["data-playable"] })"""
# A press every tenth of a second, and one more once the page is ready. No more than the quick start takes.
PLAY_UNTIL_READY = """() => ({ ways: new Promise((resolve) => {
  const ways = [];
  const playing = setInterval(() => {
    ways.push(["Left", "Down", "Right", "Up"][ways.length % 4]);
    const code = `Arrow${ways.at(-1)}`;
    document.body.dispatchEvent(new KeyboardEvent("keydown", { code, key: code, bubbles: true }));
    if (document.documentElement.dataset.state === "ready" || ways.length === 1000) {
      clearInterval(playing);
      resolve(ways);
    }
  }, 100);
}) })"""
WEBVIEW = (
    "Mozilla/5.0 (Linux; Android 14; Pixel 8; wv) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Version/4.0 Chrome/130.0.0.0 Mobile Safari/537.36"
)


def playable(player, fragment=None):
    if fragment is None:
        player.page.reload(wait_until="commit")
    else:
        player.open(fragment, state="loading")
    expect(player["html[data-playable]:not([data-state=ready])"]).to_be_attached()
    return player


def journals(player):
    return [key for key in player.storage() if ":journal:" in key]


def test_keys_swipes_and_buttons_survive_a_reload_and_a_swipe_spans_the_handover(phone, host):
    host.hold(WASM)
    game = Game(7)
    playable(phone, "#seed=7&beat=99").shows(game)
    phone.play(game, SWIRL * 2)
    phone.swipe(phone.centre("#board"), (90, 0))
    phone["[data-move=down]"].tap()
    assert game.move(Direction.RIGHT) and game.move(Direction.DOWN)
    phone.shows(game)
    assert (phone.number("best"), phone.number("target")) == (game.score, 99)
    playable(phone).shows(game)
    phone.play(game, SWIRL)
    assert len(journals(phone)) == 1
    x, y = phone.centre("#board")
    phone.touch("Start", (x, y))
    phone.touch("Move", (x - 90, y))
    host.released.set()
    phone.wait_until("ready").shows(game)
    phone.touch("End")
    assert game.move(Direction.LEFT)
    phone.shows(game)
    assert journals(phone) == [] and phone.number("target") == 99 and phone.page.url == phone.url


def test_a_player_who_never_pauses_loses_no_move_also_offline(player, host):
    def play_through_the_start():
        player.page.wait_for_selector("html[data-playable]", state="attached")
        playing = player.page.evaluate_handle(PLAY_UNTIL_READY)
        host.released.set()
        for way in playing.evaluate("({ ways }) => ways"):
            game.move(Direction(way.lower()))
        player.wait_until("ready").shows(game)

    host.hold(WASM)
    game = Game(3, 8, 8)
    player.open("#seed=3&size=8x8", state="loading")
    play_through_the_start()
    player.wait_for_offline_copy()
    player.lose(host)
    player.expected_errors = ["ERR_CONNECTION_REFUSED", "fetching the script"]
    player.page.reload(wait_until="commit")
    play_through_the_start()


def test_a_return_visit_asks_the_server_for_none_of_its_files(player, host):
    player.open("#seed=7").press(*SWIRL)
    player.page.wait_for_function("() => py2048.offline === 'ready'")
    player.wait_until_kept("to-2048.bin")
    player.devtools("Network.clearBrowserCache")
    player.page.add_init_script(NOTE_QUICK_START)
    host.requested.clear()
    assert player.reload().page.evaluate("self.opened")
    assert [name for name in host.requested if name.startswith("assets/")] == []


def test_a_first_deal_stays_and_its_moves_outlast_a_failed_download(player, host):
    path = host.path_of(WASM)
    whole, host.files[path] = host.files[path], b"damaged"
    host.hold(WASM)
    playable(player, "")
    host.released.set()
    player.wait_until("failed").press(*SWIRL)
    board = player.board()
    host.files[path] = whole
    player.click("#retry")
    expect(player["html"]).to_have_attribute("data-state", "ready")
    assert player.board() == board and player["#undo"].is_enabled()


@pytest.mark.parametrize("ending", ["won", "over"])
def test_a_win_or_an_end_is_told_at_once_and_stays(player, host, ending):
    host.hold(WASM)
    if ending == "won":
        playable(player, "#board=aa00000000000000").press(Direction.LEFT)
    else:
        turns = swirled(7, 999, Size(2, 2)).history.turns()
        playable(player, "#seed=7&size=2x2").press(*(turn.direction for turn in turns))
    board, words = player.board(), player["#message-title"].text_content()
    expect(player["#message"]).to_be_visible()
    assert ending in player.message() and words in player.said()
    host.released.set()
    expect(player.wait_until("ready")["#message"]).to_be_visible()
    assert ending in player.message() and player.board() == board
    assert player["#message-title"].text_content() == words


def test_two_tabs_go_on_from_a_save_and_no_move_is_doubled(visitor, host):
    game = swirled(1, 150, STANDARD)
    storage = visitor(storage=saved(game)).open().storage()
    host.hold(WASM)
    first = playable(visitor(storage=storage), "")
    first.play(game, SWIRL)
    second = playable(visitor(first.page.context), "")
    second.shows(game)
    second.play(game, SWIRL)
    embed, embedded = playable(visitor(first.page.context), "#embed&seed=7"), Game(7)
    embed.play(embedded, SWIRL)
    embed.shows(embedded)
    embed.page.close()
    playable(second).shows(game)
    host.released.set()
    for tab in (second, first):
        tab.wait_until("ready")
    for tab in (second, first):
        expect(tab["#score"]).to_have_attribute("data-value", str(game.score))
        tab.shows(game)


def test_a_friends_challenge_is_playable_at_once_and_checked_afterwards(player, host):
    host.hold(WASM)
    game, theirs = Game(7), swirled(7, 60, STANDARD)
    playable(player, links.write(finished(replay_link.challenge(theirs)))).play(game, SWIRL)
    assert player.number("target") == theirs.score
    player.press("z")
    game.undo()
    player.play(game, SWIRL * 3)
    player.shows(game)
    host.released.set()
    expect(player.wait_until("ready")["#tip"]).to_contain_text(f"Move {game.moves}:")
    player.shows(game)


def test_keys_pressed_at_an_empty_board_do_not_spend_a_puzzles_moves(player, host):
    host.hold(WASM)
    player.open("#puzzle=2026-01-10", state="loading").press(*SWIRL)
    host.released.set()
    expect(player.wait_until("ready")["#exercise"]).to_be_visible()
    assert player.board() == puzzle_of("2026-01-10").board


def test_every_press_is_answered_or_waits_as_the_one_action_which_a_move_cancels(visitor, host):
    host.hold(WASM)
    player, game = playable(visitor(user_agent=WEBVIEW), "#seed=7"), Game(7)
    expect(player["#tip"]).to_contain_text(sentence("tip.first"))
    expect(player["#loading-text"]).to_be_hidden()
    for key, button in (("h", "hint"), ("p", "open-menu"), ("?", "open-menu")):
        player.press(key)
        expect(player[f"#{button}[aria-busy]"]).to_be_visible()
        player.play(game, SWIRL)
        player.shows(game)
        expect(player["[aria-busy]"]).to_have_count(0)
    assert player.said().startswith("Up")
    player.click("#undo")
    player.press("z", "y")
    assert game.undo() and player.said().startswith("Redone.")
    player.shows(game)
    player.click("#new-game")
    assert (player.number("score"), player["#leave"].inner_text()) == (0, SAY("page.last_game"))
    player.click("#undo")
    player.shows(game)
    player.click("#open-menu")
    player.click("#hint")
    expect(player["[aria-busy]"]).to_have_id("hint")
    expect(player["#loading-text"]).to_be_visible()
    host.released.set()
    expect(player.wait_until("ready")["#board .mark[data-best]"]).to_be_visible()
    expect(player["dialog[open], #screen [aria-busy]"]).to_have_count(0)
    player.press("y")
    assert game.redo()
    player.shows(game)


def test_a_finished_game_version_1_settings_and_another_language_are_ordinary(visitor, host):
    host.hold(WASM)
    game = swirled(7, 999, Size(2, 2))
    settings = Format().dumps({"settings": {"letters": "off", "language": "de"}})
    player = visitor(storage=saved(game) | {"py2048:settings": settings})
    player.page.clock.set_system_time(SteadyClock().time / 1000 + 60)  # hours later, a welcome would show
    playable(player, "")
    expect(player["#message-title"]).to_have_text(catalogues()["de"]["message.no_moves"])
    player.press("n", "z")
    player.shows(game)
    expect(player["#play-again"]).to_have_text(catalogues()["de"]["page.play_again"])
    player.click("#play-again")
    assert (player.message(), player.number("score")) == ("", 0)


def test_pyodide_is_not_asked_for_until_the_quick_start_has_come(player, host):
    def trickle(write, data):
        for start in range(0, len(data), 10_000):
            asked_early.extend(name for name in host.requested if "pyodide" in name)
            write(data[start : start + 10_000])
            time.sleep(0.12)  # the pace of a weak signal

    asked_early = []
    host.senders["micropython.wasm"] = trickle
    host.hold(WASM)
    playable(player, "#seed=7").shows(Game(7))
    assert asked_early == []
