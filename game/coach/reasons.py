"""One fact that sets the best move apart from a rival, and holds whichever tile comes next.

It is data; `text/commentary.py` words it.
"""

from __future__ import annotations

import math

from game.coach.findings import Point, Reason
from game.coach.formation import (
    NOTABLE_POWER,
    buried,
    corners,
    held_corners,
    links,
    locked,
    neighbours,
    touching,
    trapped,
    uncorners,
    wall_of,
)
from game.coach.search import NEW_TILES, options, risk
from game.core.sliding import face
from game.rules.board import Board, Cells, Direction, Size, slid

_WALL_POWER = 4
"""A tile from 16 up is missed when it leaves the wall."""
_WEIGHTY_POWER = 4
"""A merge or a link with a tile from 16 up comes before trapped tiles and room."""
_CLEAR_ROOM = 0.05
"""A smaller gain in the mean number of empty cells is not worth a sentence."""


def reason(board: Board, best: Direction, rival: Direction) -> Reason | None:
    """The weightiest fact that holds for one of these two legal moves and not for the other."""
    moves = _Comparison(board, best, rival)
    grave = moves.safety() or moves.corner() or moves.wall() or moves.forced_off()
    if grave:
        return grave
    building = max(filter(None, (moves.merge(), moves.link())), key=lambda found: found.tile, default=None)
    if building and building.tile >= face(_WEIGHTY_POWER):
        return building
    return moves.full_row() or moves.trap() or moves.burial() or moves.room() or building or moves.pairs()


def slight_reason(board: Board, best: Direction, rival: Direction) -> Reason | None:
    """A lesser fact, for a hint on a crowded board. It is too slight to blame a move for."""
    moves = _Comparison(board, best, rival)
    return moves.open_row() or moves.room_ahead() or moves.likeness()


class _Comparison:
    def __init__(self, board: Board, best: Direction, rival: Direction) -> None:
        self._board, self._best, self._rival = board, best, rival
        self._size, self._before = board.size, board.cells
        self._ours = slid(board.size, board.cells, best)[0]
        self._theirs = slid(board.size, board.cells, rival)[0]
        self._top = max(board.cells)
        self._wall = wall_of(board.size, board.cells)

    def safety(self) -> Reason | None:
        danger = risk(self._size, self._theirs)
        if danger > risk(self._size, self._ours):
            return Reason(Point.RISKS_LOSS, self._rival, other=round(100 * danger))
        return None

    def corner(self) -> Reason | None:
        size, before, wall = self._size, self._before, self._wall
        if wall is None:
            taken = [cell for cell in held_corners(size, self._ours) if self._ours[cell] == self._top]
            if taken and max(self._theirs[cell] for cell in corners(size)) < self._top:
                return self._about(Point.TAKES_CORNER, self._sources(self._best, taken[:1]))
        elif uncorners(size, before, self._theirs) and self._ours[wall.cells[0]] >= self._top:
            if self._rival is wall.along and not all(before[cell] for cell in wall.cells):
                return self._about(Point.SLIDES_OPEN_ROW, wall.cells)
            return self._about(Point.LEAVES_CORNER, wall.cells[:1])
        return None

    def wall(self) -> Reason | None:
        wall, before = self._wall, self._before
        if wall is None or self._rival is not wall.away:
            return None
        moved = {source for source, target, _ in self._board.slide(self._rival).motions if source != target}
        pulled = [cell for cell in wall.cells if cell in moved and before[cell] >= _WALL_POWER]
        # A tile that merges where it stands has not left, and one that merges on its way is a larger one now.
        pulled = [cell for cell in pulled if self._theirs[cell] < before[cell]]
        if not pulled:
            return None
        return Reason(
            Point.LEAVES_WALL, self._rival, tuple(pulled), face(max(before[cell] for cell in pulled))
        )

    def forced_off(self) -> Reason | None:
        size, wall = self._size, self._wall
        if wall is None or not self._top == self._ours[wall.cells[0]] == self._theirs[wall.cells[0]]:
            return None
        if max(*self._ours, *self._theirs) > self._top:
            return None
        percent = round(100 * _chance_of_forcing(size, self._theirs))
        if percent and not _chance_of_forcing(size, self._ours):
            return Reason(Point.FORCED_OFF, self._rival, wall.cells[:1], face(self._top), percent)
        return None

    def full_row(self) -> Reason | None:
        wall = self._wall
        if wall is None or self._ours[wall.cells[0]] != self._top:
            return None
        before, ours, theirs = (
            tuple(cells[cell] for cell in wall.cells) for cells in (self._before, self._ours, self._theirs)
        )
        if locked(ours) and not all(before) and not all(theirs):
            return self._about(Point.FILLS_ROW, self._sources(self._best, list(wall.cells)))
        return None

    def merge(self) -> Reason | None:
        made, cell = self._largest_merge(self._best)
        if made > self._largest_merge(self._rival)[0]:
            return Reason(Point.MERGES, self._rival, self._sources(self._best, [cell]), face(made))
        return None

    def link(self) -> Reason | None:
        size = self._size
        ours, theirs = links(size, self._ours), links(size, self._theirs)
        # Merging a tile is no fault, so the rival is not blamed for a link of a size that it merges.
        merged = {self._before[cell] for cell in self._merging(self._rival)}
        for high, low in sorted(ours.keys() - theirs.keys(), reverse=True):
            both_there = high in self._theirs and self._theirs.count(low) > (high == low)
            if not both_there or merged & {high, low} or _touch(size, self._theirs, high, low):
                continue
            marked = self._sources(self._best, list(ours[high, low]))
            if marked in touching(size):
                point = Point.PARTS_PAIR if high == low else Point.PARTS_CHAIN
            elif _touch(size, self._before, high, low):
                continue
            else:
                point = Point.JOINS_PAIR if high == low else Point.JOINS_CHAIN
            return Reason(point, self._rival, marked, face(high), face(low))
        return None

    def trap(self) -> Reason | None:
        size = self._size
        theirs = trapped(size, self._theirs)
        if self._top < NOTABLE_POWER or len(theirs) <= len(trapped(size, self._ours)):
            return None
        anyway = {*trapped(size, self._before), *self._sources(self._best, trapped(size, self._ours))}
        for cell in theirs:
            sources = self._sources(self._rival, [cell])
            if anyway.isdisjoint(sources):
                return Reason(Point.TRAPS, self._rival, sources, face(self._theirs[cell]))
        return None

    def burial(self) -> Reason | None:
        size, wall, theirs = self._size, self._wall, self._theirs
        if wall is None:
            return None
        # Covering a small tile matters by the size of what covers it.
        ours = [self._ours[far] for _, far in buried(size, self._ours, wall)]
        already = buried(size, self._before, wall)
        for near, far in sorted(buried(size, theirs, wall), key=lambda pair: theirs[pair[1]], reverse=True):
            small, large = self._sources(self._rival, [near]), self._sources(self._rival, [far])
            if theirs[far] not in ours and (small[0], large[0]) not in already:
                marked = tuple(sorted(small + large))
                return Reason(Point.BURIES, self._rival, marked, face(theirs[far]), face(theirs[near]))
        return None

    def room(self) -> Reason | None:
        # The player sees the board with its new tile.
        ours, theirs = self._ours.count(0) - 1, self._theirs.count(0) - 1
        if ours > theirs:
            return Reason(Point.MORE_ROOM, self._rival, self._merging(self._best), ours, theirs)
        return None

    def pairs(self) -> Reason | None:
        if self._theirs.count(0) > self._ours.count(0):
            # The rival has fewer left only because it has made them.
            return None
        ours, theirs = (
            [pair for pair in touching(self._size) if cells[pair[0]] == cells[pair[1]] > 0]
            for cells in (self._ours, self._theirs)
        )
        # Three in a line are two pairs but one merge, and tiles also merge across a gap.
        if len(ours) > len(theirs) and _merges(self._size, self._ours) > _merges(self._size, self._theirs):
            marked = self._sources(self._best, [cell for pair in ours for cell in pair])
            return Reason(Point.MORE_PAIRS, self._rival, marked, len(ours), len(theirs))
        return None

    def open_row(self) -> Reason | None:
        wall = self._wall
        if wall is None or self._theirs[wall.cells[0]] != self._top:
            return None
        before, ours, theirs = (
            all(cells[cell] for cell in wall.cells) for cells in (self._before, self._ours, self._theirs)
        )
        return self._about(Point.OPENS_ROW, wall.cells) if before and ours and not theirs else None

    def room_ahead(self) -> Reason | None:
        if _room_ahead(self._size, self._ours) > _room_ahead(self._size, self._theirs) + _CLEAR_ROOM:
            return Reason(Point.ROOM_AHEAD, self._rival)
        return None

    def likeness(self) -> Reason | None:
        if _mean_step(self._size, self._ours) < _mean_step(self._size, self._theirs):
            return Reason(Point.CLOSER_SIZES, self._rival)
        return None

    def _merging(self, direction: Direction) -> Cells:
        """Where the tiles stand now that this move merges."""
        motions = self._board.slide(direction).motions
        return self._sources(direction, [target for _, target, merged in motions if merged])

    def _about(self, point: Point, cells: Cells) -> Reason:
        """A reason that names the largest tile."""
        return Reason(point, self._rival, cells, face(self._top))

    def _sources(self, direction: Direction, targets: list[int]) -> Cells:
        """Where the tiles stand now that this move takes to those cells."""
        motions = self._board.slide(direction).motions
        return tuple(sorted(source for source, target, _ in motions if target in targets))

    def _largest_merge(self, direction: Direction) -> tuple[int, int]:
        """The exponent and cell of the largest tile that the move makes, or zeros."""
        after, _, motions = self._board.slide(direction)
        return max(((after.cells[target], target) for _, target, merged in motions if merged), default=(0, 0))


def _chance_of_forcing(size: Size, after: Cells) -> float:
    """The chance that, after the new tile, every move left takes the largest tile out of its corner."""
    empty = [cell for cell, power in enumerate(after) if not power]
    top = max(after)
    total = 0.0
    for cell in empty:
        for power, chance in NEW_TILES:
            moves = options(size, (*after[:cell], power, *after[cell + 1 :]))
            keeps = (max([cells[corner] for corner in corners(size)]) >= top for _, cells, _ in moves)
            first = next(keeps, True)
            if not first and not any(keeps):
                total += chance
    return total / len(empty)


def _merges(size: Size, cells: Cells) -> int:
    """How many merges lie ready, in the rows and in the columns."""
    return sum(slid(size, cells, way)[0].count(0) - cells.count(0) for way in (Direction.LEFT, Direction.UP))


def _room_ahead(size: Size, after: Cells) -> float:
    """The most empty cells that the next slide can leave, as a mean over the new tiles."""
    empty = [cell for cell, power in enumerate(after) if not power]
    total = 0.0
    for cell in empty:
        for power, chance in NEW_TILES:
            moves = options(size, (*after[:cell], power, *after[cell + 1 :]))
            total += chance * max((cells.count(0) for _, cells, _ in moves), default=0)
    return total / len(empty)


def _mean_step(size: Size, cells: Cells) -> float:
    """The mean doublings between two touching tiles. With none touching, it is neither more nor less."""
    steps = [abs(cells[one] - cells[other]) for one, other in touching(size) if cells[one] and cells[other]]
    return sum(steps) / len(steps) if steps else math.nan


def _touch(size: Size, cells: Cells, high: int, low: int) -> bool:
    return any(
        cells[other] == low
        for cell, power in enumerate(cells)
        if power == high
        for other in neighbours(size)[cell]
    )
