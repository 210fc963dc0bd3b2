import math
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from game import Board, Direction
from game.coach import advise

OPENING = Board.from_rows([[2, 0, 2, 2], [0] * 4, [0] * 4, [0] * 4])


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_values_cover_the_legal_moves_and_the_best_is_highest(depth):
    advice = advise(OPENING, depth)
    assert set(advice.values) == {Direction.DOWN, Direction.LEFT, Direction.RIGHT}
    assert advice.values[advice.best] == max(advice.values.values())
    assert advice.depth == depth


def test_a_lost_board_has_no_best_move():
    advice = advise(Board.from_rows([[2, 4, 2, 4], [4, 2, 4, 2]] * 2))
    assert (advice.best, advice.values) == (None, {})


def test_an_empty_board_has_no_best_move():
    assert advise(Board.from_rows([[0] * 4] * 4)).best is None


@pytest.mark.parametrize("depth", [0, -1, 7, 1.0, True, "2", None])
def test_a_bad_depth_is_refused(depth):
    with pytest.raises(ValueError, match="depth"):
        advise(OPENING, depth)


@pytest.mark.parametrize("board", [None, OPENING.rows, "board"])
def test_a_bad_board_is_refused(board):
    with pytest.raises(ValueError, match="Board"):
        advise(board)


@pytest.mark.parametrize(("rows", "columns"), [*product((2, 3, 4), repeat=2), (2, 8), (5, 3), (8, 8)])
@pytest.mark.parametrize("lowest", [1, 14, 5000])
def test_every_size_and_any_tile_gets_finite_advice(rows, columns, lowest):
    tiles = [0, 2 << lowest, *(2 << lowest + cell for cell in range(rows * columns - 2))]
    board = Board.from_rows(tiles[start : start + columns] for start in range(0, len(tiles), columns))
    advice = advise(board)
    assert set(advice.values) == {move for move in Direction if board.slide(move).board != board}
    assert all(math.isfinite(value) and value >= 0 for value in advice.values.values())


def test_outsized_tiles_are_played_like_the_largest_it_knows():
    rest = [[4, 8, 16, 32], [2, 0, 0, 2], [0] * 4]
    outsized, known = ([top, top // 2, 256, 64] for top in (1 << 17, 1 << 14))
    assert advise(Board.from_rows([outsized, *rest])) == advise(Board.from_rows([known, *rest]))


def test_it_avoids_certain_loss(gamble):
    advice = advise(gamble)
    assert advice.best == Direction.DOWN
    assert advice.values[Direction.LEFT] == 0


def test_it_wins(play):
    assert all(play(seed, moves=1100).won for seed in range(2))


def test_its_values_are_those_that_were_released():
    board = Board.from_rows([[1024, 512, 256, 0], [2, 16, 0, 2], [2, 0, 0, 0], [2, 0, 0, 0]])
    assert [round(value) for value in advise(board, 3).values.values()] == [107642, 98905, 116370, 119082]


def test_the_heuristic_far_outplays_chance(play):
    careful, careless = (sum(play(seed, share, 2000, (2, 5)).score for seed in range(10)) for share in (0, 1))
    assert careful > 2 * careless


def test_importing_reads_no_weights_and_needs_only_the_standard_library():
    script = (
        "import sys; opened = [];"
        "sys.addaudithook(lambda event, what: event == 'open' and opened.append(what[0]));"
        "import game.coach; print([name for name in opened if str(name).endswith('.bin')])"
    )
    root = Path(__file__).parents[2]
    output = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=root, text=True)
    assert output.strip() == "[]"
