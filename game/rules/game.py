"""A game being played: a history, a seed for the tiles to come, and a cursor for undo and redo."""

from __future__ import annotations

from game.rules import chance
from game.rules.board import Board, Direction, Size, checked_direction, slid
from game.rules.timeline import UNTIMED, Position, Timeline, Turn


class Game:
    def __init__(self, seed: int | None = None, rows: int = 4, columns: int = 4) -> None:
        size = Size.checked(rows, columns)
        self._seed = chance.random_seed() if seed is None else chance.checked_seed(seed)
        self._history = Timeline(Position(chance.opening(size, self._seed)))
        self._moves = 0

    @classmethod
    def resumed(cls, history: Timeline, seed: int, moves: int) -> Game:
        """The game that stands `moves` into this history."""
        game = cls.__new__(cls)
        game._seed, game._history, game._moves = seed, history, moves
        return game

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def history(self) -> Timeline:
        """Every turn, those that can be redone included."""
        return self._history

    @property
    def moves(self) -> int:
        """How many moves led to the current board."""
        return self._moves

    @property
    def board(self) -> Board:
        return self._history.position(self._moves).board

    @property
    def score(self) -> int:
        return self._history.position(self._moves).score

    @property
    def won(self) -> bool:
        return self.board.top >= self.board.size.goal

    @property
    def over(self) -> bool:
        return self.board.stuck

    def move(self, direction: Direction, *, pause: int = UNTIMED) -> bool:
        """Slide and add a tile. A blocked move changes nothing and gives False."""
        if not 0 <= pause <= UNTIMED:
            raise ValueError(f"a pause is a code from 0 to {UNTIMED}, not {pause!r}")
        board = self.board
        cells, _ = slid(board.size, board.cells, checked_direction(direction))
        if cells == board.cells:
            return False
        turn = Turn(direction, *chance.next_tile(cells, self._seed, self._moves), pause)
        self._history.truncate(self._moves)
        self._history.append(turn)
        self._moves += 1
        return True

    def undo(self) -> bool:
        """Take one move back; False if there is none."""
        if not self._moves:
            return False
        self._moves -= 1
        return True

    def redo(self) -> bool:
        """Make the move that was last taken back; False if there is none."""
        if self._moves == len(self._history):
            return False
        self._moves += 1
        return True
