"""Each reason is checked against what the player would see, by code that shares nothing with the coach's."""

from itertools import permutations

import pytest

from game import Direction
from game.coach import hint
from game.coach.findings import Habit, Point
from game.coach.reasons import reason
from game.text import commentary
from game.text.language import Language

UP, DOWN, LEFT, RIGHT = Direction
CORNERS = (0, 3, 12, 15)
SIDES = ((0, 1, 2, 3), (0, 4, 8, 12), (3, 7, 11, 15), (12, 13, 14, 15))
TOUCHING = [(a, b) for a, b in permutations(range(16), 2) if abs(a // 4 - b // 4) + abs(a % 4 - b % 4) == 1]


def faces(board):
    return [tile for row in board.rows for tile in row]


def with_each_tile(board):
    empty = [cell for cell, power in enumerate(board.cells) if not power]
    return [
        (board.placed(cell, power), odds / len(empty)) for cell in empty for power, odds in ((1, 90), (2, 10))
    ]


def percent(board, happens):
    return round(sum(odds for following, odds in with_each_tile(board) if happens(following)))


def cornered(board, tile):
    return any(faces(board)[corner] >= tile for corner in CORNERS)


def touch(board, tile, other):
    return any((faces(board)[a], faces(board)[b]) == (tile, other) for a, b in TOUCHING)


def holds(board, best, found):
    """Whether the sentence is true, and does not hold of the other move too."""
    point, rival, cells, tile, other = found
    slides = board.slide(best), board.slide(rival)
    ours, theirs = (slide.board for slide in slides)
    marked = [faces(board)[cell] for cell in cells]
    landed = [target for source, target, _ in slides[1].motions if source in cells]

    def forced(after):
        return after.legal_moves and not any(
            cornered(after.slide(way).board, tile) for way in after.legal_moves
        )

    def full_sides(after):
        return sum(
            all(faces(after)[cell] for cell in side)
            for side in SIDES
            if tile in [faces(after)[c] for c in side[::3]]
        )

    match point:
        case Point.RISKS_LOSS:
            return (
                percent(ours, lambda after: after.stuck) < percent(theirs, lambda after: after.stuck) == other
            )
        case Point.LEAVES_CORNER | Point.SLIDES_OPEN_ROW:
            open_row = point is Point.LEAVES_CORNER or 0 in marked
            return open_row and marked[0] == tile and cornered(ours, tile) and not cornered(theirs, tile)
        case Point.TAKES_CORNER:
            return cornered(ours, tile) and not cornered(board, tile) and not cornered(theirs, tile)
        case Point.FORCED_OFF:
            return percent(ours, forced) == 0 < percent(theirs, forced) == other
        case Point.LEAVES_WALL:
            left = any(set(cells) <= set(side) and not set(landed) & set(side) for side in SIDES)
            return left and tile in marked
        case Point.FILLS_ROW:
            return tile == board.top and full_sides(ours) > 0
        case Point.MERGES:
            made = [[faces(s.board)[target] for _, target, merged in s.motions if merged] for s in slides]
            return marked == [tile // 2] * 2 and tile in made[0] and tile not in made[1]
        case Point.PARTS_CHAIN | Point.PARTS_PAIR | Point.JOINS_CHAIN | Point.JOINS_PAIR:
            parts = point in (Point.PARTS_CHAIN, Point.PARTS_PAIR)
            return (
                touch(ours, tile, other)
                and not touch(theirs, tile, other)
                and touch(board, tile, other) == parts
            )
        case Point.TRAPS:
            around = [faces(theirs)[b] for a, b in TOUCHING if a == landed[0]]
            return faces(theirs)[landed[0]] == tile < min(around)
        case Point.BURIES:
            pair = sorted(set(landed), key=faces(theirs).__getitem__)
            return [faces(theirs)[cell] for cell in pair] == [other, tile] and tuple(pair) in TOUCHING
        case Point.MORE_PAIRS:
            pairs = [
                sum(faces(after)[a] == faces(after)[b] > 0 for a, b in TOUCHING) // 2
                for after in (ours, theirs)
            ]
            return pairs == [tile, other] and tile > other
        case Point.MORE_ROOM:
            seen = [with_each_tile(after)[0][0].cells.count(0) for after in (ours, theirs)]
            return seen == [tile, other] and tile > other


def test_every_kind_of_reason_is_given_and_each_is_true(boards):
    seen = set()
    for board in boards[::-7] + [board for board in boards if 0 not in board.cells]:
        for best, rival in permutations(board.legal_moves, 2):
            if found := reason(board, best, rival):
                assert holds(board, best, found), (board, best, found)
                assert "{" not in commentary.reason(Language(), found, best)
                seen.add(found.point)
    assert seen == set(Point)
    assert {point.habit for point in seen} == set(Habit)


def test_most_hints_have_a_reason_and_it_is_about_a_worse_move(boards):
    hints = [told for told in map(hint, boards[::10]) if not told.only_move]
    reasoned = [told for told in hints if told.reason]
    assert len(reasoned) > 0.75 * len(hints)
    assert all(told.reason.rival not in (told.best, *told.equals) for told in reasoned)


@pytest.mark.parametrize(
    ("digits", "best", "rival", "sentence", "cells"),
    [
        ("9870210000000000", LEFT, DOWN, "Going down pulls the 512 out of its corner.", (0,)),
        (
            "9870210100000000",
            UP,
            RIGHT,
            "The 512’s line is not full, so going right pulls the tile out of its corner.",
            (0, 1, 2, 3),
        ),
        ("0970210000000000", LEFT, DOWN, "Going left puts the 512 in a corner; down does not.", (1,)),
        (
            "9871310020001000",
            RIGHT,
            DOWN,
            "Going down pulls the 256 away from your wall of big tiles.",
            (1, 2),
        ),
        ("9876550010000100", LEFT, UP, "Going left merges tiles into 64; up does not.", (4, 5)),
    ],
)
def test_reasons_in_words_with_the_tiles_to_mark(typed, digits, best, rival, sentence, cells):
    board = typed(digits)
    found = reason(board, best, rival)
    assert (commentary.reason(Language(), found, best), found.cells) == (sentence, cells)
