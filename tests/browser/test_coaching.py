import re

import pytest
from playwright.sync_api import expect

from game import Direction, Game
from game.cli import report
from game.replays import write_replay
from game.rules.board import STANDARD, Size
from tools.samples import SWIRL, saved, swirled

BEST = "#board .mark[data-best]"


def test_a_hint_shows_the_best_move_all_four_and_a_reason_and_marks_the_game(player):
    player.open("#board=9876345823450011")["#hint"].click()
    expect(player[BEST]).to_be_visible()
    way = player[BEST].get_attribute("data-way")
    assert player["#board .mark"].count() == 4
    expect(player["#board .mark[data-way=up]"]).to_have_text("Blocked")
    assert player["#advice-text"].inner_text().startswith(way.title()) and "Up Blocked" in player.said()
    player.press(Direction(way))
    assert player["#board .mark"].count() == 0 and player["#advice"].is_hidden()
    player.dialog("history")
    expect(player["#games"]).to_contain_text("With hints")


def test_other_sizes_need_no_weights_and_say_that_they_are_rougher(player, host):
    player.open("#size=5x5").press("h")
    expect(player["#advice"]).to_contain_text("rougher")
    assert not any("weights" in name for name in host.requested)


def test_weights_load_with_progress_and_a_move_meanwhile_cancels_the_hint(player, host):
    host.hold("weights.bin")
    player.open("#seed=7").press("h")
    expect(player["#advice"]).to_contain_text(re.compile(r"Loading the coach: [1-9]\d%"))
    player.press(Direction.UP)
    host.released.set()
    expect(player["#advice"]).to_be_hidden()
    player.press("h")
    expect(player[BEST]).to_be_visible()
    assert player["#board .mark"].count() == 4 and sum("weights" in name for name in host.requested) == 1


def test_a_review_cancelled_while_the_weights_load_leaves_nothing_behind(player, host):
    host.hold("weights.bin")
    player.open().choose_file(write_replay(swirled(1, 30, STANDARD)))
    player["#start-review"].click()
    expect(player["#review-luck"]).to_contain_text("Loading the coach")
    player["#cancel-review"].click()
    expect(player["#review-panel"]).to_be_hidden()
    host.released.set()
    player["#start-review"].click()
    expect(player["#review-accuracy"]).to_contain_text("%")


def test_weights_that_cannot_load_are_reported_and_the_game_goes_on(player, host):
    player.expected_errors = ["404"]
    game, weights = Game(7), host.files.pop(path := host.path_of("weights.bin"))
    for key in "hp":
        player.open("#seed=7") if key == "h" else player["#dismiss"].click()
        player.press(key)
        expect(player["[role=alert]"]).to_contain_text("coach could not be loaded")
    expect(player["#autoplay"]).to_have_attribute("aria-pressed", "false")
    player.play(game, [Direction.UP])
    player.shows(game)
    host.files[path] = weights
    player.press("h")
    expect(player[BEST]).to_be_visible()


def test_autoplay_has_a_speed_stops_on_any_input_sets_no_record_and_can_be_undone(player):
    player.open("#seed=7")
    for stop in (
        lambda: player.press("x"),
        lambda: player["h1"].click(),
        lambda: player["#autoplay"].click(),
    ):
        player["#autoplay"].click()
        player["#autoplay-speed"].fill("4")
        player.page.wait_for_function("() => document.getElementById('score').dataset.value > 100")
        stop()
        assert player["#autoplay"].get_attribute("aria-pressed") == "false"
        stopped = player.board()
        player.settle()
        assert (player.board(), player.number("best")) == (stopped, 0)
        player["#advice-action"].click()
        player.shows(Game(7))


def test_the_review_matches_the_command_line_and_a_mistake_can_be_tried_again(visitor):
    game = swirled(3, 10_000, STANDARD)
    player, printed = visitor(storage=saved(game)).open(), report.review(game)
    player["#review"].click()
    expect(player["#review-busy"]).to_be_hidden()
    for part in player["#review-accuracy, #review-luck, #review-grades li, .moments span"].all_inner_texts():
        assert part and part in printed
    expect(player["#review-chart svg"]).to_have_attribute(
        "aria-label", re.compile(f"to 0 at move {game.moves}")
    )
    moment = player[".moments button"].first
    index = int(re.search(r"\d+", moment.inner_text())[0]) - 1
    moment.click()
    before = game.history.position(index).board
    assert player.board("#replay-board") == before
    better = Direction(player["#replay-board .mark[data-best]"].get_attribute("data-way"))
    player["#try-again"].click()
    assert player.board() == before
    player.press(game.history.turn(index).direction)
    expect(player["#advice"]).to_contain_text("the move you made before")
    player["#advice-action"].click()
    player.press(better)
    expect(player["#advice"]).to_contain_text("that is the best move")
    player.press("z")
    player["#leave"].click()
    player.shows(game)


def test_a_long_review_shows_results_as_they_come_and_can_be_cancelled(player):
    player.open().choose_file(write_replay(swirled(1, 40_000, Size(8, 8))))
    player["#start-review"].click()
    expect(player["#review-accuracy"]).to_contain_text("Accuracy")
    player["#replay-forward"].click()
    expect(player["#verdict"]).to_contain_text("Move 2")
    player["#cancel-review"].click()
    assert 0 < player["#review-progress"].evaluate("bar => bar.value") < 1
    expect(player["#review-accuracy"]).to_be_visible()
    expect(player["#start-review"]).to_be_visible()


def test_autoplay_can_be_taken_back_at_the_end_and_the_game_then_counts(player):
    game = Game(7, 2, 2)
    player.open("#size=2x2&seed=7").press("p")
    player["#autoplay-speed"].fill("4")
    expect(player["#advice-action"]).to_be_visible()
    expect(player["#message"]).to_contain_text("No moves left")
    player["#advice-action"].click()
    player.play(game, SWIRL * 2)
    assert player.number("best") == game.score > 0


def test_a_hint_shows_on_the_winning_move_and_goes_when_the_language_changes(player):
    player.open("#board=aa00000000000000").press(Direction.LEFT, "h")
    expect(player[BEST]).to_be_visible()
    expect(player["#advice"]).to_be_visible()
    assert player.message() == "won"
    player.dialog("settings")
    player["[name=language]"].select_option("es")
    expect(player["#advice"]).to_be_hidden()


@pytest.mark.parametrize("size", [STANDARD, Size(8, 8), Size(3, 2)], ids=str)
def test_a_hint_hides_no_digit_on_the_smallest_screen(visitor, size):
    powers = "".join("cd"[(cell // size.columns + cell % size.columns) % 2] for cell in range(size.area - 1))
    player = visitor(size=(320, 568)).open(f"#size={size}&board={powers}0")
    player.press("h")
    expect(player[BEST]).to_be_visible()
    player.settle()
    hidden = """() => [...document.querySelectorAll("#board .tile")].filter((tile) => {
      const digits = new Range();
      digits.selectNodeContents(tile);
      const a = digits.getBoundingClientRect();
      return [...document.querySelectorAll(".mark")].map((mark) => mark.getBoundingClientRect())
        .some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
    }).length"""
    assert player.page.evaluate(hidden) == 0


def test_rough_advice_is_given_in_shares_not_points(visitor):
    player = visitor(storage=saved(swirled(3, 1000, Size(3, 3)))).open()
    player["#review"].click()
    expect(player["#review-chart"]).to_contain_text("it is 0% of what it was")
    assert "points" not in player["#review-panel"].inner_text()
    player.press("Escape", "z", "h")
    expect(player[BEST]).to_be_visible()
    assert all(re.fullmatch(r"Best|Blocked|−?\d+%", text) for text in player[".mark"].all_text_contents())
