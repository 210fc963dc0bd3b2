"""Self-play with temporal-coherence learning on afterstates (Jaśkowski, 2016)."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from game.coach.layout import COARSE_CELLS, SHAPES
from tools.training.bitboard import (
    clamped,
    compiled,
    flipped,
    mirrored,
    promoted,
    slid,
    top_power,
    transposed,
    with_new_tile,
)

Floats = NDArray[np.float32]
Indexes = NDArray[np.uint32]

TABLES = (*SHAPES, *(shape[:COARSE_CELLS] for shape in SHAPES))
STARTS = tuple(sum(16 ** len(cells) for cells in TABLES[:table]) for table in range(len(TABLES) + 1))
FINE_WEIGHTS = STARTS[len(SHAPES)]
FEATURES = 8 * len(TABLES)
FINE_FEATURES = 8 * len(SHAPES)

TRACE = 0.5
RESCUES = 0.4
"""The share of games that take over from a careless player, so that people's boards are valued well too."""
RESCUE_MOVES = 48
"""A rescue starts at most this many moves before the careless player lost."""
DRILL_MOVES = (3200, 3720)
"""The stretch of a game in which it closes in on 8192."""
DRILL_POWERS = (5, 10)
"""A drill doubles every tile from an exponent in this range up."""
STRETCH = 16
"""Moves learned from at once, while their weights are still in the processor's cache."""


class Model(NamedTuple):
    weights: Floats
    errors: Floats
    """Each weight's summed error and summed absolute error. Their ratio is its learning rate."""

    @classmethod
    def untrained(cls) -> Model:
        return cls(np.zeros(STARTS[-1], np.float32), np.full((STARTS[-1], 2), 1e-3, np.float32))


def _runs(cells: tuple[int, ...]) -> tuple[int, int, int, int]:
    """Two shifts and masks that gather these cells, which lie in at most two unbroken runs."""
    order = sorted(cells)
    first = sum(cell - place == order[0] for place, cell in enumerate(order))
    low = 16**first - 1
    return 4 * order[0], low, 4 * (order[-1] + 1 - len(order)), 16 ** len(order) - 1 - low


_GATHER = np.array([(*_runs(cells), start) for cells, start in zip(TABLES, STARTS, strict=False)])


def _emit_prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Ask for an element of an array ahead of its use: training mostly waits for memory."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.gep(data, [context.cast(builder, arguments[1], index, types.int64)])
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, word(0), word(3), word(1)])

    return types.void(array, index), emit


_prefetch: Any = intrinsic(_emit_prefetch)


@compiled
def _find_features(board: int, found: Indexes, row: int) -> None:
    """Fill a row of `found` with the index of every weight that the board reads."""
    upright = clamped(board)
    mirror = mirrored(upright)
    turned = transposed(upright)
    turned_mirror = mirrored(turned)
    views = (
        *(upright, mirror, flipped(upright), flipped(mirror)),
        *(turned, turned_mirror, flipped(turned), flipped(turned_mirror)),
    )
    for table in range(len(_GATHER)):
        for number in range(8):
            view = views[number]
            low = view >> _GATHER[table, 0] & _GATHER[table, 1]
            high = view >> _GATHER[table, 2] & _GATHER[table, 3]
            found[row, 8 * table + number] = (low | high) + _GATHER[table, 4]


@compiled
def _total(weights: Floats, found: Indexes, row: int) -> float:
    total = np.float32(0)
    for feature in range(FEATURES):
        total += weights[found[row, feature]]
    return float(total)


@compiled
def value(weights: Floats, board: int) -> float:
    """The points still to come after a slide that left this board."""
    found = np.empty((1, FEATURES), np.uint32)
    _find_features(board, found, 0)
    return _total(weights, found, 0)


@compiled
def _list_moves(weights: Floats, board: int, found: Indexes, slides: NDArray[np.int64]) -> int:
    """Fill a row of `found` and of `slides` (afterstate, points) for each legal move. Gives their count."""
    legal = 0
    for direction in range(4):
        after, points = slid(board, direction)
        if after != board:
            slides[legal, 0], slides[legal, 1] = after, points
            _find_features(after, found, legal)
            for feature in range(FINE_FEATURES):
                _prefetch(weights, found[legal, feature])
            legal += 1
    return legal


@compiled
def _best_move(weights: Floats, legal: int, found: Indexes, slides: NDArray[np.int64]) -> tuple[int, float]:
    best, best_worth = 0, 0.0
    for option in range(legal):
        worth = slides[option, 1] + _total(weights, found, option)
        if worth > best_worth or not option:
            best, best_worth = option, worth
    return best, best_worth


@compiled
def _learn(model: Model, trail: Indexes, points: Floats, moves: int, target: float, rate: float) -> None:
    """Walk the trail backwards, pulling each afterstate's value towards what followed it."""
    weights, errors = model
    for move in range(moves - 1, -1, -1):
        error = np.float32(target - _total(weights, trail, move))
        step = error * np.float32(rate / FEATURES)
        for feature in range(FEATURES):
            index = trail[move, feature]
            summed, absolute = errors[index, 0], errors[index, 1]
            weights[index] += step * abs(summed) / absolute
            errors[index, 0], errors[index, 1] = summed + error, absolute + abs(error)
        target = points[move] + TRACE * target + (1 - TRACE) * _total(weights, trail, move)


@compiled
def _play(model: Model, board: int, rate: float, chance: np.random.Generator) -> tuple[int, int, list[int]]:
    """Play to the end, learning. Gives the score, the largest exponent and the board before each move."""
    weights, errors = model
    found, slides = np.empty((4, FEATURES), np.uint32), np.empty((4, 2), np.int64)
    trail, points = np.empty((STRETCH, FEATURES), np.uint32), np.empty(STRETCH, np.float32)
    score = pending = 0
    boards = [board]
    while True:
        legal = _list_moves(weights, board, found, slides)
        best, worth = _best_move(weights, legal, found, slides)
        if not legal or pending == STRETCH:
            _learn(model, trail, points, pending, worth, rate)
            pending = 0
        if not legal:
            return score, top_power(board), boards[:-1]
        for feature in range(FEATURES):
            trail[pending, feature] = found[best, feature]
        for feature in range(FINE_FEATURES):
            _prefetch(errors, 2 * found[best, feature])
        points[pending] = slides[best, 1]
        board = with_new_tile(slides[best, 0], chance)
        boards.append(board)
        score, pending = score + slides[best, 1], pending + 1


@compiled
def _in_trouble(weights: Floats, board: int, chance: np.random.Generator) -> int:
    """A board from near the end of a game with random moves mixed in.

    Nothing is learned from that game itself: values learned off the best line of play drift upwards.
    """
    found, slides = np.empty((4, FEATURES), np.uint32), np.empty((4, 2), np.int64)
    carelessness = 0.05 + 0.95 * chance.random() ** 2
    boards = [board]
    while True:
        legal = _list_moves(weights, board, found, slides)
        if not legal:
            break
        chosen, _ = _best_move(weights, legal, found, slides)
        if chance.random() < carelessness:
            chosen = int(chance.random() * legal)
        board = with_new_tile(slides[chosen, 0], chance)
        boards.append(board)
    return boards[-2 - int(chance.random() ** 2 * min(RESCUE_MOVES, len(boards) - 1))]


@compiled
def practise(
    model: Model, moves: int, rate: float, drills: int, chance: np.random.Generator
) -> list[tuple[int, int]]:
    """Learn from about this many moves. Gives each whole game's score and largest exponent.

    A game seldom gets near 16384, too seldom to learn the way there. So each is followed by `drills`
    more, which start from its own approach to 8192 with the large tiles doubled.
    """
    results = []
    while moves > 0:
        board = with_new_tile(with_new_tile(0, chance), chance)
        if chance.random() < RESCUES:
            _, _, boards = _play(model, _in_trouble(model.weights, board, chance), rate, chance)
        else:
            score, top, boards = _play(model, board, rate, chance)
            results.append((score, top))
            for _ in range(drills):
                move = chance.integers(DRILL_MOVES[0], DRILL_MOVES[1])
                if move < len(boards):
                    start = promoted(boards[move], int(chance.integers(DRILL_POWERS[0], DRILL_POWERS[1])))
                    moves -= len(_play(model, start, rate, chance)[2])
        moves -= len(boards)
    return results
