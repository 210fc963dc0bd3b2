from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Board, Direction, Game
from game.coach.evaluator import Memo, fitted
from game.coach.search import DEPTHS, deepen, evaluator_for, landing_cells, look_ahead, risk
from game.rules.board import STANDARD, Size
from game.work import finished


def plain_expectimax(board, evaluator, depth):
    values = {}
    for direction in Direction:
        after, points, _ = board.slide(direction)
        if after == board:
            continue
        if depth == 1:
            values[direction] = points + evaluator.value(after.cells)
            continue
        empty = [cell for cell, power in enumerate(after.cells) if not power]
        values[direction] = points + sum(
            chance
            * max(plain_expectimax(after.placed(cell, power), evaluator, depth - 1).values(), default=0)
            for cell in empty
            for power, chance in ((1, 0.9), (2, 0.1))
        ) / len(empty)
    return values


@pytest.mark.parametrize("size", [(4, 4), (2, 2), (3, 4)])
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_search_agrees_with_plain_expectimax(play, evaluator, size, depth):
    steps = list(play(3, careless=1, size=size).history.steps())
    for board, _, _ in steps[-1:-22:-7]:
        advice = finished(look_ahead(board, evaluator(size), depth))
        assert advice.values == pytest.approx(plain_expectimax(board, evaluator(size), depth))


def test_deepening_starts_at_once_and_ends_by_itself(gamble, network):
    steps = list(deepen(gamble, network))
    assert steps[0].depth == 1
    assert [advice.depth for advice in steps if advice] == list(DEPTHS)


def test_deepening_stops_where_there_is_no_choice(evaluator):
    board = Board.from_rows([[2, 4], [0, 0]])
    assert [(advice.best, advice.depth) for advice in deepen(board, evaluator(board))] == [
        (Direction.DOWN, 1)
    ]


@pytest.mark.parametrize("size", [(2, 2), (4, 4), (8, 8)])
def test_little_is_done_between_pauses(evaluator, size):
    class Counting:
        calls = 0

        def __getattr__(self, name):
            return getattr(evaluator(size), name)

        def outlook(self, cells):
            self.calls += 1
            return evaluator(size).outlook(cells)

    counting, between = Counting(), []
    for _ in islice(deepen(Game(1, *size).board, counting), 3000):
        between.append(counting.calls)
        counting.calls = 0
    assert 0 < max(between) <= 4


def test_only_4x4_is_learned(network):
    assert evaluator_for(STANDARD, network).learned
    assert not evaluator_for(Size(2, 8), network).learned
    assert not evaluator_for(Size(5, 5), None).learned
    with pytest.raises(ValueError, match="network"):
        evaluator_for(STANDARD, None)


def test_an_evaluator_refuses_another_size(network):
    with pytest.raises(ValueError, match="4x4 boards, not 2x8"):
        next(deepen(Game(1, 2, 8).board, network))


@pytest.mark.parametrize(
    ("rows", "chance"),
    [([[8, 16], [32, 0]], 1), ([[8, 4], [32, 0]], 0.9), ([[8, 2], [32, 0]], 0.1), ([[8, 2], [4, 0]], 0)],
)
def test_risk_is_the_chance_of_losing_at_once(rows, chance):
    board = Board.from_rows(rows)
    assert risk(board.size, board.cells) == chance


def test_samples_of_a_large_board_share_out_its_empty_cells():
    cells = Game(1, 8, 8).board.cells
    empty = [cell for cell, power in enumerate(cells) if not power]
    samples = {tuple(landing_cells(cells, including=cell)) for cell in empty}
    assert sorted(cell for sample in samples for cell in sample) == empty


@given(st.lists(st.integers(0, 60), min_size=16, max_size=16).map(tuple))
def test_fitting_keeps_the_order_of_tiles(cells):
    scaled = fitted(cells, 14)
    assert max(scaled) <= max(14, len(set(cells) - {0}))
    for first, new_first in zip((0, *cells), (0, *scaled), strict=True):
        assert [first < power for power in cells] == [new_first < power for power in scaled]


def test_a_memo_stays_within_its_limit():
    squares = Memo(lambda number: number**2, 10)
    assert [squares[number] for number in range(25)] == [number**2 for number in range(25)]
    assert len(squares) <= 10
