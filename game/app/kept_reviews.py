"""A review that is kept with its game, so that it is made only once."""

from collections.abc import Sequence

from game.coach.findings import Report
from game.errors import ReadError
from game.formats.review_text import read_review, write_review
from game.rules.record import KeptReview, Record

_VERSION = 1


def to_keep(report: Report) -> KeptReview:
    return KeptReview(_VERSION, write_review(report), report.total, report.accuracy, report.habit or "")


def kept(record: Record, *, any_coach: bool = False) -> Report | None:
    """None if there is none, if the moves or the coach have changed since, or if its text is damaged."""
    if record.review is None or record.review.version != _VERSION:
        return None
    try:
        report = read_review(record.review.text)
    except ReadError:
        return None
    return report if (any_coach or report.current) and report.total == record.game.moves else None


def following(numbers: Sequence[int], number: int) -> int | None:
    """The move after this one in a list: its first from elsewhere, and None from its last."""
    place = numbers.index(number) + 1 if number in numbers else 0
    return numbers[place] if place < len(numbers) else None
