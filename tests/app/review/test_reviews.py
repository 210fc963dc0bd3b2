import asyncio

import pytest

from game.app import kept_reviews
from game.app.review import reviews
from game.coach import review_game
from game.coach.findings import Grade
from tests.helpers import Device, follow, play, reloaded, undo


@pytest.fixture
def reviewed():
    device = Device()
    follow(device.session, "#size=2x3&seed=7")
    play(device.session, 12)
    report = review_game(device.session.game)
    asyncio.run(device.library.keep_review(device.session.record, kept_reviews.to_keep(report)))
    return device, report


def test_a_review_is_kept_through_a_reload_but_not_for_other_moves(reviewed):
    device, report = reviewed
    assert kept_reviews.kept(reloaded(device.store).record) == report
    undo(device.session)
    assert kept_reviews.kept(device.session.record) is None


def test_a_damaged_or_outdated_review_is_made_anew(reviewed):
    device, report = reviewed
    record, good = device.session.record, device.session.record.review
    outdated = kept_reviews.to_keep(report._replace(coach="old"))
    for record.review in (good._replace(text=good.text[:-9]), good._replace(version=2), outdated):
        assert kept_reviews.kept(record) is None
    assert kept_reviews.kept(record, any_coach=True).moves == report.moves


def test_every_move_is_listed_under_its_grade_and_has_a_place_on_the_graph(reviewed):
    _, report = reviewed
    assert sorted(number for grade in Grade for number in reviews.graded(report, grade)) == [*range(1, 13)]
    assert reviews.chance_at(report, 0) == report.moves[0].best_chance
    assert reviews.chance_at(report, 12) == report.moves[11].chance


def test_a_review_under_way_has_its_last_moves_in_their_places(reviewed):
    _, report = reviewed
    part = report._replace(moves=report.moves[9:])
    assert sorted(number for grade in Grade for number in reviews.graded(part, grade)) == [10, 11, 12]
    assert [reviews.chance_at(part, moves) for moves in (8, 9)] == [None, report.moves[9].best_chance]
    assert not reviews.has_answer(part) and reviews.has_answer(part._replace(second_chance=9, deciding=(11,)))


def test_next_follows_the_order_of_importance():
    assert [kept_reviews.following((90, 20, 50), number) for number in (7, 90, 20, 50)] == [90, 20, 50, None]
    assert kept_reviews.following((), 1) is None
