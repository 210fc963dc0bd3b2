"""What lessons, puzzles, the drill and Try again share: a position, and a card that says how it stands.

An exercise is an ordinary game in the session, which saves it. Its mode's origin, such as "lesson:3", and its
moves are all the state that there is, so a reload or another tab shows the same card.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

from game.app.play.commands import Command, Practise
from game.app.play.session import Session
from game.app.tasks import Job
from game.coach.findings import Report
from game.rules.board import Direction
from game.rules.record import Record
from game.text.language import Language


class OpenReview(NamedTuple):
    """Leave the exercise for the review of a game, at the move with this number."""

    record: Record
    number: int
    report: Report | None


class Action(NamedTuple):
    label: str
    command: Command | OpenReview | None
    """None shares the result."""


class Card(NamedTuple):
    title: str
    text: str
    actions: tuple[Action, ...] = ()
    """At most two, the likelier first."""
    arrow: Direction | None = None
    ringed: tuple[int, ...] = ()
    """The cells that the text speaks of."""
    solved: bool = False
    moves_left: int | None = None
    awaits_move: bool = False
    """The player is to move, so no action is put forward."""


class Exercise(ABC):
    def __init__(self, session: Session) -> None:
        self.session = session

    @abstractmethod
    def begin(self) -> Practise:
        """The command that puts this exercise on the screen."""

    @abstractmethod
    def card(self, say: Language) -> Card:
        """What to show of this exercise, once it is on the screen."""

    @abstractmethod
    def follow(self) -> Job | None:
        """Do what the moves so far call for, such as keeping a result. Asking twice does no harm.

        What takes time comes back as a job, which the next move may cancel.
        """

    def played(self) -> tuple[Direction, ...]:
        game = self.session.game
        return tuple(turn.direction for turn in game.history.turns(0, game.moves))
