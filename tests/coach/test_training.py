import random

import numpy as np
import pytest

pytest.importorskip("numba", reason="only training needs numba")

from game.coach.layout import UNIT
from game.coach.weights import load
from game.rules.board import DIRECTIONS, STANDARD, slid
from game.work import finished
from tools.training import bitboard, checkpoint
from tools.training.export import encoded
from tools.training.learning import FINE_WEIGHTS, STARTS, Model, value
from tools.training.rounding import LEVELS, settle
from tools.training.schedule import train_round

pytestmark = pytest.mark.compiles


def random_cells(count, top):
    chance = random.Random(1)
    limits = [chance.randint(2, top) for _ in range(count)]
    return [tuple(chance.randint(0, limit) for _ in range(16)) for limit in limits]


def trained(model, number, moves=20_000):
    return train_round(model, number, seed=1, free_rounds=100, tolerance=0, moves=moves)


def test_the_trainer_slides_by_the_rules():
    for cells in random_cells(500, top=14):
        for number, direction in enumerate(DIRECTIONS):
            after, points = slid(STANDARD, cells, direction)
            assert bitboard.slid(bitboard.packed(cells), number) == (bitboard.packed(after), points)


def test_the_trainer_deals_tiles_by_the_rules():
    chance, cells = np.random.default_rng(1), (0, *[3] * 6, 0, *[8] * 7, 0)
    board = bitboard.packed(cells)
    dealt = [bitboard.with_new_tile(board, chance) - board for _ in range(4000)]
    shares = {tile: dealt.count(tile) / len(dealt) for tile in set(dealt)}
    expected = {power << 4 * cell: share / 3 for cell in (0, 7, 15) for power, share in ((1, 0.9), (2, 0.1))}
    assert shares == pytest.approx(expected, abs=0.02)


def test_trainer_and_shipped_code_value_boards_alike():
    chance = np.random.default_rng(1)
    weights = np.zeros(STARTS[-1], np.float32)
    weights[:FINE_WEIGHTS:7] = chance.choice(LEVELS, len(weights[:FINE_WEIGHTS:7]))
    weights[FINE_WEIGHTS:] = UNIT * chance.integers(3000, 9000, STARTS[-1] - FINE_WEIGHTS)
    network = finished(load(encoded(weights)))
    for cells in random_cells(500, top=15):
        assert network.value(cells) == value(weights, bitboard.packed(cells))


def test_it_learns_and_settled_weights_stay_put():
    model = Model.untrained()
    first, later = (np.mean(trained(model, number, 200_000), axis=0)[0] for number in (1, 2))
    assert later > 1.2 * first
    used = np.flatnonzero(model.weights[:FINE_WEIGHTS])
    settle(model, tolerance=1e6, keep_learning=0)
    fine, coarse = model.weights[used], model.weights[FINE_WEIGHTS:].copy()
    assert np.isin(fine, LEVELS).all()
    assert 0 < np.count_nonzero(fine) < len(used)
    trained(model, 3)
    assert np.array_equal(model.weights[used], fine)
    assert not np.array_equal(model.weights[FINE_WEIGHTS:], coarse)


def test_a_resumed_run_matches_an_unbroken_one(tmp_path):
    path = tmp_path / "checkpoint.npz"
    model, done = checkpoint.restore(path, seed=1)
    trained(model, done + 1)
    checkpoint.save(path, model, seed=1, rounds=1)
    resumed, done = checkpoint.restore(path, seed=1)
    with pytest.raises(ValueError, match="seed 1, not 2"):
        checkpoint.restore(path, seed=2)
    path.unlink()
    assert trained(resumed, done + 1) == trained(model, 2)
    assert np.array_equal(resumed.weights, model.weights)
