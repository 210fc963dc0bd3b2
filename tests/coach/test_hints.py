import statistics
from itertools import count, product

import pytest

from game import Board, Direction, Game
from game.coach import Grade, hint, judge
from game.coach.formation import uncorners
from game.coach.judgement import judged
from game.coach.toolkit import teaching_file
from game.text import commentary
from game.text.language import Language
from game.work import finished
from tools import usefulness
from tools.scripted import CORNER_PLAYERS, hinted, mixed, played

say = Language()


def test_it_keeps_the_corner_that_the_strongest_player_gives_up(typed):
    told = hint(typed("a980140110001000"))
    assert told.best in (Direction.UP, Direction.LEFT)
    assert told.goal == 2048
    assert told.chances[told.best] > told.chances[Direction.RIGHT] + 0.1


def test_hardly_any_hint_gives_up_a_corner_that_could_be_kept(boards):
    choices, given_up, _ = usefulness.corner_given_up(boards[::2])
    assert choices > 200
    assert given_up <= 0.02 * choices


def test_hints_on_one_move_in_four_take_a_corner_player_further():
    """Too few games to count wins by, so it counts moves survived. docs/coach.md has the wins."""
    player = CORNER_PLAYERS["tidier"]
    alone, helped = (
        sum(game.moves for game in usefulness.games_of(each, 4))
        for each in (player, mixed(player, hinted, 0.25))
    )
    assert helped > alone


def test_hints_alone_win_with_the_largest_tile_in_a_corner():
    game = played(hinted, 1, stop_at_goal=True)
    boards = [board for board, _, _ in game.history.steps()][100:]
    assert game.won
    assert (
        statistics.mean(max(board.cells) in board.cells[:4:3] + board.cells[12::3] for board in boards) > 0.9
    )


def test_the_same_board_gives_the_same_hint_whatever_the_clock_or_what_was_asked_before(
    typed, boards, monkeypatch
):
    board = typed("3231462052101732")
    first = hint(board)
    for other in boards[::40]:
        hint(other)
    monkeypatch.setattr("time.perf_counter", count(step=1000).__next__)
    assert hint(board) == first


def test_a_hint_is_graded_best_and_shows_the_best_chance(boards):
    for board in boards[::9]:
        told = hint(board)
        verdict = judge(board, told.best)
        assert (verdict.best, verdict.chance) == (told.best, max(told.chances.values()))
        assert verdict.grade is (Grade.FORCED if told.only_move else Grade.BEST)
        assert set(told.chances) == set(board.legal_moves)
        assert all(0 <= chance < 1 for chance in told.chances.values())


def test_a_winning_move_is_made_at_once_and_is_certain(typed):
    told = hint(typed("aa32876100100000"))
    assert told.best is Direction.LEFT
    assert told.chances[Direction.LEFT] == told.chances[Direction.RIGHT] == 1 > told.chances[Direction.DOWN]


def test_certain_loss_has_no_chance_and_is_named(gamble):
    told = hint(gamble)
    assert told.chances[Direction.LEFT] == 0
    assert "going left ends the game." in commentary.hint(say, told)


def test_chances_are_of_2048_and_end_there(typed):
    told, past = hint(typed("a876123400100000")), hint(typed("b876123400100000"))
    assert commentary.chances(say, told) == "Chance of reaching 2048"
    assert all(label.endswith("%") for label in commentary.labels(say, told).values())
    assert (past.goal, past.chances, past.sure, past.uncornered) == (4096, {}, True, 0)


def test_a_hint_says_when_it_risks_the_game_or_leaves_the_corner(boards):
    risky = leaving = 0
    for board in (board for board in boards if board.cells.count(0) <= 1 or len(board.legal_moves) == 1):
        told, words = hint(board), commentary.hint(say, hint(board))
        after = board.slide(told.best).board
        empty = [cell for cell, power in enumerate(after.cells) if not power]
        can_lose = any(after.placed(cell, power).stuck for cell in empty for power in (1, 2))
        leaves = uncorners(board.size, board.cells, after.cells)
        assert ("it has a" in words, "takes the" in words) == (can_lose, leaves)
        assert words.count(".") == 1 and all(words.split().count(way.value) <= 1 for way in Direction)
        risky, leaving = risky + can_lose, leaving + leaves
    assert risky and leaving


@pytest.mark.parametrize("digits", ["db90ca8076211111", "eca8db9711120011"])
def test_it_says_that_it_is_unsure_in_an_experts_formation(typed, digits):
    board = typed(digits)
    told = hint(board)
    assert (told.sure, told.chances, told.survival) == (False, {}, {})
    assert "unsure" in commentary.hint(say, told)
    assert commentary.labels(say, told) == {told.best: "Best"}
    assert {judge(board, way).grade for way in board.legal_moves} == {Grade.UNSURE}


@pytest.mark.parametrize(("rows", "columns"), [*product((2, 3, 4), repeat=2), (2, 8), (5, 5), (8, 8)])
@pytest.mark.parametrize("lowest", [1, 7, 5000])
def test_every_size_and_any_tile_gets_a_legal_hint(rows, columns, lowest):
    tiles = [0, 2 << lowest, *(2 << lowest + cell for cell in range(rows * columns - 2))]
    board = Board.from_rows(tiles[start : start + columns] for start in range(0, len(tiles), columns))
    told = hint(board)
    assert told.best in board.legal_moves
    assert all(0 <= chance <= 1 for chance in told.chances.values())
    assert commentary.hint(say, told).lower().count(f"go {told.best.value}") == 1


@pytest.mark.parametrize("digits", ["1212212112122121", "0" * 16])
def test_no_move_is_left(typed, digits):
    told = hint(typed(digits))
    assert (told.best, told.chances) == (None, {})
    assert (commentary.hint(say, told), commentary.labels(say, told)) == (say("hint.no_move"), {})


def test_bad_questions_are_refused(gamble):
    with pytest.raises(ValueError, match="Board"):
        hint(gamble.rows)
    with pytest.raises(ValueError, match="direction"):
        judge(gamble, "left")
    with pytest.raises(ValueError, match="does not move"):
        judge(gamble, Direction.UP)


def test_no_judgement_is_much_work(boards, evaluator, play):
    """It pauses once for each landing cell, so the pauses count the work on any machine."""
    endings = [
        step[0] for size in ((2, 2), (3, 3)) for step in list(play(1, 0.1, size=size).history.steps())[-20:]
    ]
    for board in [*boards[::10], *endings, Game(1, 8, 8).board]:
        assert sum(1 for _ in judged(board, evaluator(board, teaching_file))) < 2000
    assert finished(judged(boards[0], evaluator(boards[0], teaching_file))).sure
