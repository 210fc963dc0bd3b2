from game import Game
from game.app.learning.improvement import Change, improvement
from game.coach.findings import Habit
from game.core.modes import CLASSIC
from game.formats.summary import Summary
from game.rules.record import Record


def game(top=256, accuracy=None, habit=""):
    record = Record.begun(Game(1), CLASSIC, 0)
    record.info.top = top
    return Summary.of(record)._replace(accuracy=accuracy, habit=habit)


def test_the_later_half_is_set_against_the_earlier():
    found = improvement([game(256), game(512), game(512), game(1024)], [1024, 512, 256, 128])
    assert found.reached == {1024: Change(0, 0.5), 512: Change(0.5, 1), 256: Change(1, 1)}
    assert (found.accuracy, found.habit) == (None, None)


def test_at_most_twenty_games_are_recent():
    found = improvement([game(256)] * 80 + [game(512)] * 20, [512])
    assert (found.earlier_games, found.recent_games, found.reached) == (80, 20, {512: Change(0, 1)})


def test_one_game_is_compared_with_nothing():
    found = improvement([game(accuracy=0.5)], [256])
    assert found.reached == {} and found.accuracy == Change(None, 0.5)


def test_accuracy_is_of_the_reviewed_among_the_games_that_are_compared():
    games = [game(accuracy=share) for share in (0.25, 0.25, 0.75, 0.75, *[None] * 5, 1)]
    found = improvement(games, [])
    assert (found.earlier_games, found.recent_games, found.reviewed, found.accuracy) == (
        5,
        5,
        5,
        Change(0.5, 1),
    )
    assert improvement(games[:-1], []).accuracy == Change(0.5, None)


def test_the_habit_is_the_one_that_recent_reviews_name_most():
    games = [
        game(habit=habit) for habit in ["corner"] * 20 + ["chain", "room"] * 5 + ["from a later release"]
    ]
    assert improvement(games, []).habit is Habit.ROOM
