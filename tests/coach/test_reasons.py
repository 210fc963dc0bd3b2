"""Each reason is checked against what the player would see, by code that shares nothing with the coach's."""

import random
from functools import lru_cache
from itertools import permutations
from statistics import mean

import pytest

from game import Board, Direction
from game.coach import hint
from game.coach.findings import Habit, Point
from game.coach.reasons import reason, slight_reason
from game.text import commentary
from game.text.language import Language

UP, DOWN, LEFT, RIGHT = Direction
CORNERS = (0, 3, 12, 15)
SIDES = ((0, 1, 2, 3), (0, 4, 8, 12), (3, 7, 11, 15), (12, 13, 14, 15))
TOUCHING = [(a, b) for a, b in permutations(range(16), 2) if abs(a // 4 - b // 4) + abs(a % 4 - b % 4) == 1]


@lru_cache(maxsize=64)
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


def merges(board, way):
    return board.slide(way).board.cells.count(0) - board.cells.count(0)


def room_ahead(after):
    return sum(
        odds * max(following.slide(way).board.cells.count(0) for way in Direction)
        for following, odds in with_each_tile(after)
    )


def scattered(count):
    """Boards that no tidy player would make."""
    chance = random.Random(1)
    for _ in range(count):
        tiles = [0] * chance.randint(1, 5) + [2, 2, 4, 4, 8, 8, 16, 32, 64, 128]
        yield Board.from_rows(chance.choices(tiles, k=4) for _ in range(4))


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
            arrived = {target for source, target, _ in slides[0].motions if source in cells}
            merged = {target for _, target, merges in slides[1].motions if merges}
            used_up = [s for s, target, _ in slides[1].motions if target in merged and s in cells]
            return (
                tuple(arrived) in TOUCHING
                and sorted(faces(ours)[cell] for cell in arrived) == [other, tile]
                and not any(faces(board)[cell] in (tile, other) for cell in used_up)
                and (not parts or (cells in TOUCHING and tuple(landed) not in TOUCHING))
                and (not parts or sorted(marked) == [other, tile])
                and touch(ours, tile, other)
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
            ready = [merges(after, LEFT) + merges(after, UP) for after in (ours, theirs)]
            made_at_once = merges(board, rival) > merges(board, best)
            return pairs == [tile, other] and tile > other and ready[0] > ready[1] and not made_at_once
        case Point.OPENS_ROW:
            left = [[faces(after)[cell] for cell in cells] for after in (ours, theirs)]
            return marked[0] == tile and all(marked) and all(left[0]) and not all(left[1])
        case Point.ROOM_AHEAD:
            return room_ahead(ours) > room_ahead(theirs)
        case Point.CLOSER_SIZES:
            steps = [
                mean(abs(now[a] - now[b]) for a, b in TOUCHING if now[a] and now[b])
                for now in (ours.cells, theirs.cells)
            ]
            return steps[0] < steps[1]
        case Point.MORE_ROOM:
            seen = [with_each_tile(after)[0][0].cells.count(0) for after in (ours, theirs)]
            return seen == [tile, other] and tile > other


def test_every_kind_of_reason_is_given_and_each_is_true(boards):
    seen, say = set(), Language()
    for board in boards[::-7] + [board for board in boards if 0 not in board.cells] + [*scattered(2000)]:
        for best, rival in permutations(board.legal_moves, 2):
            if found := reason(board, best, rival) or slight_reason(board, best, rival):
                assert holds(board, best, found), (board, best, found)
                assert "{" not in commentary.correction(say, best, found)
                seen.add(found.point)
    assert seen == set(Point)
    assert {point.habit for point in seen} == set(Habit)


def test_most_hints_have_a_reason_and_it_is_about_a_worse_move(boards):
    hints = [told for told in map(hint, boards[::10]) if not told.only_move]
    reasoned = [told for told in hints if told.reason]
    assert len(reasoned) > 0.75 * len(hints)
    assert all(told.reason.rival not in (told.best, *told.equals) for told in reasoned)


def test_at_most_one_crowded_board_in_twenty_has_no_reason(boards):
    hints = [hint(board) for board in boards if board.cells.count(0) <= 2 and len(board.legal_moves) > 1]
    assert len(hints) > 100
    assert sum(told.reason is None for told in hints) <= len(hints) / 20


@pytest.mark.parametrize("digits", ["110220411", "0000101030105321", "0010000110237177"])
def test_a_move_that_merges_tiles_is_not_said_to_part_them(typed, digits):
    words = commentary.hint(Language(), hint(typed(digits, rows=3 if len(digits) == 9 else 4)))
    assert "splits up" not in words and "breaks the chain" not in words


@pytest.mark.parametrize(
    ("digits", "sentence"),
    [
        ("0000210032007320", "Go right: every move takes the 128 out of its corner."),
        ("2322513165437264", "Go left: going right opens a gap in the 128’s line."),
    ],
)
def test_a_hint_explains_a_move_that_looks_odd(typed, digits, sentence):
    assert commentary.hint(Language(), hint(typed(digits))).startswith(sentence)


@pytest.mark.parametrize(
    ("digits", "best", "rival", "sentence", "cells"),
    [
        ("9870210000000000", LEFT, DOWN, "going down pulls the 512 out of its corner.", (0,)),
        (
            "9870210100000000",
            UP,
            RIGHT,
            "going right slides the 512 out of its corner, as its line has a gap.",
            (0, 1, 2, 3),
        ),
        ("0970210000000000", LEFT, DOWN, "it puts the 512 in a corner.", (1,)),
        (
            "9871310020001000",
            RIGHT,
            DOWN,
            "going down pulls the 256 off your wall of big tiles.",
            (1, 2),
        ),
        ("9876550010000100", LEFT, UP, "it merges two tiles into 64.", (4, 5)),
    ],
)
def test_reasons_in_words_with_the_tiles_to_mark(typed, digits, best, rival, sentence, cells):
    board = typed(digits)
    found = reason(board, best, rival)
    assert commentary.correction(Language(), best, found) == f"Go {best.value} instead: {sentence}"
    assert found.cells == cells
