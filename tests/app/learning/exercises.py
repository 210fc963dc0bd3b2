"""Drives an exercise as its pane does, with no page."""

from game import coach
from game.app.learning import origins
from game.app.learning.better_move import ReviewedGame
from game.app.play.commands import Move
from game.text.language import Language
from tests.helpers import run

SAY = Language()


async def judge(board, direction):
    return coach.judge(board, direction)


def card(session, load=None):
    """Made from the session alone, as after a reload."""
    exercise = origins.on_screen(session, judge, ReviewedGame(load))
    if job := exercise.follow():
        run(job)
    return exercise.card(SAY)


def make(session, moves):
    for direction in moves:
        session.apply(Move(direction))
    return card(session)


def choose(session, shown, label):
    session.apply(next(action.command for action in shown.actions if action.label == label))
    return card(session)
