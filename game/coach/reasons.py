"""One plain fact about the position that speaks for the advised move. It is data; the page words it."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from game.coach.search import Advice, options, risk
from game.rules.board import Board, Cells, Direction, Size, face, lines

KINDS = {
    "no_move": (),
    "only_move": (),
    "avoids_loss": ("direction", "chance"),
    "merges": ("tile",),
    "keeps_corner": ("tile", "direction"),
    "takes_corner": ("tile",),
    "sets_up": ("tile",),
    "most_room": ("empty",),
    "more_pairs": ("direction",),
    "tidier": ("direction",),
    "close_call": ("direction",),
    "best_outlook": ("direction",),
}
"""Each kind of reason with the names of its details, in the order they are tried. See docs/coach.md."""

_NOTABLE_POWER = 5
"""Tiles from 32 up are worth a mention, and smaller ones only while they are the largest."""
_CLOSE = 0.002


class Reason(NamedTuple):
    kind: str
    details: dict[str, int | float | Direction]


def shares(advice: Advice) -> dict[Direction, float]:
    """Each legal move's value as a share of the best one's, from 0 to 1."""
    top = max(advice.values.values(), default=0.0)
    return {direction: value / top if top else 1.0 for direction, value in advice.values.items()}


def reason(board: Board, advice: Advice) -> Reason:
    """The first of KINDS that is true of this advice and sets its move apart from another."""
    if advice.best is None:
        return Reason("no_move", {})
    afters = {direction: after for direction, after, _ in options(board.size, board.cells)}
    after = afters.pop(advice.best)
    if not afters:
        return Reason("only_move", {})
    worth = shares(advice)
    # Strongest first, so that the rival named is the most tempting one.
    rivals = {rival: afters[rival] for rival in sorted(afters, key=worth.__getitem__, reverse=True)}
    runner_up = next(iter(rivals))
    fact = (
        _safety(board.size, after, rivals)
        or _merge(board, after, rivals)
        or _corner(board, after, rivals)
        or _set_up(board.size, after, rivals)
        or _room(after, rivals)
        or _neighbours(board.size, after, rivals)
    )
    if fact:
        return fact
    return Reason("close_call" if 1 - worth[runner_up] < _CLOSE else "best_outlook", {"direction": runner_up})


def _safety(size: Size, after: Cells, rivals: dict[Direction, Cells]) -> Reason | None:
    if not risk(size, after):
        for direction, cells in rivals.items():
            if chance := risk(size, cells):
                return Reason("avoids_loss", {"direction": direction, "chance": chance})
    return None


def _merge(board: Board, after: Cells, rivals: dict[Direction, Cells]) -> Reason | None:
    made = _largest_made(board.cells, after)
    if _notable(made, after) and any(_largest_made(board.cells, cells) < made for cells in rivals.values()):
        return Reason("merges", {"tile": face(made)})
    return None


def _corner(board: Board, after: Cells, rivals: dict[Direction, Cells]) -> Reason | None:
    size, top = board.size, max(board.cells)
    if top < _NOTABLE_POWER or max(after) > top:
        return None
    corners = (0, size.columns - 1, size.area - size.columns, size.area - 1)
    held = [corner for corner in corners if after[corner] == top]
    if held and all(board.cells[corner] != top for corner in corners):
        return Reason("takes_corner", {"tile": face(top)})
    if any(board.cells[corner] == top for corner in held):
        # Some far worse move nearly always leaves the corner. It is news only when the runner-up does.
        direction, cells = next(iter(rivals.items()))
        if all(cells[corner] < top for corner in corners):
            return Reason("keeps_corner", {"tile": face(top), "direction": direction})
    return None


def _set_up(size: Size, after: Cells, rivals: dict[Direction, Cells]) -> Reason | None:
    ready = _largest_ready(size, after)
    if _notable(ready, after) and ready > _largest_ready(size, next(iter(rivals.values()))):
        return Reason("sets_up", {"tile": face(ready)})
    return None


def _room(after: Cells, rivals: dict[Direction, Cells]) -> Reason | None:
    # Opposite slides merge as many tiles as each other, so the most room is nearly always shared.
    empty, others = after.count(0), [cells.count(0) for cells in rivals.values()]
    if empty >= max(others) and empty > others[0]:
        return Reason("most_room", {"empty": empty})
    return None


def _neighbours(size: Size, after: Cells, rivals: dict[Direction, Cells]) -> Reason | None:
    direction, cells = next(iter(rivals.items()))
    ours, theirs = (
        [abs(first - second) for first, second in _touching(size, each)] for each in (after, cells)
    )
    if ours.count(0) > theirs.count(0):
        return Reason("more_pairs", {"direction": direction})
    if sum(ours) < sum(theirs):
        return Reason("tidier", {"direction": direction})
    return None


def _notable(power: int, cells: Cells) -> bool:
    return power >= min(_NOTABLE_POWER, max(cells))


def _largest_made(before: Cells, after: Cells) -> int:
    """The exponent of the largest tile that a slide merged, or 0."""
    return max((power for power in set(after) if after.count(power) > before.count(power)), default=0)


def _largest_ready(size: Size, cells: Cells) -> int:
    """The largest exponent that two touching tiles would make, or 0. No new tile can part them."""
    return max((first + 1 for first, second in _touching(size, cells) if first == second), default=0)


def _touching(size: Size, cells: Cells) -> list[tuple[int, int]]:
    """The exponents of every two tiles that share a side."""
    return [
        (cells[first], cells[second])
        for direction in (Direction.LEFT, Direction.UP)
        for line in lines(size, direction)
        for first, second in pairwise(line)
        if cells[first] and cells[second]
    ]
