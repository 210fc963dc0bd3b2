"""The streak: how many days in a row the player has solved the day's puzzle or played its marathon."""

from collections.abc import Iterable
from datetime import date, timedelta

from game.app.play.session import Session
from game.core.waiting import PUZZLES_TRIED, SOLVED_ON_ITS_DAY
from game.formats.summary import Summary


def streak(session: Session, games: Iterable[Summary], today: str) -> int:
    """The days in a row that run up to today. Today is still open, so it breaks nothing."""
    days = {day for day, entry in session.progress(PUZZLES_TRIED).items() if entry.rank == SOLVED_ON_ITS_DAY}
    days |= {game.mode.streak_day for game in games if _has_own_move(game) and not game.info.deleted}
    last = date.fromisoformat(today) - timedelta(today not in days)
    length = 0
    while (last - timedelta(length)).isoformat() in days:
        length += 1
    return length


def _has_own_move(game: Summary) -> bool:
    return game.moves > 0 and game.info.coach_move != 1
