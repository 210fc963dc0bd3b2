import csv
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given

from game import Board, Direction
from tests.helpers import boards, directions


def row_board(row):
    return Board.from_rows([row, [0] * len(row)])


@pytest.mark.parametrize(
    ("row", "expected", "points"),
    [
        ([2, 0, 2, 2], (4, 2, 0, 0), 4),
        ([2, 2, 2, 2], (4, 4, 0, 0), 8),
        ([4, 2, 2, 0], (4, 4, 0, 0), 4),
        ([2, 2, 4, 8], (4, 4, 8, 0), 4),
        ([2, 4, 2, 4], (2, 4, 2, 4), 0),
        ([131072, 131072, 0, 0], (262144, 0, 0, 0), 262144),
        ([2**80, 0, 0, 2**80], (2**81, 0, 0, 0), 2**81),
    ],
)
def test_a_tile_merges_once_from_the_leading_edge(row, expected, points):
    left, right = row_board(row).slide(Direction.LEFT), row_board(row[::-1]).slide(Direction.RIGHT)
    assert (left.board.rows[0], left.points) == (expected, points)
    assert (right.board.rows[0], right.points) == (expected[::-1], points)


@given(boards())
def test_columns_slide_as_rows_do(board):
    def turned(board):
        return Board.from_rows(zip(*board.rows, strict=True))

    assert turned(board.slide(Direction.UP).board) == turned(board).slide(Direction.LEFT).board
    assert turned(board.slide(Direction.DOWN).board) == turned(board).slide(Direction.RIGHT).board


@given(boards(), directions)
def test_motions_account_for_every_tile_and_point(board, direction):
    slide = board.slide(direction)
    before, after = sum(board.rows, ()), sum(slide.board.rows, ())
    arrivals = Counter()
    for motion in slide.motions:
        arrivals[motion.target] += before[motion.source]
    assert sorted(motion.source for motion in slide.motions) == [
        cell for cell, tile in enumerate(before) if tile
    ]
    assert tuple(arrivals[cell] for cell in range(len(after))) == after
    assert slide.points == sum(before[motion.source] for motion in slide.motions if motion.merged)


@given(boards())
def test_boards_are_values(board):
    twin = Board.from_rows(board.rows)
    assert (twin, hash(twin)) == (board, hash(board))
    assert eval(repr(board)) == board
    with pytest.raises(AttributeError):
        board.rows = ()


def test_shape_is_part_of_a_board():
    assert Board.from_rows([[0] * 3] * 2) != Board.from_rows([[0] * 2] * 3)


def test_a_full_board_with_one_pair_is_alive_in_all_24_places():
    distinct = [2 ** (cell + 1) for cell in range(16)]
    pairs = [(cell, cell + 1) for cell in range(16) if cell % 4 < 3] + [
        (cell, cell + 4) for cell in range(12)
    ]
    assert len(pairs) == 24
    for first, second in [(0, 0), *pairs]:
        tiles = [distinct[first] if cell == second else tile for cell, tile in enumerate(distinct)]
        board = Board.from_rows(tiles[start : start + 4] for start in range(0, 16, 4))
        assert board.stuck == (first == second)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "rows"),
        ([[2, 2]], "rows"),
        ([[0] * 2] * 9, "rows"),
        ([[0] * 9] * 2, "columns"),
        ([[2, 2], [2]], "row 2"),
        ([[3, 0], [0, 0]], "not 3"),
        ([[1, 0], [0, 0]], "not 1"),
        ([[-2, 0], [0, 0]], "not -2"),
        ([[2.0, 0], [0, 0]], "not 2.0"),
        ([[False, 0], [0, 0]], "not False"),
        (["22", "22"], "not '2'"),
        (None, "list of rows"),
        ([2, 2], "list of rows"),
    ],
)
def test_a_bad_board_names_its_cause(rows, cause):
    with pytest.raises(ValueError, match=cause):
        Board.from_rows(rows)


def test_outside_transitions(outside_data):
    ways = [Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT]
    with outside_data("gym-2048-transitions.csv").open() as file:
        records = [[int(float(value)) for value in record] for record in list(csv.reader(file))[1:]]
    assert len(records) == 848
    for record in records:
        slide = Board.from_rows(record[start : start + 4] for start in range(0, 16, 4)).slide(
            ways[record[16]]
        )
        pairs = zip(sum(slide.board.rows, ()), record[18:34], strict=True)
        assert [pair for pair in pairs if pair[0] != pair[1]] in ([(0, 2)], [(0, 4)])
        assert slide.points == record[17]


@given(boards())
def test_the_legal_moves_are_those_that_change_the_board(board):
    assert board.legal_moves == tuple(way for way in Direction if board.slide(way).board != board)
    assert board.stuck == (not board.legal_moves)


def test_a_board_prints_and_draws_itself():
    board = Board.from_rows([[128, 0, 2], [0, 16, 0]])
    assert str(board) == "128   .   2\n  .  16   ."
    assert list(ElementTree.fromstring(board._repr_svg_()).itertext()) == ["128", "2", "16"]
