import pytest

from game.app import streaks
from game.app.learning import daily_puzzle, drill
from game.app.learning.achievements import PuzzleResult, puzzle_results
from game.app.learning.invitations import Invitations, Offer
from game.app.learning.puzzle_book import puzzle_of
from game.app.play.commands import GoBack, Move, NewGame, Practise, Undo
from game.app.play.session import Session
from game.core import modes
from game.errors import ReadError
from game.storage.progress import ProgressEntry
from tests.app.learning.exercises import SAY, card, choose, make
from tests.helpers import Device, follow, play

DAY = "2026-01-10"
PUZZLE = puzzle_of(DAY)


@pytest.fixture(autouse=True)
def on_the_day(clock):
    clock.day = DAY


def visit(session, day=""):
    session.apply(daily_puzzle.dated(session, day).begin())
    return card(session)


def solve(session, day=""):
    visit(session, day)
    return make(session, puzzle_of(day or session.clock.today()).solution)


def fail(session):
    while not session.record.over:
        session.apply(Move(session.game.board.legal_moves[0]))
    assert not session.record.won
    return card(session)


def shared(session):
    return daily_puzzle.of_origin(session, session.mode.origin).shared(SAY, "2048", "https://example.org/")


def test_a_try_has_no_undo_or_help_and_leaving_it_does_not_begin_it_again(session):
    assert "Try 1 of 3" in visit(session).text
    assert make(session, PUZZLE.solution[:3]).moves_left == PUZZLE.limit - 3
    for command in (Undo(), NewGame()):
        session.apply(command)
    visit(session)
    assert session.game.moves == 3 and not session.mode.allows_help
    assert shared(session).splitlines()[1:] == ["Not finished yet.", f"https://example.org/#puzzle={DAY}"]


def test_solving_on_the_second_try_gives_par_a_streak_and_lines_with_no_move_in_them(session):
    visit(session)
    shown = fail(session)
    assert "2 tries left" in shown.text and card(session) == shown
    assert "Try 2 of 3" in choose(session, shown, "Try again").text and session.game.board == PUZZLE.board
    assert make(session, PUZZLE.solution).solved and session.best == 0
    assert shared(session).splitlines() == [
        f"2048 daily puzzle, {DAY}",
        f"✗✓ Made {PUZZLE.goal} in {PUZZLE.par} moves. Par is {PUZZLE.par}.",
        "Streak: 1 day.",
        f"https://example.org/#puzzle={DAY}",
    ]


def test_after_three_tries_the_solution_can_be_stepped_through_and_changes_no_result(session):
    for _ in range(3):
        visit(session)
        fail(session)
    shown = choose(session, visit(session), "Solution")
    assert session.mode.allows_help and session.mode.allows_undo
    astray = make(session, [next(way for way in PUZZLE.board.legal_moves if way is not shown.arrow)])
    shown = choose(session, astray, "Undo")
    for direction in PUZZLE.solution:
        assert shown.arrow is direction
        shown = choose(session, shown, "Next")
    assert session.record.won and "✗✗✗ Not solved" in shared(session)
    assert streaks.streak(session, [], DAY) == 0


def test_only_puzzles_solved_on_their_day_make_a_streak(session, clock):
    for clock.day in ("2026-01-07", "2026-01-09", "2026-01-10"):
        solve(session)
    assert "Streak" not in solve(session, "2026-01-08").text
    assert [streaks.streak(session, [], f"2026-01-{day}") for day in (10, 11, 12)] == [2, 2, 0]


@pytest.mark.parametrize(
    ("day", "words"), [("2026-01-12", "isn’t out yet"), ("2025-12-31", "is from 2026-01-01")]
)
def test_a_date_with_no_puzzle_is_refused(session, day, words):
    with pytest.raises(ReadError) as refusal:
        visit(session, day)
    assert words in SAY.error(refusal.value)


def test_tomorrow_is_open_and_so_is_today_on_a_clock_that_is_years_behind(session, clock):
    assert "2026-01-11" in visit(session, "2026-01-11").title
    clock.day = "2001-01-01"
    assert solve(session).solved


def test_tomorrows_puzzle_counts_only_when_it_is_solved_on_its_day(session, clock):
    solve(session)
    early = solve(session, "2026-01-11")
    assert early.solved and "Streak" not in early.text and list(puzzle_results(session)) == [DAY]
    assert shared(session).endswith("#puzzle=2026-01-11")
    clock.day = "2026-01-11"
    assert card(session).solved and streaks.streak(session, [], clock.day) == 1
    assert Invitations(session).puzzle_waits() and "Streak: 2 days" in solve(session).text


def test_stored_results_read_as_they_were_written_and_the_furthest_wins():
    stored = [
        ProgressEntry(1, "1 0"),
        ProgressEntry(3, "3 0"),
        ProgressEntry(4, "0 19"),
        ProgressEntry(5, "2 21 on_its_day"),
    ]
    results = [PuzzleResult(1), PuzzleResult(3), PuzzleResult(0, 19), PuzzleResult(2, 21, True)]
    assert [PuzzleResult.of(entry) for entry in stored] == results
    assert sorted(result.entry() for result in results) == stored
    assert PuzzleResult.of(ProgressEntry(9, "7 <b>")) == PuzzleResult()


def test_the_next_day_opens_on_the_players_own_game_and_a_new_puzzle_waits(session, store, clock):
    play(session, 5)
    own = session.record.info.id
    follow(session, "#daily")
    play(session, 5000)
    solve(session)
    assert not session.leave_earlier_days_game() and not Invitations(session).puzzle_waits()
    clock.day, clock.time = "2026-01-11", clock.time + 86_400_000
    session = Session(store, clock)
    assert (
        session.leave_earlier_days_game()
        and session.record.info.id == own
        and Invitations(session).puzzle_waits()
    )


def test_a_page_that_is_open_past_midnight_leaves_yesterdays_result_once_it_has_rested(session, clock):
    invitations = Invitations(session)
    solve(session)
    clock.day = "2026-01-11"
    invitations.follow_calendar()
    assert card(session).solved and invitations.puzzle_waits()
    clock.time += 2 * 3_600_000
    invitations.follow_calendar()
    assert session.mode.ordinary
    visit(session, DAY)
    clock.time += 2 * 3_600_000
    invitations.follow_calendar()
    assert DAY in card(session).title


def test_an_unfinished_puzzle_is_still_there_the_next_day(session, clock):
    visit(session)
    make(session, PUZZLE.solution[:2])
    clock.day, clock.time = "2026-01-11", clock.time + 86_400_000
    assert not session.leave_earlier_days_game() and DAY in card(session).title


def test_lessons_are_offered_once_and_not_on_the_first_screen(session, store, clock):
    invitations = Invitations(session)
    assert invitations.offer() is None
    play(session, 12)
    assert invitations.offer() is Offer.LESSONS
    assert Invitations(Session(store, clock)).offer() is None
    invitations.dismiss()
    assert invitations.offer() is None


def test_a_practised_player_is_told_of_the_puzzle_until_the_first_move(session):
    follow(session, "#size=6x6")
    play(session, 400)
    invitations = Invitations(session)
    assert invitations.offer() is Offer.PUZZLE
    play(session, 1)
    assert invitations.offer() is None
    solve(session)
    session.apply(GoBack())
    assert Invitations(session).offer() is None


def test_a_try_outlasts_any_number_of_lessons_and_finished_puzzles(session):
    visit(session)
    make(session, PUZZLE.solution[:3])
    start = session.game.history.start
    for number in range(1, 9):
        session.apply(Practise(start, 1, modes.exercise(f"lesson:{number}")))
        play(session, 1)
        solve(session, f"2026-01-0{number}")
    visit(session)
    assert session.game.moves == 3


def test_the_puzzle_and_the_marathon_keep_one_streak():
    device = Device()
    session, clock = device.session, device.clock
    clock.day = "2026-01-08"
    solve(session)
    clock.day = "2026-01-09"
    follow(session, "#daily")
    play(session, 1)
    clock.day = DAY
    assert streaks.streak(session, device.summaries(), DAY) == 2
    solve(session)
    puzzle = daily_puzzle.dated(session, "")
    puzzle.games = device.summaries()
    assert SAY("modes.streak", count=3) in puzzle.card(SAY).text


def test_a_puzzle_says_how_hard_it_is_and_offers_an_easy_one_until_one_is_solved(session):
    shown = visit(session)
    assert shown.title == SAY("puzzle.hard", day=DAY)
    easy = choose(session, shown, SAY("puzzle.easier"))
    assert (easy.title, easy.actions) == (SAY("puzzle.easy", day="2026-01-05"), ())
    assert not visit(session, "2026-01-04").actions  # the book has no Monday before it
    solve(session, "2026-01-05")
    assert not visit(session).actions


def test_anyone_who_comes_back_is_told_of_the_puzzle_and_then_of_mistakes(session, clock):
    play(session, 5)
    assert Invitations(session).offer() is None
    clock.time += 86_400_000
    assert Invitations(session).offer() is Offer.PUZZLE
    solve(session)
    drill.keep(session, drill.Mistake(PUZZLE.board, PUZZLE.solution[0], collected=1))
    session.apply(GoBack())
    assert Invitations(session).offer() is Offer.DRILL
