from collections import Counter
from itertools import pairwise

from game import Board, Direction
from game.coach import Advice, advise
from game.coach.grades import grade
from game.coach.reasons import KINDS, Reason, reason, shares
from game.rules.board import face

UP, DOWN, LEFT, RIGHT = Direction


def merged_tiles(board, direction):
    slide = board.slide(direction)
    return {face(slide.board.cells[motion.target]) for motion in slide.motions if motion.merged}


def with_each_tile(board):
    empty = [cell for cell, power in enumerate(board.cells) if not power]
    return [
        (board.placed(cell, power), chance / len(empty))
        for cell in empty
        for power, chance in ((1, 0.9), (2, 0.1))
    ]


def losing_chance(board):
    return sum(chance for following, chance in with_each_tile(board) if following.stuck)


def corners(board):
    return [board.rows[row][column] for row in (0, -1) for column in (0, -1)]


def neighbours(board):
    lines = [*board.rows, *zip(*board.rows, strict=True)]
    return [pair for line in lines for pair in pairwise(line) if all(pair)]


def pairs(board):
    return sum(first == second for first, second in neighbours(board))


def mismatch(board):
    return sum(abs(first.bit_length() - second.bit_length()) for first, second in neighbours(board))


def holds(board, advice, kind, details):
    """Whether the reason is true, judged by the public rules alone."""
    afters = {move: board.slide(move).board for move in advice.values}
    after, tile = afters.pop(advice.best), details.get("tile")
    rival = afters.get(details.get("direction"))
    match kind:
        case "only_move":
            return not afters
        case "avoids_loss":
            return losing_chance(after) == 0 < losing_chance(rival) == details["chance"]
        case "merges":
            return tile in merged_tiles(board, advice.best)
        case "keeps_corner":
            return tile == board.top and tile in set(corners(board)) & set(corners(after)) - set(
                corners(rival)
            )
        case "takes_corner":
            return tile == board.top and tile in set(corners(after)) - set(corners(board))
        case "sets_up":
            return all(
                any(tile in merged_tiles(following, move) for move in Direction)
                for following, _ in with_each_tile(after)
            )
        case "most_room":
            return after.cells.count(0) == details["empty"] >= max(a.cells.count(0) for a in afters.values())
        case "more_pairs":
            return pairs(after) > pairs(rival)
        case "tidier":
            return mismatch(after) < mismatch(rival)
        case "close_call":
            return shares(advice)[details["direction"]] > 0.99
        case "best_outlook":
            return shares(advice)[details["direction"]] == sorted(shares(advice).values())[-2]


def test_every_reason_is_true_and_every_kind_occurs(boards, play):
    others = [play(1, 0.3, 150, size) for size in ((2, 2), (3, 3), (2, 5), (6, 5))]
    seen = Counter()
    for board in boards + [board for game in others for board, _, _ in game.history.steps()]:
        advice = advise(board, 1)
        kind, details = reason(board, advice)
        assert tuple(details) == KINDS[kind]
        assert holds(board, advice, kind, details), (board, kind, details)
        seen[kind] += 1
    assert set(seen) == set(KINDS) - {"no_move"}


def test_a_lost_board_has_no_move():
    board = Board.from_rows([[2, 4], [4, 2]])
    assert reason(board, advise(board)) == Reason("no_move", {})
    assert shares(advise(board)) == {}


def test_the_chance_of_losing_comes_first(gamble):
    assert reason(gamble, advise(gamble)) == Reason("avoids_loss", {"direction": LEFT, "chance": 1})


def test_shares_compare_with_the_best():
    assert shares(Advice(UP, {UP: 80.0, LEFT: 20.0, DOWN: 0.0}, 2)) == {UP: 1, LEFT: 0.25, DOWN: 0}
    assert shares(Advice(UP, {UP: 0.0, LEFT: 0.0}, 2)) == {UP: 1, LEFT: 1}


def test_a_grade_goes_by_the_share_of_the_outlook_lost(network):
    costs = (0, 1000, 10_000, 50_000)
    assert [grade(cost, 100_000, network) for cost in costs] == ["best", "good", "mistake", "blunder"]


def test_a_gap_within_the_noise_is_no_mistake(network):
    assert grade(200, 300, network) == "good"
