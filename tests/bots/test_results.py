import pytest

from game.bots.results import could_be_luck, margin, share_interval


def test_the_intervals_match_the_textbook():
    assert margin([0, 2]) == pytest.approx(12.706, abs=0.01)
    assert margin([0] * 5 + [6] * 5) == pytest.approx(2.262, abs=0.01)
    assert share_interval(5, 10) == pytest.approx((0.2366, 0.7634), abs=0.001)
    assert share_interval(100, 100) == pytest.approx((0.9630, 1), abs=1e-4)
    assert share_interval(0, 100) == pytest.approx((0, 0.0370), abs=1e-4)


def test_a_difference_is_luck_until_enough_games_show_it():
    ahead, behind = [1500, 900], [1000, 1100]
    assert could_be_luck([9000], [10]) and could_be_luck(ahead, ahead)
    assert could_be_luck(ahead * 2, behind * 50)
    assert not could_be_luck(ahead * 50, behind * 50) and not could_be_luck(behind * 50, ahead * 50)
