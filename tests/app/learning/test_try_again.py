import pytest

from game.app import kept_reviews
from game.app.learning import origins
from game.app.learning.better_move import try_again
from game.app.learning.exercise import OpenReview
from game.app.play.commands import GoBack, Move, Practise
from game.coach import review_game
from game.core.modes import PRACTICE, exercise
from game.errors import Cause, ReadError
from tests.app.learning.exercises import SAY, card, judge
from tests.helpers import Device, follow, play, reloaded, run


@pytest.fixture
def reviewed():
    device = Device()
    follow(device.session, "#size=3x3&seed=7")
    while not device.session.game.over:
        play(device.session, 1)
    record, report = device.session.record, review_game(device.session.game)
    serious = [number for number, move in enumerate(report.moves, 1) if move.grade.serious]
    report = report._replace(deciding=(serious[-1], serious[0]))
    run(device.library.keep_review(record, kept_reviews.to_keep(report)))
    return device, record, report


def labels(shown):
    return [action.label for action in shown.actions]


def test_it_asks_until_it_is_answered_and_then_leads_through_the_review(reviewed):
    device, record, report = reviewed
    session, load, (first, second) = device.session, device.library.record, report.deciding
    session.apply(try_again(record, first))
    shown = card(session, load)
    assert (shown.title, labels(shown), shown.awaits_move) == (f"Move {first}", ["Next", "Review"], True)
    session.apply(Move(report.moves[first - 1].played))
    shown = card(session, load)
    assert shown.text.startswith(SAY("retry.same")) and labels(shown) == ["Try again", "Next"]
    session.apply(shown.actions[0].command)
    session.apply(Move(report.moves[first - 1].best))
    shown = card(session, load)
    assert shown.solved and labels(shown) == ["Next", "Review"]
    session.apply(shown.actions[0].command)
    (back,) = card(session, load).actions
    assert isinstance(back.command, OpenReview) and back.command.number == second


def test_it_is_one_move_that_survives_a_reload_and_the_loss_of_its_game_and_leads_back(reviewed):
    async def lost(game_id):
        raise ReadError(Cause.DAMAGED)

    device, record, _ = reviewed
    device.session.apply(try_again(record, 5))
    device.session.apply(try_again(record, 9))
    again = reloaded(device.store)
    assert again.game.board == record.game.history.position(8).board and not again.mode.allows_help
    assert record.game.history.turn(8).direction.value in card(again, lost).text
    play(again, 3)
    assert again.game.moves == 1 and labels(card(again, lost))[-1] == "My game"
    again.apply(GoBack())
    assert (again.record.id, again.game.moves) == (record.id, record.game.moves)


@pytest.mark.parametrize("mode", [PRACTICE, exercise("retry", "abc"), exercise("retry", "abc", "x", "up")])
def test_other_games_have_no_card(session, mode):
    session.apply(Practise(session.game.history.start, mode=mode))
    assert origins.on_screen(session, judge, None) is None
