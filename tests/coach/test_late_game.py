import random

import pytest

from game import Direction
from game.coach import Grade, hint, judge, review_game
from game.coach.plans import BANDS
from game.coach.search import options
from game.coach.stretches import moves_to_last, stretch_band, stretch_end
from game.coach.toolkit import teaching_file
from game.text import commentary
from game.text.language import Language
from tools.scripted import CORNER_PLAYERS, played_from

say = Language()


@pytest.fixture(scope="module")
def lost(typed):
    return played_from(typed("000010002100b431"), CORNER_PLAYERS["tidier"], 1)


def test_a_stretch_ends_32_past_the_next_multiple_of_512():
    assert [stretch_end(mass) for mass in (2048, 2558, 2560)] == [2592, 2592, 3104]
    assert [moves_to_last(mass) for mass in (2048, 2558)] == [250, 20]


def test_every_sum_has_a_curve_of_chances():
    assert {stretch_band(mass) for mass in range(2048, 70_000, 16)} <= set(range(BANDS))


def test_from_2048_on_a_hint_gives_the_chance_of_lasting(typed):
    board = typed("b876123400100000")
    told = hint(board)
    assert (told.goal, told.chances, set(told.survival)) == (4096, {}, set(board.legal_moves))
    assert 1 > told.survival[told.best] == max(told.survival.values()) > told.survival[Direction.DOWN] > 0
    assert commentary.best_label(say, told).endswith("% to last 30 moves")
    assert commentary.spoken_chances(say, told).startswith("Chance of lasting 30 more moves: ")
    assert hint(typed("a876123400100000")).survival == hint(typed("b65123010", 3)).survival == {}


def test_16384_is_coached_like_2048(typed):
    small, large = (typed(f"{top}876123400100000") for top in "be")
    for way in small.legal_moves:
        assert judge(large, way)[:3] == judge(small, way)[:3]
    assert hint(large).survival
    verdict = judge(typed("ea98123000000000"), Direction.DOWN)
    assert verdict.grade.serious and "next tight spot fell" in commentary.verdict(say, verdict)


@pytest.mark.parametrize("digits", ["cbaa321010000000", "dbb2321010000000", "dcc2321010000000"])
def test_a_chain_of_large_tiles_is_merged_not_feared(typed, digits):
    assert not judge(typed(digits), Direction.LEFT).grade.faulty


def test_the_quick_outlook_agrees_with_the_values_of_the_slides(typed, evaluator):
    chance = random.Random(1)
    for _ in range(300):
        board = typed("b" + "".join(chance.choices("00011223456789abcd", k=15)))
        table = evaluator(board, teaching_file)
        values = [table.value(after) for _, after, _ in options(board.size, board.cells)]
        assert table.outlook(board.cells) == max(values, default=0)


def test_a_game_lost_past_2048_is_graded_charted_and_turns_near_its_end(lost):
    report = review_game(lost)
    assert not report.counts[Grade.UNSURE] and all(move.chance is not None for move in report.moves)
    assert lost.moves - 300 <= report.second_chance < report.lost_at
    assert commentary.chart(say, report).startswith("From move 1, the graph shows your chance of getting")
