import random

import pytest

from game import Board, Game
from game.coach import advise
from game.coach.search import evaluator_for
from game.coach.weights import packaged
from game.rules.board import Size


@pytest.fixture(scope="session")
def network():
    return packaged()


@pytest.fixture(scope="session")
def evaluator(network):
    """The evaluator for a board or a size."""
    return lambda of: evaluator_for(of.size if isinstance(of, Board) else Size(*of), network)


@pytest.fixture(scope="session")
def play():
    """A game by the coach, with a share of its moves made at random."""

    def play(seed, careless=0.0, moves=400, size=(4, 4), depth=1):
        game, chance = Game(seed, *size), random.Random(seed)
        while game.moves < moves and (advice := advise(game.board, depth)).best:
            game.move(chance.choice(list(advice.values)) if chance.random() < careless else advice.best)
        return game

    return play


@pytest.fixture(scope="session")
def boards(play):
    """Positions of every quality, from openings to last moves."""
    games = [play(seed, careless, 1200) for seed, careless in enumerate((0, 0.05, 0.3, 0.3, 1, 1, 1))]
    return [board for game in games for board, _, _ in game.history.steps()]


@pytest.fixture(scope="session")
def gamble():
    """Left loses to any new tile, down is safe, and nothing else moves."""
    return Board.from_rows([[16, 128, 256, 512], [2, 16, 32, 128], [8, 2, 16, 64], [0, 4, 8, 32]])
