"""How many days in a row the player has played a daily game."""

from datetime import date, timedelta

from game.formats.summary import Summary


def marathon_streak(summaries: list[Summary], today: str) -> int:
    """Days in a row whose marathon was played on its day. Today's is still open, so it breaks nothing."""
    marathons = (game for game in summaries if game.mode.streak_day and not game.info.deleted)
    days = {game.mode.day for game in marathons if _has_own_move(game)}
    return days_in_a_row(days, today)


def days_in_a_row(days: set[str], today: str) -> int:
    """How many of these days run up to today, or to yesterday."""
    last = date.fromisoformat(today) - timedelta(today not in days)
    length = 0
    while (last - timedelta(length)).isoformat() in days:
        length += 1
    return length


def _has_own_move(game: Summary) -> bool:
    return game.moves > 0 and game.info.coach_move != 1
