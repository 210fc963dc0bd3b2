import re
from collections import Counter
from itertools import islice, pairwise

import pytest

from game import Board, Direction
from game.coach import advise
from game.coach.review import GRADES, Review, judge
from game.text import commentary
from game.text.language import Language
from game.work import finished


def cost(review):
    return sum(verdict.cost for verdict in review.moves)


def reviewed(steps, evaluator):
    review = Review(evaluator)
    for _ in review.run(steps):
        pass
    return review


@pytest.fixture(scope="module")
def sloppy(play):
    return play(5, careless=0.3)


@pytest.mark.parametrize("size", [(4, 4), (2, 3), (5, 6)])
def test_luck_averages_exactly_zero_over_the_tiles_that_could_come(play, evaluator, size):
    steps = list(play(2, careless=1, size=size).history.steps())
    for board, direction, _ in steps[:: -len(steps) // 4]:
        after = board.slide(direction).board
        empty = [cell for cell, power in enumerate(after.cells) if not power]
        twos, fours = (
            reviewed([(board, direction, after.placed(cell, power)) for cell in empty], evaluator(size)).luck
            for power in (1, 2)
        )
        assert 0.9 * twos + 0.1 * fours == pytest.approx(0, abs=1e-6)


def test_luck_averages_zero_over_real_games(play, network):
    reviews = [reviewed(play(seed, 0.2, 200).history.steps(), network) for seed in range(12)]
    lucks = [verdict.luck for review in reviews for verdict in review.moves]
    assert abs(sum(lucks)) < 3 * sum(luck**2 for luck in lucks) ** 0.5
    assert min(review.luck for review in reviews) < 0 < max(review.luck for review in reviews)


@pytest.mark.parametrize("size", [(4, 4), (3, 3), (5, 5)])
def test_worse_play_grades_worse(play, evaluator, size):
    accuracies, costs = [], []
    for careless in (0, 0.3, 1):
        games = [play(seed, careless, 150, size) for seed in range(4)]
        review = reviewed((step for game in games for step in game.history.steps()), evaluator(size))
        accuracies.append(review.accuracy)
        costs.append(cost(review) / len(review.moves))
    assert 1 >= accuracies[0] > accuracies[1] > accuracies[2] > 0
    assert accuracies[0] > accuracies[2] + 0.2
    assert costs[0] < costs[1] < costs[2]


def test_following_the_advice_is_never_an_error(play, network):
    review = reviewed(play(1, moves=300, depth=2).history.steps(), network)
    assert (review.accuracy, cost(review), review.deciding()) == (1, 0, [])
    assert abs(review.luck_share) == 1


def test_totals_match_the_moves_at_every_pause(sloppy, network):
    review = Review(network)
    assert (review.moves, review.accuracy, review.luck_share, review.deciding()) == ([], None, 0, [])
    for _ in islice(review.run(sloppy.history.steps()), 0, None, 97):
        assert tuple(review.counts) == GRADES
        assert +Counter(review.counts) == Counter(verdict.grade for verdict in review.moves)
        assert review.luck == pytest.approx(sum(verdict.luck for verdict in review.moves))
    assert [verdict.played for verdict in review.moves] == [turn.direction for turn in sloppy.history.turns()]


def test_careless_play_is_put_down_to_the_moves(play, network):
    steps = (step for seed in range(5) for step in play(seed, careless=1).history.steps())
    assert abs(reviewed(steps, network).luck_share) < 0.3


def test_deciding_moves_are_the_costliest_of_separate_crises(play, network):
    review = reviewed((step for seed in range(6) for step in play(seed, 0.5).history.steps()), network)
    deciding = review.deciding()
    assert len(deciding) == 5
    assert all(later - earlier > 10 for earlier, later in pairwise(deciding))
    assert {review.moves[index].grade for index in deciding} <= {"mistake", "blunder"}
    [costliest] = review.deciding(limit=1)
    assert costliest in deciding
    assert review.moves[costliest].cost == max(verdict.cost for verdict in review.moves)


def test_judging_one_move_agrees_with_the_review(sloppy, network):
    steps = list(sloppy.history.steps())[-60:]
    for (board, direction, _), verdict in zip(steps, reviewed(steps, network).moves, strict=True):
        assert finished(judge(board, direction, network)) == verdict._replace(luck=0)


def test_walking_into_a_loss_is_a_blunder(gamble, network):
    verdict = finished(judge(gamble, Direction.LEFT, network))
    assert (verdict.grade, verdict.best, verdict.risk) == ("blunder", Direction.DOWN, 1)
    assert verdict.cost == verdict.outlook == advise(gamble).values[Direction.DOWN]
    assert finished(judge(gamble, Direction.DOWN, network)).grade == "best"


def test_every_needless_risk_is_flagged(boards, network):
    def risky(after):
        return any(after.placed(after.cells.index(0), power).stuck for power in (1, 2))

    flagged = 0
    for board in (board for board in boards if board.cells.count(0) < 2):
        moves = {move: risky(after) for move in Direction if (after := board.slide(move).board) != board}
        for move, is_risky in moves.items():
            verdict = finished(judge(board, move, network))
            assert bool(verdict.risk) == (is_risky and not all(moves.values()))
            if is_risky and not moves[verdict.best]:
                assert verdict.grade in ("mistake", "blunder")
                flagged += 1
    assert flagged > 10


def test_a_forced_move_does_not_count(evaluator):
    board = Board.from_rows([[2, 4], [0, 0]])
    review = reviewed([(board, Direction.DOWN, Board.from_rows([[2, 0], [2, 4]]))], evaluator(board))
    assert (review.moves[0].grade, cost(review), review.accuracy) == ("forced", 0, None)


def test_a_blocked_move_cannot_be_judged(gamble, network):
    with pytest.raises(ValueError, match="does not move"):
        finished(judge(gamble, Direction.UP, network))


@pytest.mark.parametrize("side", [4, 5])
def test_outsized_tiles_can_be_reviewed(evaluator, side):
    board = Board.from_rows([[1 << 2000, 1 << 2000, *[2] * (side - 2)], *[[0] * side] * (side - 1)])
    following = board.slide(Direction.LEFT).board.placed(side, 1)
    assert 0 < reviewed([(board, Direction.LEFT, following)], evaluator(board)).moves[0].outlook < 1e12


@pytest.mark.parametrize("seed", range(4))
def test_the_luck_sentence_gives_two_shares_that_make_a_whole(play, network, seed):
    review = reviewed(play(seed, careless=0.5).history.steps(), network)
    sentence = commentary.luck(Language(), review)
    tiles, moves = map(int, re.findall(r"(\d+)%", sentence))
    assert (tiles, tiles + moves) == (round(100 * abs(review.luck_share)), 100)
    assert ("average" if tiles < 5 else "good" if review.luck > 0 else "bad") in sentence
