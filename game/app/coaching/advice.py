"""When the coach speaks unasked, and what it puts on a board."""

from typing import NamedTuple

from game.app.play.events import Event, Moved
from game.app.play.session import Session
from game.coach.findings import Hint, Verdict
from game.rules.board import Board, Direction
from game.text import commentary
from game.text.language import Language


class Marks(NamedTuple):
    labels: dict[Direction, str]
    best: Direction | None = None
    cells: tuple[int, ...] = ()
    """The tiles that a reason speaks of."""


def can_help(session: Session) -> bool:
    return session.mode.allows_help and not session.record.over


def strict_boards(session: Session) -> set[Board]:
    """Those of the strict games in progress, which the coach must not judge by any way round."""
    places = session.saves.navigation
    ids = {places.current, places.left, *(game for slot, game in places.slots.items() if "strict" in slot)}
    records = filter(None, map(session.saves.games.get, ids))
    return {record.game.board for record in records if record.mode.strict and record.in_progress}


def hints_stay_on(session: Session) -> bool:
    """An exercise is left to the player."""
    return session.settings.hints and session.mode.allows_unasked_help and not session.record.over


def guarded_move(session: Session, event: Event | None) -> Direction | None:
    """The move that was just made, if the guard is to judge it. That includes the move that ends a game."""
    watching = session.settings.guard and session.mode.allows_unasked_help
    return event.turn.direction if watching and isinstance(event, Moved) and not event.by_coach else None


def chance_marks(say: Language, hint: Hint) -> Marks:
    """The best move's label says what all the figures mean."""
    labels = commentary.labels(say, hint)
    if hint.best and hint.chances:
        labels[hint.best] = say("coach.to_reach", chance=labels[hint.best], goal=str(hint.goal))
    return Marks(labels, hint.best)


def hint_marks(say: Language, hint: Hint) -> Marks:
    return chance_marks(say, hint)._replace(cells=hint.reason.cells if hint.reason else ())


def verdict_marks(say: Language, verdict: Verdict) -> Marks:
    played = {verdict.played: say("review.played")}
    if not verdict.grade.faulty:
        return Marks(played)
    cells = verdict.reason.cells if verdict.reason else ()
    return Marks(played | {verdict.best: say("review.better")}, verdict.best, cells)
