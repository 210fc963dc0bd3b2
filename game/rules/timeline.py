"""A start and the turns after it. Undo, saves, replays, links and review all read this one thing."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from game.errors import Cause, ReadError
from game.rules.board import DIRECTIONS, Board, Direction, Slide, slid

PAGE = 256
"""Turns between remembered positions, so that reaching any move replays fewer than this."""
TURN_BYTES = 3
UNTIMED = 0x7FF

# The fields of a turn, from the lowest bit up. The pause follows them.
DIRECTION_BITS = 2
TILE_BITS = 1
_CELL_BITS = 6


class Position(NamedTuple):
    board: Board
    score: int = 0


class Turn(NamedTuple):
    """A slide, the tile that followed it, and the player's pause before it (a code from `move_time`)."""

    direction: Direction
    cell: int
    power: int
    pause: int = UNTIMED

    @property
    def bits(self) -> int:
        """The turn as one number. Saves keep all of it, and links its lowest bits."""
        bits = self.pause
        bits = bits << _CELL_BITS | self.cell
        bits = bits << TILE_BITS | (self.power - 1)
        return bits << DIRECTION_BITS | DIRECTIONS.index(self.direction)

    @classmethod
    def from_bits(cls, bits: int) -> Turn:
        bits, direction = divmod(bits, 1 << DIRECTION_BITS)
        bits, tile = divmod(bits, 1 << TILE_BITS)
        pause, cell = divmod(bits, 1 << _CELL_BITS)
        return cls(DIRECTIONS[direction], cell, tile + 1, pause & UNTIMED)

    def packed(self) -> bytes:
        return self.bits.to_bytes(TURN_BYTES)


def unpacked(data: bytes | bytearray) -> Iterator[Turn]:
    """Every whole turn in the data."""
    for start in range(0, len(data) - TURN_BYTES + 1, TURN_BYTES):
        yield Turn.from_bits(int.from_bytes(data[start : start + TURN_BYTES]))


def after(position: Position, turn: Turn, number: int) -> Position:
    """The position after move `number`, counted from 1. Raises ReadError if the rules forbid it."""
    size, before = position.board.size, position.board.cells
    cells, points = slid(size, before, turn.direction)
    if cells == before:
        raise ReadError(Cause.MOVE_BLOCKED, move=number)
    if turn.cell >= len(cells) or cells[turn.cell]:
        raise ReadError(Cause.TILE_MISPLACED, move=number)
    cells = (*cells[: turn.cell], turn.power, *cells[turn.cell + 1 :])
    return Position(Board(size, cells), position.score + points)


class Timeline:
    def __init__(self, start: Position) -> None:
        self._data = bytearray()
        self._checkpoints = [start]
        # The positions of one page, so that stepping back and forth replays nothing.
        self._open_page = 0
        self._positions = [start]

    def __len__(self) -> int:
        return len(self._data) // TURN_BYTES

    @property
    def start(self) -> Position:
        return self._checkpoints[0]

    def checkpoint(self, page: int) -> Position:
        """The position after `page` whole pages."""
        return self._checkpoints[page]

    def packed(self, start: int = 0, stop: int | None = None) -> bytes:
        return bytes(self._data[start * TURN_BYTES : None if stop is None else stop * TURN_BYTES])

    def turns(self, start: int = 0, stop: int | None = None) -> Iterator[Turn]:
        return unpacked(self.packed(start, stop))

    def turn(self, index: int) -> Turn:
        return next(self.turns(index, index + 1))

    def position(self, moves: int) -> Position:
        """The position after this many moves."""
        page, offset = divmod(moves, PAGE)
        if page != self._open_page:
            self._open_page, self._positions = page, [self._checkpoints[page]]
        if offset >= len(self._positions):
            known = page * PAGE + len(self._positions) - 1
            for number, turn in enumerate(self.turns(known, moves), known + 1):
                self._positions.append(after(self._positions[-1], turn, number))
        return self._positions[offset]

    def slide(self, index: int) -> Slide:
        """What the turn at this index did before its new tile."""
        return self.position(index).board.slide(self.turn(index).direction)

    def steps(self, stop: int | None = None) -> Iterator[tuple[Board, Direction, Board]]:
        """Each move as the player saw it: the board, the direction, and the board with its new tile."""
        position = self.start
        for number, turn in enumerate(self.turns(0, stop), 1):
            following = after(position, turn, number)
            yield position.board, turn.direction, following.board
            position = following

    def steps_back(self, stop: int) -> Iterator[tuple[Board, Direction, Board]]:
        """The same steps, from move `stop` back to the first."""
        # A copy keeps its own page open, and whoever plays on meanwhile leaves it alone.
        line = self.copy()
        following = line.position(stop).board
        for index in reversed(range(stop)):
            board = line.position(index).board
            yield board, line.turn(index).direction, following
            following = board

    def first_with(self, tile: int) -> int | None:
        """The number of moves after which the board first holds a tile this large."""
        page = max(bisect_left(self._checkpoints, tile, key=lambda position: position.board.top) - 1, 0)
        candidates = range(page * PAGE, min((page + 1) * PAGE, len(self)) + 1)
        return next((moves for moves in candidates if self.position(moves).board.top >= tile), None)

    def append(self, turn: Turn) -> Position:
        """Add a turn, checked against the rules."""
        moves = len(self)
        position = after(self.position(moves), turn, moves + 1)
        self._data += turn.packed()
        if (moves + 1) % PAGE:
            self._positions.append(position)
        else:
            self._checkpoints.append(position)
        return position

    def append_page(self, data: bytes, end: Position) -> None:
        """Add a whole page without replaying it. The caller vouches for it."""
        self._data += data
        self._checkpoints.append(end)

    def copy(self) -> Timeline:
        twin = Timeline(self.start)
        twin._data, twin._checkpoints = self._data.copy(), self._checkpoints.copy()
        return twin

    def truncate(self, moves: int) -> None:
        self.position(moves)
        del self._positions[moves % PAGE + 1 :]
        del self._checkpoints[moves // PAGE + 1 :]
        del self._data[moves * TURN_BYTES :]
