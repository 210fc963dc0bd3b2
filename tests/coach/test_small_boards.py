import statistics

import pytest

from game.coach import Grade, advise, hint, judge, review_game
from game.rules.board import Size
from tools.scripted import advised, hinted, played


def test_on_3x3_its_hints_reach_512_and_its_review_stands_by_them():
    games = [played(hinted, seed, Size(3, 3), stop_at_goal=True) for seed in (5, 6, 7)]
    assert sum(game.won for game in games) >= 2
    assert {move.grade for move in review_game(games[0]).moves} <= {Grade.BEST, Grade.FORCED}


@pytest.mark.parametrize(
    ("size", "games", "least"),
    [((2, 2), 100, 60), ((3, 2), 20, 400), ((4, 2), 8, 2000), ((3, 3), 6, 3500), ((4, 3), 3, 15_000)],
)
def test_a_table_plays_well_even_with_no_search(size, games, least):
    assert statistics.mean(played(advised(1), seed, Size(*size)).score for seed in range(games)) > least


def test_chances_are_of_the_sizes_own_goal_and_end_there(typed):
    before, after = hint(typed("876123010", 3)), hint(typed("965123010", 3))
    assert (before.goal, set(before.chances)) == (512, set(advise(typed("876123010", 3)).values))
    assert (after.goal, after.chances, after.sure) == (1024, {}, True)


@pytest.mark.parametrize("rows", [3, 4])
def test_on_3x4_it_suggests_a_move_but_gives_no_chance_and_scolds_no_other_style(typed, rows):
    board = typed("a98734561200", rows)
    told = hint(board)
    assert told.best in board.legal_moves and (told.sure, told.chances) == (False, {})
    assert {judge(board, way).grade for way in board.legal_moves} == {Grade.UNSURE}
