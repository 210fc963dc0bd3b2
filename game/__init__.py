"""The rules of 2048. The public names are listed in docs/api.md; every other name is private."""

from game.rules.board import Board, Direction
from game.rules.game import Game

__all__ = ["Board", "Direction", "Game"]
