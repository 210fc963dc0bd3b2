"""A new visit does not open on an earlier day's finished puzzle or marathon."""

from game.app.commands import GoBack
from game.app.session import Session

_SAME_SITTING_MS = 3_600_000


def leave_old_daily(session: Session) -> bool:
    """Whether there was one to leave."""
    on_arrival = session.record
    # The way back from a puzzle may lead to that day's marathon.
    for _ in range(2):
        if _is_old_daily(session):
            session.apply(GoBack())
    return session.record is not on_arrival


def _is_old_daily(session: Session) -> bool:
    record, mode, clock = session.record, session.mode, session.clock
    match mode.origin.split(":"):
        case ["puzzle", day, _]:
            finished = record.over or mode.allows_undo  # undo comes once the tries are over
        case _:
            day, finished = mode.day, record.over
    if not (day and finished):
        return False
    return day < clock.today() and clock.now() - record.facts.updated > _SAME_SITTING_MS
