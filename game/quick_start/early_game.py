"""A game with no more than the main screen needs. It stands for `Record`, `Game` and `Timeline`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.core.controls import MOVES
from game.core.modes import MODES, ruleset_name
from game.core.sliding import goal, lines, slide_line
from game.core.tiles import new_tile
from game.quick_start import NeedsPyodide

if TYPE_CHECKING:
    from collections.abc import Sequence

    from game.core.protocols import Cells, Fields
    from game.quick_start.stored_turns import Position, StoredTurns, Turn


class EarlyBoard:
    def __init__(self, size: tuple[int, int], cells: Cells) -> None:
        self.size, self.cells = size, cells


class EarlySlide:
    """What sliding does, before any new tile."""

    def __init__(self, size: tuple[int, int], before: Cells, way: str) -> None:
        self.cells, self.points = list(before), 0
        self.motions: list[tuple[int, int, bool]] = []
        for line in lines(size[0], size[1], way):
            packed, points, motions = slide_line(tuple([before[cell] for cell in line]))
            for place, cell in enumerate(line):
                self.cells[cell] = packed[place]
            self.motions += [(line[source], line[target], merged) for source, target, merged in motions]
            self.points += points


class EarlyGame:
    def __init__(self, info: Fields, seed: int, start: Fields, stored: StoredTurns | None = None) -> None:
        """`info` and `start` are as docs/formats.md gives them."""
        if info["kind"] not in MODES:
            raise NeedsPyodide
        self.mode = MODES[info["kind"]].strictly(info.get("strict", False)).with_traits(**info)
        self.id: str = info["id"]
        self.info, self.seed, self.stored = info, seed, stored
        self.rival: tuple[int, Sequence[int]] | None = None
        self.size = int(start["size"][0]), int(start["size"][2])
        self.ruleset = ruleset_name(start["size"], self.mode.strict)
        self.start: Position = tuple(start["cells"]), start["score"]
        self.slot = self.mode.slot(self.size, self.start[0], seed)
        self.goal = self.mode.goal or goal(len(start["cells"]))
        self.moves, self.length = (stored.moves, stored.length) if stored else (0, 0)
        self.positions = {0: self.start}
        self._turns: dict[int, Turn] = {}

    @property
    def board(self) -> EarlyBoard:
        return EarlyBoard(self.size, self.position(self.moves)[0])

    @property
    def score(self) -> int:
        return self.position(self.moves)[1]

    @property
    def won(self) -> bool:
        return 1 << max(self.position(self.moves)[0]) >= self.goal > 1 << max(self.start[0])

    @property
    def over(self) -> bool:
        cells = self.position(self.moves)[0]
        at_limit = 0 < self.mode.move_limit <= self.moves or (self.mode.goal > 0 and self.won)
        if at_limit or 0 in cells:
            return at_limit
        return not any(EarlySlide(self.size, cells, way).points for way in MOVES[:2])

    @property
    def in_progress(self) -> bool:
        return self.length > 0 and not self.over

    def move(self, way: str) -> EarlySlide | None:
        """Slide and add a tile. Gives None if the way is blocked."""
        before = self.position(self.moves)
        slid = EarlySlide(self.size, before[0], way)
        if tuple(slid.cells) == before[0]:
            return None
        cell, power = new_tile(tuple(slid.cells), self.seed, self.moves)
        turn = self._turns[self.moves] = way, cell, power
        self.moves = self.length = self.moves + 1
        self.positions[self.moves] = _after(before, slid, turn)
        return slid

    def turn(self, index: int) -> Turn:
        if index in self._turns or self.stored is None:
            return self._turns[index]
        return self.stored.turn(index)

    def slide(self, index: int) -> EarlySlide:
        return EarlySlide(self.size, self.position(index)[0], self.turn(index)[0])

    def position(self, moves: int) -> Position:
        """The position after this many moves. A stored game is replayed from the nearest page's end."""
        known = moves
        while known not in self.positions:
            assert self.stored
            if end := self.stored.page_end(known):
                self.positions[known] = end
            else:
                known -= 1
        for index in range(known, moves):
            self.positions[index + 1] = _after(self.positions[index], self.slide(index), self.turn(index))
        return self.positions[moves]

    def position_fields(self) -> Fields:
        cells, score = self.position(self.moves)
        return {"size": self.ruleset[-3:], "cells": list(cells), "score": score}


def _after(before: Position, slid: EarlySlide, turn: Turn) -> Position:
    cells = list(slid.cells)
    if cells[turn[1]]:
        raise NeedsPyodide
    cells[turn[1]] = turn[2]
    return tuple(cells), before[1] + slid.points
