import os
import random
from pathlib import Path

import pytest

from game import Board, Game
from game.coach import advise, toolkit
from game.work import finished
from tools.scripted import CORNER_PLAYERS, at_random, mixed, played

# Optimising takes longer than anything that the tests of training then compute.
os.environ.setdefault("NUMBA_OPT", "0")


@pytest.fixture(scope="session")
def file():
    """The bytes of a shipped file."""
    return lambda name: Path(toolkit.__file__).with_name(name).read_bytes()


@pytest.fixture(scope="session")
def evaluator(file):
    """What `advise` values a board by; or with `toolkit.teaching_file`, what hints do."""
    kit = toolkit.Toolkit()

    def evaluator(board, choose=toolkit.strongest_file):
        name = choose(board)
        if name and name not in kit:
            finished(kit.load(name, file(name)))
        return kit.evaluator(name, board)

    return evaluator


@pytest.fixture(scope="session")
def typed():
    """The board with these hexadecimal exponents, as in a link."""

    def typed(digits, rows=4):
        tiles, width = [1 << int(digit, 16) & ~1 for digit in digits], len(digits) // rows
        return Board.from_rows(tiles[start : start + width] for start in range(0, len(tiles), width))

    return typed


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
def corner_games():
    """Lost games of corner players who now and then move at random."""
    players = [mixed(player, at_random, 0.04) for player in CORNER_PLAYERS.values()]
    games = [played(player, seed, stop_at_goal=True) for player in players for seed in (1, 2)]
    return [game for game in games if game.over]


@pytest.fixture(scope="session")
def boards(corner_games):
    """Positions of every quality, from openings to last moves."""
    games = [*corner_games, played(at_random, 1)]
    return [board for game in games for board, _, _ in game.history.steps()]


@pytest.fixture(scope="session")
def gamble():
    """Left loses to any new tile, down is safe, and nothing else moves."""
    return Board.from_rows([[16, 128, 256, 512], [2, 16, 32, 128], [8, 2, 16, 64], [0, 4, 8, 32]])
