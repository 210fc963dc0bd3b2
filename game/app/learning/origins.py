"""Finds the exercise that is on the screen, from the origin that its game was saved with."""

from contextlib import suppress

from game.app.learning import daily_puzzle, drill
from game.app.learning.better_move import Drill, Judge, ReviewedGame, TryAgain
from game.app.learning.exercise import Exercise
from game.app.learning.lessons import LessonExercise
from game.app.play.session import Session
from game.errors import ReadError


def on_screen(session: Session, judge: Judge, reviewed: ReviewedGame) -> Exercise | None:
    """The exercise being played. None for another game, or one that another release set up otherwise."""
    with suppress(ReadError, ValueError):
        exercise = _named(session, judge, reviewed)
        if exercise and exercise.begin().start == session.game.history.start:
            return exercise
    return None


def _named(session: Session, judge: Judge, reviewed: ReviewedGame) -> Exercise | None:
    origin = session.mode.origin
    match origin.kind, origin.details:
        case "lesson", [number]:
            return LessonExercise(session, int(number))
        case "puzzle", _:
            return daily_puzzle.of_origin(session, origin)
        case "drill", [size, cells]:
            asked = (mistake for mistake in drill.mistakes(session) if mistake.key == f"{size}:{cells}")
            return next((Drill(session, judge, mistake) for mistake in asked), None)
        case "retry", _:
            return TryAgain(session, judge, reviewed)
    return None
