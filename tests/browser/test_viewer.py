"""The replay viewer, its review, and Try again."""

import re

import pytest
from playwright.sync_api import expect

from game import Game
from game.app.coach_files import BEGINNER_FILES
from game.coach import hint, judge, review_game
from game.replays import write_replay
from game.rules.board import STANDARD, Size
from game.text import commentary
from game.text.language import Language
from tests.browser.layout import out_of_view
from tools.samples import SWIRL, SteadyClock, saved, swirled

SAY = Language()
[TABLE] = BEGINNER_FILES
PHONES = [(320, 568), (390, 844), (667, 331)]


@pytest.fixture(scope="module")
def lost():
    game = swirled(3, 10_000, STANDARD)
    report = review_game(game)
    assert len(report.deciding) > 1 and report.lost_at
    return game, report


def watch(player, game):
    player.choose_file(write_replay(game))
    expect(player["#viewer"]).to_be_visible()
    expect(player["#replay-score"]).to_have_attribute("data-value", str(game.score))


def stands_at(player, game, moves):
    expect(player["#replay-slider"]).to_have_value(str(moves))
    assert player.board("#replay-board") == game.history.position(moves).board


def shows_verdict(player, game, report, number):
    expect(player["#verdict-text"]).to_have_text(commentary.verdict(SAY, report.moves[number - 1]))
    stands_at(player, game, number - 1)
    named = re.findall(r"[Mm]ove (\d+)", " ".join(player["#verdict-title, #replay-place"].all_inner_texts()))
    assert named == [str(number)] * 2


def resize(player, size):
    player.page.set_viewport_size({"width": size[0], "height": size[1]})


def test_the_viewer_steps_seeks_jumps_plays_and_hands_over_to_practice(player):
    game = swirled(2, 600, Size(5, 5))
    watch(player.open("#seed=7"), game)
    first_eight = game.history.first_with(8)
    keys = [("ArrowRight", 1), ("End", 600), ("ArrowLeft", 599), ("Home", 0), ("PageDown", first_eight)]
    for key, moves in keys:
        player.press(key)
        stands_at(player, game, moves)
    player.click("#milestones [data-face='256']")
    stands_at(player, game, game.history.first_with(256))
    player["#replay-speed"].select_option("256")
    player.click("#replay-play")
    stands_at(player, game, 600)
    expect(player["#replay-play"]).to_have_attribute("aria-pressed", "false")
    expect(player["#replay-time"]).to_have_text("2:00 / 2:00")
    player["#replay-slider"].fill("597")
    player["#replay-speed"].select_option("real")
    player.click("#replay-play")
    stands_at(player, game, 600)
    player["#replay-slider"].fill("300")
    expect(player["#replay-time"]).to_have_text("1:00 / 2:00")
    player.click("#replay-back")
    stands_at(player, game, 299)
    player.shows(Game(7))
    player.click("#replay-practise")
    assert (player.board(), player.number("score")) == game.history.position(299)
    player.press(*SWIRL)
    assert player.number("best") == 0


def test_the_actions_need_no_scrolling_and_a_replay_can_be_analysed_and_claimed(player, lost):
    game, _ = lost
    watch(player.open(), game)
    for size in PHONES:
        resize(player, size)
        assert out_of_view(player, "#replay-board, .transport, .replay-actions > :not([hidden])") == [], size
    assert player["#replay-race"].is_hidden()  # the file has no seed
    player.click("#replay-analysis")
    for moves in (0, 1):
        told = hint(game.history.position(moves).board)
        expect(player["[role=status]"]).to_contain_text(commentary.spoken_chances(SAY, told))
        assert player["#replay-board .mark"].count() == len(told.chances)
        player.press("ArrowRight")
    player.press("End")
    assert player["#replay-practise"].is_disabled()
    player.click("#replay-mine")
    player.press("Escape")
    player.dialog("history")
    player.click("#games [data-verb=view]")
    expect(player["#replay-mine"]).to_be_checked()


def test_a_players_own_game_can_be_raced(visitor, lost):
    game, _ = lost
    player = visitor(storage=saved(game)).open()
    player.dialog("history")
    player.click("#games [data-verb=view]")
    player.click("#replay-race")
    expect(player["#target"]).to_have_attribute("data-value", str(game.score))
    again = Game(game.seed)
    player.play(again, SWIRL)
    player.shows(again)


def test_closing_the_viewer_does_not_drop_a_link_that_has_come_since(player):
    watch(player.open(), swirled(1, 5, STANDARD))
    player["#viewer"].evaluate("viewer => { viewer.close(); location.hash = 'size=3x3' }")
    expect(player["#board"]).to_have_attribute("data-rows", "3")


def test_a_review_opens_on_the_answer_and_leads_through_the_game(visitor, lost):
    game, report = lost
    player = visitor(storage=saved(game), size=PHONES[0]).open()
    player.click("#review")
    expect(player["#verdict-title"]).to_have_text(commentary.headline(SAY, report))
    shows_verdict(player, game, report, report.lost_at)
    better = report.moves[report.lost_at - 1].best
    expect(player["#replay-board [data-best]"]).to_have_attribute("data-way", better.value)
    for size in reversed(PHONES):
        resize(player, size)
        assert out_of_view(player, "#review-accuracy, #replay-board, #verdict") == [], size
        assert player["#viewer :is(button, input, select):visible"].count() <= 8
    expect(player["#viewer-title"]).to_have_text(SAY("page.review"))
    for number in (*report.deciding[1:], report.deciding[0]):
        player.click("#next-moment")
        shows_verdict(player, game, report, number)
    player.press("ArrowLeft")
    shows_verdict(player, game, report, report.deciding[0] - 1)
    earliest, graph = min(report.deciding), player["#review-chart svg"]
    player.rest()
    graph.click(position={"x": graph.bounding_box()["width"] * (earliest - 1) / report.total, "y": 20})
    shows_verdict(player, game, report, earliest)
    player.click("#review-more")
    best = [number for number, move in enumerate(report.moves, 1) if move.grade == "best"]
    player.click("#review-grades [data-grade=best]")
    player.click("#next-moment")
    shows_verdict(player, game, report, best[1])
    assert player["#try-again"].is_disabled()
    for sentence in (commentary.accuracy, commentary.habit, commentary.luck, commentary.chart):
        expect(player["#viewer"]).to_contain_text(sentence(SAY, report))


def test_try_again_hides_the_answer_and_survives_a_reload_as_does_the_review(visitor, host, lost):
    game, report = lost
    first, second = report.deciding[:2]
    verdict, board = report.moves[first - 1], game.history.position(first - 1).board
    player = visitor(storage=saved(game), size=PHONES[0], service_workers="block")
    player.page.clock.set_system_time(SteadyClock().time / 1000 + 60)  # hours later, a welcome would show
    player.open().click("#review")
    expect(player["#verdict-title"]).to_have_text(commentary.headline(SAY, report))
    player.click("#try-again")
    assert player.board() == board and player["#board .mark"].count() == 0
    player.press(verdict.played)
    expect(player["#exercise-text"]).to_have_text(commentary.second_try(SAY, verdict, verdict))
    player.click("#exercise-first")
    player.reload()
    expect(player["#exercise-title"]).to_have_text(f"Move {first}")
    player.press(verdict.best)
    solved = commentary.second_try(SAY, verdict, judge(board, verdict.best))
    expect(player["#exercise-text"]).to_have_text(solved)
    # From here on nothing can be computed.
    del host.files[host.path_of(TABLE)]
    player.click("#exercise-first")
    assert player.board() == game.history.position(second - 1).board
    player.reload().click(".actions button:visible:text-is('Review')")
    shows_verdict(player, game, report, second)
    player.click("#try-again")
    player.click("#exercise-leave")
    player.shows(game)
    player.reload().click("#review")
    shows_verdict(player, game, report, first)


def test_a_long_review_answers_before_it_is_done_and_says_that_it_is_partial_once_cancelled(player):
    watch(player.open(), swirled(1, 20_000, Size(8, 8)))
    player.as_soon_as("self['replay-slider'].value === '20000'", "self['cancel-review'].click()")
    player.click("#start-review")
    expect(player["#review-partial"]).to_have_text(re.compile(r"the last [\d,]+ of 20,000 moves"))
    expect(player["#start-review"]).to_be_visible()
    player.press("ArrowLeft")
    expect(player["#verdict-title"]).to_have_text("Move 20,000")
    player.press("Home")
    expect(player["#verdict-text"]).to_contain_text(SAY("review.not_reached"))


def test_a_review_cancelled_while_the_coach_loads_leaves_nothing_behind(visitor, host):
    host.hold(TABLE)
    player = visitor(service_workers="block").open()
    watch(player, swirled(1, 30, STANDARD))
    player.click("#start-review")
    expect(player["#review-state"]).to_contain_text("Loading the coach")
    player.click("#cancel-review")
    assert player["#review-busy:visible, #verdict:visible, #review-accuracy:visible"].count() == 0
    host.released.set()
    player.click("#start-review")
    expect(player["#review-busy"]).to_be_hidden()
    expect(player["#review-accuracy"]).to_contain_text("%")
