import random

import pytest
from playwright.sync_api import expect

from game import Direction, Game
from game.formats.links import parse_board
from game.rules.board import STANDARD, Size
from game.rules.timeline import Position, Timeline
from tests.browser.words import sentence
from tools.samples import SWIRL, saved, swirled

LAST_MOVE_WINS = "#board=aa34345645675678"


@pytest.mark.smoke
def test_the_screen_equals_the_rules_through_moves_undo_redo_and_reload(player):
    game = Game(7)
    player.open("#seed=7").shows(game)
    assert player["#undo"].is_disabled() and player["#redo"].is_disabled()
    for direction in SWIRL * 6:
        player.play(game, [direction])
        player.shows(game)
    best = game.score
    for undo in (lambda: player.press("z"), lambda: player.press("Control+z"), player["#undo"].click):
        undo()
        game.undo()
        player.shows(game)
    player.reload().shows(game)
    for redo in (lambda: player.press("y"), lambda: player.press("Control+Shift+z"), player["#redo"].click):
        redo()
        game.redo()
        player.shows(game)
    assert player["#redo"].is_disabled() and player.number("best") == best
    assert all(key.startswith("py2048") for key in player.storage())


def test_200_keys_with_no_pause_all_apply_in_order(player):
    game, chooser = Game(3, 5, 5), random.Random(1)
    player.open("#seed=3&size=5x5").play(game, [chooser.choice(SWIRL) for _ in range(200)])
    player.shows(game)
    assert not game.over
    player.settle()
    misplaced = player.page.evaluate(
        """[...document.querySelectorAll("#board .tile[data-value]")].filter((tile) => {
            const { row, col } = tile.dataset;
            const cell = document.querySelector("#board .cells").children[row * 5 + +col];
            const [a, b] = [tile.getBoundingClientRect(), cell.getBoundingClientRect()];
            return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) > 1 || getComputedStyle(tile).opacity !== "1";
        }).length"""
    )
    assert misplaced == 0


def test_keys_go_by_position_and_repeat_while_held(player):
    game = Game(7, 6, 6)
    player.open("#seed=7&size=6x6")
    for code, key, direction in [
        ("KeyD", "D", Direction.RIGHT),
        ("KeyW", "z", Direction.UP),
        ("KeyA", "ф", Direction.LEFT),
        ("KeyS", "Process", Direction.DOWN),
    ]:
        player.devtools("Input.dispatchKeyEvent", type="rawKeyDown", code=code, key=key)
        game.move(direction)
        player.shows(game)
    for _ in range(3):
        player.page.keyboard.down("ArrowUp")
        game.move(Direction.UP)
    player.page.keyboard.up("ArrowUp")
    player.settle()
    player.shows(game)


def test_browser_shortcuts_and_text_fields_are_left_alone(player):
    player.open("#seed=7")
    player.page.evaluate(
        "() => { self.taken = []; addEventListener('keydown', (e) => taken.push(e.defaultPrevented)) }"
    )
    player.press("Control+d", "Meta+s", "Alt+ArrowDown")
    player.dialog("history")
    player["#import-details summary"].click()
    player["#import-text"].press_sequentially("wasdn")
    assert player["#import-text"].input_value() == "wasdn"
    assert not any(player.page.evaluate("taken"))
    player.shows(Game(7))


def test_buttons_and_mouse_drags_move(player):
    game = Game(7)
    player.open("#seed=7")
    for direction in Direction:
        player[f"button[data-move={direction.value}]"].click()
        game.move(direction)
        player.shows(game)
    player["#board"].drag_to(
        player["#board"], source_position={"x": 300, "y": 90}, target_position={"x": 60, "y": 99}
    )
    assert game.move(Direction.LEFT)
    player.shows(game)


def test_swipes_work_anywhere_and_never_scroll_or_press_a_button(phone):
    game = Game(7)
    phone.open("#seed=7")
    for start, travel, direction in [
        ("#board", (120, 20), Direction.RIGHT),
        ("h1", (0, 400), Direction.DOWN),
        ("#new-game", (-25, 0), Direction.LEFT),
        ("#redo", (0, -200), Direction.UP),
        ("[data-move=up]", (30, 0), Direction.RIGHT),
    ]:
        phone.swipe(phone.centre(start), travel)
        assert game.move(direction)
        phone.shows(game)
    assert phone.page.evaluate("[scrollY, visualViewport.offsetTop, visualViewport.scale]") == [0, 0, 1]
    assert phone.page.evaluate("getComputedStyle(document.documentElement).overscrollBehaviorY") == "none"
    phone["#undo"].tap()
    game.undo()
    phone.shows(game)


def test_a_tap_straight_after_a_fast_swipe_counts(phone):
    phone.open("#seed=7").swipe(phone.centre("#board"), (120, 0))
    phone["#undo"].tap()
    expect(phone["#redo"]).to_be_enabled()
    phone.shows(Game(7))


def test_a_tap_jitter_diagonal_cancel_or_second_finger_moves_nothing(phone):
    phone.open("#seed=7")
    x, y = phone.centre("#board")
    for travel, end in [((0, 0), "End"), ((6, -5), "End"), ((90, 90), "End"), ((120, 0), "Cancel")]:
        phone.swipe((x, y), travel, end)
    phone.touch("Start", (x, y))
    phone.touch("Start", (x, y), (x, y + 60))
    phone.touch("Move", (x + 90, y), (x + 90, y + 60))
    phone.touch("End")
    phone.shows(Game(7))


def test_a_blocked_move_only_nudges(player):
    player.open("#seed=7")
    before = player.storage()
    player.press(Direction.LEFT)
    assert player.storage() == before and player["#undo"].is_disabled()
    assert player["#board .tiles"].get_attribute("data-way") == "left"


def test_new_game_can_be_taken_back_even_after_a_reload(visitor):
    game = swirled(1, 40, STANDARD)
    player = visitor(storage=saved(game)).open()
    player["#new-game"].click()
    player.press("n")
    assert (player.number("score"), player.number("best")) == (0, game.score)
    player.reload()["#undo"].click()
    player.shows(game)


def test_the_win_blocks_nothing_and_is_celebrated_once(phone):
    phone.open("#board=aa0099a000000000&seed=1").press(Direction.LEFT)
    assert phone.message() == "won" and phone["#confetti i"].count() > 0
    phone.swipe(phone.centre("#message"), (-80, 0))
    assert sum(phone.board().rows, ()).count(2048) == 2 and phone.message() == ""
    phone.press("z")
    assert phone.reload().message() == ""
    phone.press("z", "y")
    assert phone["#confetti i"].count() == 0


def test_winning_on_the_last_move_shows_both_and_the_board_stays(player):
    start = player.open(LAST_MOVE_WINS).board()
    player.press(Direction.LEFT)
    final = player.board()
    for _ in range(2):
        assert (player.message(), player.board(), player.number("best")) == ("won-over", final, 0)
        covering = "([x, y]) => document.elementFromPoint(x, y).closest('#board') !== null"
        assert player.page.evaluate(covering, player.centre("#board"))
        player.reload()
    player["#undo"].click()
    assert (player.message(), player.board()) == ("", start)


def test_a_lost_game_says_so(visitor):
    player = visitor(storage=saved(swirled(7, 10_000, Size(3, 3)))).open()
    assert player.message() == "over"
    expect(player["#review"]).to_be_visible()


def test_tiles_have_no_cap(player):
    player.open("#board=hh00zz0000000000").press(Direction.LEFT)
    assert [row[0] for row in player.reload().board().rows[:2]] == [262144, 2**36]
    assert player.number("score") == 262144 + 2**36


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (1280, 800)])
def test_the_board_never_moves(visitor, size):
    rich = Game.resumed(Timeline(Position(parse_board("aa34345645675678", None), 3_932_100 - 2048)), 1, 0)
    empty, player = visitor(size=size).open(), visitor(size=size, storage=saved(rich)).open()
    box = empty["#board"].bounding_box()
    player.press("h")
    expect(player["#board .mark[data-best]"]).to_be_visible()
    assert player["#board"].bounding_box() == box
    player.press(Direction.LEFT)
    player.follow("#seed=x")
    assert (player.number("best"), player["#board"].bounding_box()) == (3_932_100, box)
    assert player["#best"].evaluate("best => best.scrollWidth <= best.clientWidth")


def test_a_link_keeps_the_game_in_progress_and_a_bad_one_says_why(visitor):
    game = swirled(1, 40, STANDARD)
    player = visitor(storage=saved(game)).open("#seed=<img src=x>")
    expect(player["[role=alert]"]).to_contain_text(sentence("error.seed", text="<img src=x>"))
    player.shows(game)
    player.follow("#seed=7&size=3x4")
    player.shows(Game(7, 3, 4))
    expect(player["[role=alert]"]).to_be_empty()
    player["#undo"].click()
    player.shows(game)
