"""Lessons, the daily puzzle, the drill and progress, as a player meets them."""

from playwright.sync_api import expect

from game import Direction
from game.app.learning.lesson_book import LESSONS
from game.app.learning.puzzle_book import puzzle_of
from game.app.play.session import Session
from game.app.sharing.endgames import ENDGAMES
from game.coach import hint
from game.replays import write_replay
from game.rules.board import STANDARD
from tests.browser.layout import out_of_view, overlaps
from tests.browser.words import SAY, sentence
from tests.helpers import play
from tools.samples import SWIRL, MemoryStore, SteadyClock, swirled

TEXT, FIRST, SECOND = "#exercise-text", "#exercise-first", "#exercise-second"
ARROW = "#board [data-best]"
DAY = "2026-01-10"
_CLIPPED = "(words) => words.scrollHeight > words.clientHeight + 1"


def fits(player):
    hidden = out_of_view(player, "#exercise, #exercise-leave, .actions > .primary:not([hidden])")
    clipped = player[".exercise-words"].evaluate(_CLIPPED)
    return not (hidden or clipped or overlaps(player, "#exercise", "#board"))


def test_a_newcomer_is_offered_the_lessons_once_and_takes_them_all_offline_on_a_small_phone(visitor):
    player = visitor(size=(320, 568), first_visit=True).open()
    expect(player["#open-menu"]).to_have_attribute("data-waiting", "")
    assert player["#tip"].is_visible()
    player.wait_for_offline_copy()
    player.expected_errors = ["ERR_INTERNET_DISCONNECTED"]  # the coach's table may still be on its way
    player.page.context.set_offline(True)
    player.press(*SWIRL * 5)
    own = player.board()
    player.click("#invitation-accept")
    player.click("#lesson-cards [aria-current=true]")
    expect(player[ARROW]).to_be_visible()
    for lesson in LESSONS:
        expect(player["#exercise-tile"]).to_have_text(str(lesson.goal))
        assert (
            player["#mode"].inner_text() == SAY("kind.lesson")
            and not player["button:disabled:visible"].count()
        )
        assert player.board() == lesson.board and fits(player)
        player.press(*lesson.solutions[0])
        assert player[TEXT].inner_text() in player.said() and fits(player)
        player.press("Enter")
    assert player.board() == own and player.number("best") == player.number("score")
    assert player["#exercise"].is_hidden() and player["#invitation"].is_hidden()
    player.dialog("lessons")
    expect(player["#lesson-cards button"].filter(has_text=SAY("lesson.done"))).to_have_count(len(LESSONS))
    expect(player["#menu-lessons"]).to_have_text(SAY("menu.lessons_done", done=8, all=8))


def test_a_wrong_move_is_taken_back_and_explained_even_after_a_reload(player):
    lesson = LESSONS[1]
    player.open("#lesson=2").press(Direction.UP)
    for _ in range(2):
        expect(player[ARROW]).to_have_attribute("data-way", lesson.solutions[0][0].value)
        expect(player[TEXT]).to_contain_text("going up pulls the 32 out of its corner.")
        assert player.board() == lesson.board
        player.reload()
    player.follow("#seed=7")
    player.click("#hint")
    expect(player["#advice"]).to_be_visible()
    player.follow("#lesson=1")  # the coach takes back its own marks, and not the lesson's arrow
    expect(player[ARROW]).to_have_attribute("data-way", LESSONS[0].solutions[0][0].value)
    player.follow("#lesson=2")
    player.follow("#lesson=99")
    expect(player["#alert"]).to_contain_text(sentence("error.lesson_missing", number=99))
    player.click("#dismiss")
    player.click("#exercise-leave")
    assert player["#tip"].is_visible() and player[ARROW].count() == 0


def test_the_daily_puzzle_from_the_menu_to_a_shared_result_and_the_next_day(visitor):
    player, puzzle = visitor(size=(320, 568), timezone_id="UTC"), puzzle_of(DAY)
    player.page.clock.set_system_time(f"{DAY}T12:00:00Z")
    own = player.open().board()
    player.menu("#open-puzzle")
    assert player.board() == puzzle.board and player["#hint"].is_disabled() and fits(player)
    for _ in range(puzzle.limit):
        player.press(*player.board().legal_moves[:1])
    assert player.message() == "over" and SAY("puzzle.tries_left", count=2) in player.said()
    player.double_tap(FIRST)
    player.press(*puzzle.solution[:4])
    player.reload()
    expect(player["#exercise-count"]).to_have_text(str(puzzle.limit - 4))
    assert "Try 2 of 3" in player[TEXT].inner_text() and player["#undo"].is_disabled()
    player.press(*puzzle.solution[4:])
    assert player.message() == "won-over" and "Streak: 1 day" in player[TEXT].inner_text() and fits(player)
    player.click(FIRST)
    expect(player["#share"]).to_be_visible()
    shared = player["#share-text"].input_value()
    assert "✗✓" in shared and shared.endswith(f"#puzzle={DAY}")
    player.press("Escape")
    player.click(SECOND)
    player.click("#hint")
    expect(player["#advice"]).to_be_visible()
    assert fits(player) and not overlaps(player, "#advice", "#exercise")
    player.click(FIRST)
    expect(player[ARROW]).to_have_attribute("data-way", puzzle.solution[1].value)
    assert player["#open-menu"].get_attribute("data-waiting") is None
    player.click("#open-menu")
    expect(player["#menu-puzzle"]).to_have_text(SAY("menu.puzzle_solved"))
    expect(player["#menu-streak"]).to_have_text(SAY("menu.streak", count=1))
    player.press("Escape")

    player.dialog("modes")
    player.press("Escape")
    player.page.clock.set_system_time("2026-01-11T12:00:00Z")
    player.dialog("modes")
    expect(player["#puzzle-day"]).to_have_value("2026-01-11")
    expect(player["#open-menu"]).to_have_attribute("data-waiting", "")
    assert player.board() == own and player["#exercise"].is_hidden()
    assert player.reload().board() == own
    expect(player["#open-menu"]).to_have_attribute("data-waiting", "")
    player.dialog("stats")
    expect(player["#stats-streak"]).to_have_text("1")
    player.follow("#puzzle=2026-01-02")
    expect(player["#exercise-title"]).to_contain_text("Jan 2, 2026")
    assert player.board() == puzzle_of("2026-01-02").board


def test_a_top_tile_and_a_welcome_greet_the_next_day_and_an_endgame_can_be_tried_again(visitor):
    store, clock = MemoryStore(), SteadyClock()
    session = Session(store, clock)
    play(session, 9999)
    del store.values["py2048:progress:tiles"]  # as an earlier release left it
    player = visitor(storage=store.values, size=(320, 568))
    player.page.clock.set_system_time(clock.time / 1000 + 86_400)
    top = str(session.game.board.top)
    expect(player.open()["#top-tile"]).to_have_attribute("data-value", top)
    expect(player["#message-title"]).to_have_text(SAY("message.welcome"))
    player.click("#welcome-puzzle")
    expect(player["#exercise"]).to_be_visible()
    player.dialog("stats")
    expect(player["#ladder .swatch"].first).to_be_visible()
    player.press("Escape")
    player.dialog("modes")
    player.click("#open-editor")
    player.click("#endgames [data-face='4096']")
    player.click("#editor-start")
    assert player.board() == ENDGAMES[4096]
    player.follow("#board=bb00000000000000")
    start = player.board()
    player.press(Direction.LEFT)
    player.click("#practice-again")
    expect(player["#tip"]).to_contain_text(SAY("tip.tally", goal="4096", made=1, tries=1))
    assert (player.board(), player.number("top-tile")) == (start, int(top))


def test_a_reviewed_replay_of_ones_own_feeds_the_drill_and_the_statistics(player):
    player.open().choose_file(write_replay(swirled(3, 1000, STANDARD)))
    player.click("#replay-mine")
    player.click("#start-review")
    player.page.wait_for_function("() => Object.keys(localStorage).some((key) => key.endsWith(':drill'))")
    expect(player["#review-kept"]).to_be_visible()
    player.click("#review-more")
    player.click("#review-drill")
    expect(player["#exercise-title"]).to_contain_text(sentence("drill.place", place=1))
    player.dialog("lessons")
    player.click("#open-drill")
    expect(player[TEXT]).to_contain_text(sentence("retry.prompt"))
    player.press(hint(player.board()).best)
    expect(player[TEXT]).to_contain_text(sentence("drill.returns", count=1))
    player.dialog("stats")
    player["#stats-size"].select_option("4x4 replays")
    expect(player["#stats-changes"]).to_contain_text(sentence("progress.accuracy"))
    player.click("#stats-lesson")
    assert player.board() in [lesson.board for lesson in LESSONS] and player["#stats"].is_hidden()
