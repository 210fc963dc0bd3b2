"""The coach on the main screen. What it should say comes from the same coach, run here."""

from playwright.sync_api import expect

from game import Direction, Game
from game.app.coach_files import BEGINNER_FILES
from game.coach import hint, judge, review_game
from game.coach.toolkit import FILES
from game.replays import read_position
from game.rules.board import STANDARD, Size
from game.text import commentary
from tests.browser.layout import out_of_view, overlaps
from tests.browser.words import SAY, sentence
from tools.samples import SWIRL, saved, swirled

BEST = "#board [data-best][data-way]"
CORNERED = "9876123401000000"
"""Up is blocked, and Down throws the corner away."""
[TABLE] = BEGINNER_FILES
NO_WORKER = {"service_workers": "block"}
"""With no offline copy, nothing is fetched unasked."""

_COVERED_DIGITS = """() => [...document.querySelectorAll("#board .tile")].filter((tile) => {
  const digits = new Range();
  digits.selectNodeContents(tile);
  const a = digits.getBoundingClientRect();
  return [...document.querySelectorAll("#board .mark")].map((mark) => mark.getBoundingClientRect())
    .some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
}).length"""


def shows_hint(player, *, chances=False):
    """Wait for the marks of the board on show, and give its hint."""
    told = hint(player.board())
    expect(player[BEST]).to_have_attribute("data-way", told.best.value)
    expect(player["#board .mark"]).to_have_count(len(told.chances or told.survival) if chances else 1)
    return told


def speed_up(player, speed=4):
    slider = player["#autoplay-speed"]
    expect(slider).to_be_visible()
    box = slider.bounding_box()
    slider.click(position={"x": box["width"] * (speed - 1) / 3 - 4, "y": box["height"] / 2})
    expect(slider).to_have_value(str(speed))


def switch_on(player, setting):
    player.dialog("settings")
    player.click(f"[name={setting}]")
    player.press("Escape")


def test_a_hint_gives_chances_and_a_reason_rings_its_tiles_and_marks_the_game(player):
    player.open(f"#board={CORNERED}")
    tile = player["#board .tile"].first.bounding_box()
    player.click("#hint")
    shows_hint(player)
    player.click("#advice-chances")
    told = shows_hint(player, chances=True)
    expect(player[BEST]).to_have_text(f"{SAY.percent(told.chances[told.best])} to reach 2048")
    expect(player["#advice-text"]).to_have_text(commentary.hint(SAY, told))
    assert player["#board .mark[data-way=up]"].count() == 0
    assert player["#board [data-noted]"].count() == len(told.reason.cells) > 0
    assert commentary.spoken_chances(SAY, told) in player.said()
    player.settle()
    assert player["#board .tile"].first.bounding_box() == tile
    player.press(told.best)
    assert player["#board .mark, #board [data-noted]"].count() == 0 and player["#advice"].is_hidden()
    player.dialog("history")
    expect(player["#games"]).to_contain_text(SAY("history.hinted"))


def test_a_hint_hides_no_digit_and_stays_on_the_smallest_screen(visitor):
    player = visitor(size=(320, 568)).open()
    for size in (STANDARD, Size(8, 8), Size(3, 2), Size(2, 3), Size(8, 2), Size(2, 8)):
        powers = ["12"[sum(divmod(cell, size.columns)) % 2] for cell in range(size.area)]
        powers[size.columns + 1] = "0"
        player.follow(f"#size={size}&board={''.join(powers)}")
        player.press("h")
        told = shows_hint(player)
        assert out_of_view(player, "#board .mark") == [] and not player.page.evaluate(_COVERED_DIGITS), size
        if told.chances:
            player.click("#advice-chances")
        assert out_of_view(player, "#board .mark, #advice") == [], size
        assert player.page.evaluate(_COVERED_DIGITS) == 0, size
        assert not overlaps(player, ".mark[data-way=left]", ".mark[data-way=right]"), size
        assert not overlaps(player, "#advice", "#board"), size


def test_a_hint_shows_on_the_winning_move_and_goes_when_the_language_changes(player):
    player.open("#board=aa00000000000000").press(Direction.LEFT, "h")
    shows_hint(player)
    expect(player["#advice"]).to_be_visible()
    assert player.message() == "won"
    player.dialog("settings")
    player["[name=language]"].select_option("es")
    expect(player["#advice"]).to_be_hidden()


def test_a_table_loads_once_with_progress_and_a_move_meanwhile_cancels_the_hint(visitor, host):
    host.hold(TABLE)
    player = visitor(**NO_WORKER).open("#size=5x5")
    player.press("h")
    expect(player["#advice"]).to_contain_text("unsure")
    assert not any(name.endswith(FILES) for name in host.requested)
    player.follow("#seed=7")
    player.press("h")
    expect(player["#coach-loading"]).to_contain_text(sentence("coach.loading"))
    player.press(Direction.UP)
    expect(player["#coach-loading"]).to_be_hidden()
    host.released.set()
    player.press("h")
    shows_hint(player)
    assert sum(name.endswith(TABLE) for name in host.requested) == 1


def test_a_coach_that_cannot_load_is_reported_and_the_game_goes_on(visitor, host):
    game, table = Game(7), host.files.pop(path := host.path_of(TABLE))
    player = visitor(**NO_WORKER).open("#seed=7")
    player.expected_errors = ["404"]
    for key in "hp":
        player.press(key)
        expect(player["[role=alert]"]).to_contain_text(sentence("error.coach_unavailable"))
        player.click("#dismiss")
    expect(player["#autoplay-bar"]).to_be_hidden()
    player.play(game, [Direction.UP])
    player.shows(game)
    host.files[path] = table
    player.press("h")
    shows_hint(player)


def test_one_visit_keeps_a_beginners_hints_offline_and_settings_keeps_the_rest(player, host):
    player.open()
    player.wait_until_kept(TABLE)
    assert [name for name in FILES if host.path_of(name) in host.requested] == [TABLE]
    player.dialog("settings")
    expect(player["#keep-coach"]).to_be_visible()
    assert player["#coach-kept"].is_hidden()
    player.click("#keep-coach")
    expect(player["#coach-kept"]).to_be_visible()
    host.stop()
    player.reload().press("h")
    shows_hint(player)
    player.follow("#size=3x3")
    player.press("h")
    shows_hint(player)


def test_hints_left_on_follow_every_move_and_a_reload_but_not_into_a_strict_game(player):
    player.open("#seed=7")
    switch_on(player, "hints")
    player.press(shows_hint(player).best)
    shows_hint(player)
    player.reload()
    shows_hint(player)
    expect(player["#advice-action"]).to_have_text(SAY("page.leave"))
    left = player.board()
    player.press("n")
    player.press(shows_hint(player).best)
    shows_hint(player)
    expect(player["#advice-action"]).to_have_text(SAY("page.last_game"))
    player.click("#advice-action")
    assert player.board() == left
    expect(player["#redo"]).to_be_enabled()
    player.follow("#strict")
    player.press("h")
    assert SAY("coach.no_help") in player.said() and player["#board .mark"].count() == 0
    player.dialog("history")
    expect(player["#games"]).to_contain_text(SAY("history.hinted"))


def test_the_guard_warns_of_a_serious_mistake_and_offers_undo(player):
    board = read_position(CORNERED)
    player.open(f"#board={CORNERED}")
    switch_on(player, "guard")
    player.press(Direction.DOWN)
    expect(player["#advice-text"]).to_have_text(commentary.guard(SAY, judge(board, Direction.DOWN)))
    player.click("#advice-action")
    assert player.board() == board and player["#advice"].is_hidden()
    player.dialog("history")
    expect(player["#games"]).to_contain_text(SAY("history.hinted"))


def test_the_guard_speaks_in_the_result_and_leaves_the_last_board_clear(visitor):
    game = swirled(3, 10_000, STANDARD)
    fatal = game.history.turn(game.moves - 1).direction
    game.undo()
    assert judge(game.board, fatal).grade.serious
    player = visitor(storage=saved(game), size=(320, 568)).open()
    switch_on(player, "guard")
    player.press(fatal)
    expect(player["#result-advice"]).to_contain_text(sentence("guard.warning"))
    assert not overlaps(player, "#message, #message *", "#board")
    assert player["#hint"].is_disabled() and player["#autoplay"].is_disabled()
    assert out_of_view(player, "#undo, #second-chance, #review") == []
    player.click("#undo")
    player.shows(game)
    player.press(fatal)
    player.click("#second-chance")
    game.redo()
    healthy = review_game(game).second_chance
    expect(player["#advice-text"]).to_have_text(SAY("coach.went_back", count=game.moves - healthy))
    assert player.board() == game.history.position(healthy).board


def test_analysis_in_practice_shows_the_chances_at_every_step(player):
    player.open()
    assert player["#analysis"].is_hidden()
    player.follow(f"#board={CORNERED}")
    for width, height in ((320, 568), (667, 331)):
        player.page.set_viewport_size({"width": width, "height": height})
        assert player["#tip"].evaluate("tip => tip.scrollWidth <= tip.clientWidth")
        assert not overlaps(player, "#tip > *", "#board, #masthead, .actions")
    player.click("#analysis")
    player.press(shows_hint(player, chances=True).best)
    shows_hint(player, chances=True)
    player.press("z")
    shows_hint(player, chances=True)
    player.click("#analysis")
    assert player["#board .mark"].count() == 0


def test_autoplay_stops_on_any_input_sets_no_record_and_is_taken_back_whole(player):
    player.open("#seed=7")
    stops = (
        lambda: player.press("x"),
        lambda: player.press(Direction.UP),
        lambda: player.click("[data-move=left]"),
        lambda: player.click("h1"),
        lambda: player.click("#autoplay-stop"),
    )
    for stop in stops:
        score = player.number("score")
        player.menu("#autoplay")
        speed_up(player, 3)  # at the top speed, it could pause at the goal before it is stopped
        player.page.wait_for_function(f"() => document.getElementById('score').dataset.value > {score + 30}")
        stop()
        assert player["#autoplay-bar"].is_hidden() and player["#advice-action"].is_visible()
    stopped = player.board()
    player.reload()
    assert (player.board(), player.number("best")) == (stopped, 0)
    player.click("#advice-action")
    player.shows(Game(7))


def test_autoplay_pauses_at_the_goal_and_leaves_the_celebration(player):
    player.open("#board=aa98000000000000").press("p")
    expect(player["#advice-text"]).to_contain_text(sentence("coach.paused"))
    assert player.board().top == 2048 and player["#confetti i"].count() == 0
    player.click("#advice-action")
    player.press(Direction.LEFT)
    expect(player["#message"]).to_contain_text("2048")
    assert player["#confetti i"].count()


def test_autoplay_can_be_taken_back_from_the_result_and_the_game_then_counts(visitor):
    game, player = Game(7, 2, 2), visitor(size=(320, 568)).open("#size=2x2&seed=7")
    player.press("p")
    expect(player["#advice-action:visible, #result-action:visible"]).to_be_visible()
    if not player.board().stuck:  # it paused at the goal
        player.press("p")
    expect(player["#result-advice"]).to_contain_text(sentence("coach.autoplayed"))
    assert "You made" not in player["#message"].inner_text()
    assert not overlaps(player, "#message, #message *", "#board")
    player.click("#result-action")
    player.play(game, SWIRL * 2)
    assert player.number("best") == game.score > 0
