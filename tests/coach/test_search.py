from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Board, Direction, Game
from game.coach.evaluator import Memo, fitted
from game.coach.search import SAMPLED_CELLS, landing_cells, look_ahead, risk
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
        advice = finished(look_ahead(board, evaluator(board), depth))
        assert advice.values == pytest.approx(plain_expectimax(board, evaluator(board), depth))


@pytest.mark.parametrize("size", [(2, 2), (4, 4), (8, 8)])
def test_little_is_done_between_pauses(evaluator, size):
    board = Game(1, *size).board

    class Counting:
        calls = 0

        def __getattr__(self, name):
            return getattr(evaluator(board), name)

        def outlook(self, cells):
            self.calls += 1
            return evaluator(board).outlook(cells)

    counting, between = Counting(), []
    for _ in islice(look_ahead(board, counting, 4), 200):
        between.append(counting.calls)
        counting.calls = 0
    assert 0 < max(between) <= 4


def test_an_evaluator_refuses_another_size(evaluator):
    with pytest.raises(ValueError, match="4x4 boards, not 2x8"):
        next(look_ahead(Game(1, 2, 8).board, evaluator(Game(1).board), 2))


@pytest.mark.parametrize(
    ("rows", "chance"),
    [([[8, 16], [32, 0]], 1), ([[8, 4], [32, 0]], 0.9), ([[8, 2], [32, 0]], 0.1), ([[8, 2], [4, 0]], 0)],
)
def test_risk_is_the_chance_of_losing_at_once(rows, chance):
    board = Board.from_rows(rows)
    assert risk(board.size, board.cells) == chance


def test_a_large_board_is_sampled_from_end_to_end():
    cells = Game(1, 8, 8).board.cells
    sample = landing_cells(cells)
    assert [cells[cell] for cell in sample] == [0] * SAMPLED_CELLS
    assert sample[-1] - sample[0] > len(cells) / 2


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
