import random
import re
import statistics
from itertools import takewhile
from pathlib import Path

import pytest

from game import Direction, Game
from game.coach import Grade, hint, judge, review_game
from game.coach.findings import Habit
from game.coach.review import Review
from game.coach.toolkit import teaching_file
from game.replays import read_replay
from game.rules.board import Size
from game.text import commentary
from game.text.language import Language
from game.work import finished
from tools.scripted import CORNER_PLAYERS, at_random, hinted, mashing, played, played_from

say = Language()
SHARED = Path(__file__).parents[3] / "shared" / "data"


def real_game(name):
    if not (SHARED / name).exists():
        pytest.skip("needs the real players' games in ../shared/data")
    return read_replay((SHARED / name).read_bytes())


def opening(player, moves, seed=1, size=(4, 4)):
    game, chance = Game(seed, *size), random.Random(seed)
    while game.moves < moves:
        game.move(player(game.board, chance))
    return game


@pytest.fixture(scope="module")
def reviewed(corner_games):
    return [(game, review_game(game)) for game in corner_games]


def test_accuracy_follows_skill():
    aimless, mashed = (
        statistics.mean(review_game(played(player, seed)).accuracy for seed in (1, 2))
        for player in (at_random, mashing)
    )
    corner, coached = (
        review_game(opening(player, 300)).accuracy for player in (CORNER_PLAYERS["stacker"], hinted)
    )
    assert aimless < mashed < corner < coached == 1
    assert aimless <= 0.4 and corner >= aimless + 0.3


def test_review_hint_and_second_try_are_one_judgement(reviewed):
    game, report = reviewed[0]
    for (board, direction, _), verdict in list(zip(game.history.steps(), report.moves, strict=True))[::7]:
        assert verdict == judge(board, direction)
        assert verdict.best is hint(board).best


def test_a_lost_game_is_told_by_where_it_was_lost(reviewed):
    assert len(reviewed) >= 3
    for game, report in reviewed:
        assert report.lost_at == report.deciding[0] > game.history.first_with(game.board.top)
        assert len(set(report.deciding)) == len(report.deciding) <= 5
        assert all(report.moves[number - 1].grade.faulty for number in report.deciding)
        assert commentary.headline(say, report) == f"Move {report.lost_at} was the turning point."
        assert commentary.numbered(say, report.lost_at, report).startswith(f"Move {report.lost_at} · ")


def test_a_second_chance_goes_back_to_a_healthy_board_before_the_turning_point(reviewed):
    for game, report in reviewed:
        made = game.history.first_with(game.board.top)
        assert made <= report.second_chance < report.lost_at
        chances = [move.best_chance for move in report.moves]
        assert chances[report.second_chance] >= 0.6 * max(chances[made:])


@pytest.mark.parametrize("size", [(2, 2), (2, 5), (3, 3), (3, 4), (5, 5)])
def test_every_size_has_a_second_chance_that_keeps_the_largest_tile(size):
    game = played(at_random, 1, Size(*size))
    healthy = review_game(game).second_chance
    assert game.history.first_with(game.board.top) <= healthy < game.moves
    game.undo()
    assert review_game(game).second_chance is None


def test_a_last_move_that_made_the_largest_tile_is_taken_back_all_the_same(typed):
    game = played_from(typed("5534", 2), lambda board, _: board.legal_moves and Direction.LEFT, 1)
    assert (game.moves, game.over, review_game(game).second_chance) == (1, True, 0)


def test_a_review_knows_where_a_game_turned_from_its_ending_alone(reviewed, evaluator):
    game, whole = reviewed[0]
    review = Review(game.moves)
    for step in takewhile(lambda _: not review.ending, game.history.steps_back(game.moves)):
        finished(review.add(step, evaluator(step[0], teaching_file)))
    part = review.report()
    assert not part.complete and (part.lost_at, part.second_chance) == (whole.lost_at, whole.second_chance)
    assert part.verdict(1) is None and part.verdict(part.lost_at) == whole.moves[whole.lost_at - 1]


def test_the_error_that_ended_a_game_is_always_named():
    ended_by_error = 0
    for seed in range(1, 7):
        report = review_game(played(at_random, seed))
        if report.moves[-1].grade.faulty:
            ended_by_error += 1
            assert report.total in report.deciding
    assert ended_by_error >= 3


def test_a_game_that_goes_on_was_not_lost(corner_games):
    game = Game(corner_games[0].seed)
    for _, direction, _ in corner_games[0].history.steps(100):
        game.move(direction)
    game.undo()
    report = review_game(game)
    assert (report.total, report.complete, report.lost_at) == (99, True, None)


def test_its_figures_are_chances_and_never_points(reviewed):
    _, report = reviewed[0]
    told = [commentary.verdict(say, move) for move in report.moves if move.grade.serious]
    falls = [re.search(r"chance of reaching 2048 fell from (\d+)% to (\d+)%", words) for words in told]
    assert any(falls) and not any("point" in words for words in told)
    assert all(int(fall[1]) > int(fall[2]) for fall in falls if fall)
    assert "reaching 2048" in commentary.chart(say, report)


def test_a_verdict_names_no_direction_twice(reviewed):
    for move in reviewed[0][1].moves:
        named = re.findall(r"\b(up|down|left|right)\b(?! more| the)", commentary.verdict(say, move).lower())
        assert named == [move.played.value, move.best.value][: 1 + move.grade.faulty]


def test_it_names_the_habit_that_cost_most(typed, evaluator):
    board = typed("a987321000000000")
    review = Review(1)
    following = board.slide(Direction.DOWN).board.placed(0, 1)
    finished(review.add((board, Direction.DOWN, following), evaluator(board, teaching_file)))
    report = review.report()
    assert report.habit is Habit.CORNER
    assert "Keep the corner" in commentary.habit(say, report)
    warning = "Careful: going down pulls the 1024 out of its corner."
    assert report.moves[0].grade.serious and commentary.guard(say, report.moves[0]) == warning


def test_luck_is_good_or_bad_by_the_tile_that_came(typed, evaluator):
    board, lucks = typed("8761543232131024"), {}
    after = board.slide(Direction.LEFT).board
    for power in (1, 2):
        review, following = Review(1), after.placed(15, power)
        finished(review.add((board, Direction.LEFT, following), evaluator(board, teaching_file)))
        lucks[evaluator(board, teaching_file).outlook(following.cells)] = review.report().luck
    assert lucks[min(lucks)] < 0.5 < lucks[max(lucks)]


@pytest.mark.parametrize(
    ("luck", "words"),
    [
        (0.06, "Unlucky tiles: worse than in 94% of games."),
        (0.45, "Your luck with tiles was average."),
        (1, "Lucky tiles: better than in 99% of games."),
        (None, ""),
    ],
)
def test_the_luck_sentence_agrees_with_its_number(luck, words):
    assert commentary.luck(say, review_game(Game(1))._replace(luck=luck)) == words


def test_a_second_try_agrees_with_the_review_and_keeps_the_answer_until_it_is_found(reviewed):
    game, report = reviewed[0]
    for number in report.deciding:
        first, board = report.moves[number - 1], game.history.position(number - 1).board
        for direction in board.legal_moves:
            second = judge(board, direction)
            words = commentary.second_try(say, first, second)
            assert words.startswith("Yes") == (direction is first.best)
            assert not (second.grade.faulty and re.search(rf"[Gg]o(ing)? {first.best.value}", words))


def test_a_game_with_no_moves_has_an_empty_review():
    report = review_game(Game(1))
    assert report[:7] == ((), 0, None, (), None, None, None)
    assert not any(part(say, report) for part in (commentary.accuracy, commentary.chart, commentary.habit))


def test_only_a_game_is_reviewed():
    with pytest.raises(ValueError, match="needs a Game"):
        review_game(Game(1).board)


def test_a_size_with_no_table_is_not_graded_with_confidence():
    report = review_game(opening(at_random, 30, size=(5, 5)))
    assert {move.grade for move in report.moves} <= {Grade.UNSURE, Grade.FORCED}
    assert report.accuracy is None
    assert "couldn’t judge 30 moves" in commentary.caveat(say, report)
    assert commentary.headline(say, report) == "The coach couldn’t judge 30 moves."


def test_a_search_names_the_move_that_lost_a_game_on_5x5():
    report = review_game(played(at_random, 1, Size(5, 5)))
    assert report.total - 3 < report.deciding[0] and report.moves[report.deciding[0] - 1].grade.serious
    assert report.accuracy is report.lost_at is None


def reviewed_moves(evaluator, *moves):
    review = Review(len(moves))
    for board, way in moves:
        after = board.slide(way).board
        following = after.placed(after.cells.index(0), 1)
        finished(review.add((board, way, following), evaluator(board, teaching_file)))
    return review.report()


def test_no_habit_or_luck_is_drawn_from_a_small_part_of_a_game(typed, evaluator):
    judged = (typed("a987321000000000"), Direction.DOWN), (typed("8761543232131024"), Direction.LEFT)
    unjudged = [(typed("db90ca8076211111"), Direction.UP)] * 3
    whole, part = reviewed_moves(evaluator, *judged), reviewed_moves(evaluator, *judged, *unjudged)
    assert whole.habit and whole.luck is not None
    assert (part.habit, part.luck, part.accuracy) == (None, None, None)
    assert commentary.headline(say, part).startswith("The coach couldn’t judge 3 moves. Of the rest, move ")


def test_small_pairs_make_no_habit(boards, evaluator):
    faults = [
        (board, way)
        for board in boards[::20]
        for way in board.legal_moves
        if (found := judge(board, way).reason) and found.habit is Habit.MERGING and found.tile < 16
    ]
    assert faults and reviewed_moves(evaluator, *faults).habit is None


def test_the_best_answer_is_not_told_that_its_chance_fell(typed):
    board = typed("a987321000000000")
    first = judge(board, Direction.DOWN)._replace(reason=None)
    assert commentary.second_try(say, first, judge(board, first.best)) == "Yes, that’s the best move."


def test_a_real_3x3_game_ended_at_move_690_and_not_691():
    steps = list(real_game("human-3x3.vrs").history.steps())
    fatal, last = (judge(board, direction) for board, direction, _ in steps[689:])
    assert fatal.grade.serious and fatal.loss == pytest.approx(0.23, abs=0.07)  # the exact loss
    assert not last.grade.faulty


def test_an_experts_game_has_few_mistakes():
    steps = list(real_game("human-4x4-old-format.txt").history.steps())[::50]
    grades = [judge(board, direction).grade for board, direction, _ in steps]
    assert sum(grade.serious for grade in grades) <= 0.01 * len(grades)
    assert grades.count(Grade.UNSURE) <= 0.2 * len(grades)
