"""Hasty play: one gesture is one action, there is always a way back, and notices tell the truth."""

from playwright.sync_api import expect

from game import Direction, Game
from game.rules.board import STANDARD, Size
from tests.browser.test_games import backup_of
from tests.browser.words import SAY, sentence
from tools.samples import SWIRL, saved, swirled

REFUSE_WRITES = "() => { Storage.prototype.setItem = () => { throw new Error() } }"
COVERED = """(id) => {
  const { x, y, width, height } = document.getElementById(id).getBoundingClientRect();
  return !document.elementFromPoint(x + width / 2, y + height / 2).closest(`#${id}`);
}"""


def test_a_double_tap_is_one_action_except_on_a_button_that_repeats(visitor):
    player = visitor(size=(390, 844)).open()
    player.choose_file(backup_of([swirled(seed, 20, STANDARD) for seed in range(5)]))
    expect(player["#toast"]).to_contain_text("5 games")
    player.double_tap("#open-menu")
    expect(player["#menu"]).to_be_visible()
    player.double_tap("#open-history")
    expect(player["#games li"]).to_have_count(5)
    player.double_tap("#games li:first-child [data-verb=delete]")
    expect(player["#toast"]).to_contain_text("deleted")
    player.reload().dialog("history")
    expect(player["#games li"]).to_have_count(4)
    player.press("Escape")
    player.dialog("modes")
    player.page.evaluate("addEventListener('click', ({ target }) => (self.hits ??= []).push(target.id))")
    player.double_tap("#play-daily")
    assert player.page.evaluate("hits.length") == 1
    game = Game(7)
    player.follow("#seed=7")
    player.play(game, SWIRL * 2)
    player.double_tap("#undo")
    assert game.undo() and game.undo()
    player.shows(game)


def test_space_does_not_press_a_button_that_was_used_moves_ago(player):
    player.open()
    for press_new_game in (lambda: player.click("#new-game"), lambda: player["#new-game"].press("Enter")):
        press_new_game()
        player.press(*SWIRL * 2)
        board = player.board()
        player.press(" ")
        assert player.board() == board


def test_taps_that_run_on_past_the_last_move_press_none_of_the_results_buttons(phone):
    phone.open("#board=aa34345645675678")
    place = phone.centre("[data-move=up]")
    # The pause is held open, however busy the machine is.
    phone.page.evaluate("""document.getElementById("shield").addEventListener(
      "animationstart", ({ target }) => target.getAnimations()[0]?.pause())""")
    phone.click("[data-move=left]")
    final = phone.board()
    phone.rest()
    phone.page.touchscreen.tap(*place)
    assert (phone.message(), phone.board()) == ("won-over", final)
    phone.page.evaluate("document.getElementById('shield').removeAttribute('data-beat')")
    phone.rest()
    phone.page.touchscreen.tap(*phone.centre("#result-actions .primary"))
    expect(phone["#message"]).to_have_attribute("data-kind", "")


def test_a_run_of_undo_returns_to_a_finished_game_and_takes_none_of_it_back(visitor):
    finished = swirled(7, 999, Size(3, 3))
    player = visitor(storage=saved(finished)).open()
    player.click("#play-again")
    expect(player["#tip"]).to_contain_text(SAY("tip.way_back"))
    player.press(*SWIRL)
    player.page.evaluate("for (let tap = 0; tap < 8; tap++) document.getElementById('undo').click()")
    player.shows(finished)
    assert player.message() == "over"


def test_not_saving_hides_no_result_leaves_a_mark_and_errors_follow_the_language(phone):
    game = swirled(7, 999, Size(2, 2))
    phone.open("#seed=7&size=2x2").page.evaluate(REFUSE_WRITES)
    phone.press(*(turn.direction for turn in game.history.turns()))
    expect(phone["[role=alert]"]).to_contain_text(sentence("saves.not_saving"))
    assert [phone.page.evaluate(COVERED, name) for name in ("message-title", "review", "board")] == [
        False
    ] * 3
    phone.click("#dismiss")
    phone.click("#unsaved")
    expect(phone["[role=alert]"]).to_contain_text(sentence("saves.not_saving"))
    phone.dialog("settings")
    phone.choose_file(b"")
    expect(phone["[role=alert]"]).to_contain_text(SAY("error.empty_file"))
    phone["[name=language]"].select_option("es")
    expect(phone["[role=alert]"]).to_contain_text("vacío")
    phone.press("Escape")
    expect(phone["[role=alert]"]).not_to_contain_text("vacío")


def test_an_unexpected_exception_reaches_the_console_and_the_player(player):
    player.expected_errors = ["planted"]
    player.open("#seed=7").page.evaluate(
        "() => { HTMLDialogElement.prototype.showModal = () => { throw new Error('planted') } }"
    )
    # One fails inside its handler, and one in the background.
    for count, name in enumerate(("open-menu", "open-history"), 1):
        player.page.evaluate("id => document.getElementById(id).click()", name)
        expect(player["[role=alert]"]).to_contain_text(sentence("error.unexpected"))
        player.press(SWIRL[count])
        expect(player["[role=alert]"]).to_be_empty()
        assert len(player.errors) == count and "Traceback" in player.errors[-1]


def test_copy_and_share_are_called_inside_the_tap(visitor):
    in_app_browser = """self.calls = [];
    const onlyInATap = async () => {
      if (self.event?.type !== "click") throw new DOMException("", "NotAllowedError");
      calls.push(event.target.id);
    };
    navigator.clipboard.writeText = navigator.share = onlyInATap;"""
    player = visitor(script=in_app_browser).open("?fbclid=abc#seed=7")
    player.press(Direction.UP)
    player.dialog("share")
    player.click("#share-copy")
    expect(player["#toast"]).to_contain_text(SAY("share.copied"))
    player.click("#share-send")
    assert player.page.evaluate("calls") == ["share-copy", "share-send"]
    assert player["#share-text"].input_value().splitlines()[-1].startswith(f"{player.url}#seed=7")
