import random

import numpy as np
import pytest

pytest.importorskip("numba", reason="only training needs numba")

from game.coach import hint
from game.coach.late_table import as_read
from game.coach.plans import BANDS, KNOTS, SMALL, TO_2048
from game.coach.search import options
from game.coach.table import Table
from game.coach.weights import load_table
from game.rules.board import Size
from game.work import finished
from tools.scripted import at_random, played
from tools.training.bitboard import packed
from tools.training.tables import calibration, exact, late_game, packing, recipes
from tools.training.tables.model import untrained, value
from tools.training.tables.small_board import embedded
from tools.training.tables.teaching import teach

pytestmark = pytest.mark.compiles

NO_CURVES = np.zeros(2 * KNOTS * BANDS, np.float32)


@pytest.mark.parametrize(("size", "published"), [(Size(2, 2), 66.96), (Size(2, 3), 480.26)])
def test_hints_are_exact_on_the_smallest_boards(size, published):
    solver = exact.solver_for(size)
    assert exact.mean_score(solver, size) == pytest.approx(published, abs=0.01)
    for seed in range(8):
        for board, _, _ in played(at_random, seed, size).history.steps():
            worths = {
                way: points + exact.exact_value(solver, size, after)
                for way, after, points in options(size, board.cells)
            }
            assert worths[hint(board).best] == pytest.approx(max(worths.values()), abs=0.05)


@pytest.mark.parametrize("plan", [TO_2048, SMALL[2, 4]], ids=lambda plan: plan.file_name)
def test_trainer_and_shipped_code_value_boards_alike(plan):
    table, chance = untrained(plan), random.Random(1)
    table.weights[:] = plan.unit * np.random.default_rng(1).integers(-300, 3000, plan.weight_count)
    contents = finished(load_table(plan, packing.table_file(plan, table.weights, NO_CURVES)))
    shipped = Table(contents, plan.size)
    for _ in range(300):
        cells = tuple(chance.randrange(10) for _ in range(plan.size.area))
        assert shipped.value(cells) == value(table, embedded(plan.size, cells))


def test_trainer_and_shipped_code_read_large_tiles_alike():
    chance = random.Random(1)
    for _ in range(300):
        cells = tuple(chance.choices(range(16), k=16))
        assert late_game.as_read(packed(cells)) == packed(as_read(cells))


def test_teaching_is_seeded_and_learns_that_a_tidy_board_is_better(typed):
    first, second = untrained(TO_2048), untrained(TO_2048)
    for table in (first, second):
        teach(table, recipes.LEARNING, 20_000, 1.0, recipes.generator(1))
    assert np.array_equal(first.weights, second.weights)
    tidy, muddled = (
        embedded(TO_2048.size, typed(digits).cells) for digits in ("6543210000000000", "1624531242130321")
    )
    assert value(first, tidy) > value(first, muddled)


def test_rounding_spares_the_weights_that_are_used_most():
    plan = SMALL[2, 2]
    table = untrained(plan)
    table.weights[:3], table.errors[:3, 1] = 1001 * plan.unit, (1e6, 1, 1e-6)
    assert list(packing.rounded(plan, table, 1000)[:3] / plan.unit) == [1001, 1024, 0]


def test_counted_chances_rise_and_match_how_games_went():
    plan, chance = SMALL[2, 2], np.random.default_rng(1)
    values = chance.random(40_000)
    samples = np.column_stack([np.full(40_000, 8), values, chance.random(40_000) < values**2])
    knots, chances = calibration.curves(plan, samples)[0]
    assert list(chances) == sorted(chances)
    assert chances == pytest.approx(knots**2, abs=0.03)
