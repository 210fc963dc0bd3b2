"""When the coach may help, and when it speaks unasked."""

from game.app.play.events import Event, Moved
from game.app.play.session import Session
from game.rules.board import Board, Direction


def can_help(session: Session) -> bool:
    return session.mode.allows_help and not session.record.over


def strict_boards(session: Session) -> set[Board]:
    """The boards of the strict games in progress, which the coach must not judge in any view."""
    places = session.saves.navigation
    ids = {places.current, places.left, *(game for slot, game in places.slots.items() if "strict" in slot)}
    records = filter(None, map(session.saves.games.get, ids))
    return {record.game.board for record in records if record.mode.strict and record.in_progress}


def hints_stay_on(session: Session) -> bool:
    """Whether a hint is shown after every move."""
    return session.settings.hints and session.mode.allows_unasked_help and not session.record.over


def guarded_move(session: Session, event: Event | None) -> Direction | None:
    """The move that was just made, if the guard is to judge it. That includes the move that ends a game."""
    watching = session.settings.guard and session.mode.allows_unasked_help
    return event.turn.direction if watching and isinstance(event, Moved) and not event.by_coach else None
