from datetime import date, timedelta

import numpy as np
import pytest

pytest.importorskip("numba", reason="only the generator needs numba")

from game.app.learning.puzzle_book import FIRST_DAY, PUZZLES, puzzle_of
from game.rules.board import DIRECTIONS
from tools.puzzles.players import AT_RANDOM, CAREFUL, attempt, deal, share_solved
from tools.puzzles.setter import puzzle_numbered, share_of_deals_solved
from tools.training.bitboard import packed

pytestmark = pytest.mark.compiles

SAMPLE = [
    puzzle_of((date.fromisoformat(FIRST_DAY) + timedelta(number)).isoformat())
    for number in range(0, PUZZLES, 79)
]


def test_the_generator_makes_the_book():
    assert puzzle_numbered(0) == SAMPLE[0]


def test_each_solution_is_the_play_of_one_who_sees_only_the_board_and_chance_seldom_finds_one():
    chance = np.random.default_rng(1)
    for puzzle in SAMPLE:
        board, tiles = packed(puzzle.board.cells), deal(puzzle.seed)
        moves = attempt(board, tiles, puzzle.limit, CAREFUL, 0.0, chance)
        assert tuple(DIRECTIONS[way] for way in moves) == puzzle.solution
        assert share_solved(board, tiles, puzzle.limit, AT_RANDOM, 0.0, chance, 2000) < 0.05


def test_that_player_mostly_solves_them_with_other_tiles_too():
    shares = [share_of_deals_solved(puzzle, range(100, 110)) for puzzle in SAMPLE]
    assert sum(shares) / len(shares) > 0.7
