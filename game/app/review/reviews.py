"""Keeping a review with its game, and finding the way through it."""

from collections.abc import Sequence

from game.coach.findings import Grade, Report
from game.errors import ReadError
from game.formats.review_text import read_review, write_review
from game.rules.record import KeptReview, Record

_VERSION = 1


def to_keep(report: Report) -> KeptReview:
    return KeptReview(_VERSION, write_review(report), report.total, report.accuracy, report.habit or "")


def kept(record: Record) -> Report | None:
    """None if there is none, if the moves or the coach have changed since, or if its text is damaged."""
    if record.review is None or record.review.version != _VERSION:
        return None
    try:
        report = read_review(record.review.text)
    except ReadError:
        return None
    return report if report.current and report.total == record.game.moves else None


def graded(report: Report, grade: Grade) -> tuple[int, ...]:
    """The numbers of the moves with this grade."""
    return tuple(number for number, move in enumerate(report.moves, 1) if move.grade is grade)


def following(numbers: Sequence[int], number: int) -> int | None:
    """The move after this one in a list: its first from elsewhere, and None from its last."""
    place = numbers.index(number) + 1 if number in numbers else 0
    return numbers[place] if place < len(numbers) else None


def chance_at(report: Report, moves: int) -> float | None:
    """The chance of the goal after this many moves. The last position has what the last move left."""
    return report.moves[moves].best_chance if moves < len(report.moves) else report.moves[-1].chance


def spread(places: Sequence[float], gap: float) -> list[float]:
    """Part rising places between 0 and 1, so that marks as wide as `gap` neither overlap nor stick out."""
    spaced, floor = [], gap / 2
    for index, place in enumerate(places):
        ceiling = 1 - gap * (len(places) - index - 0.5)
        spaced.append(min(max(place, floor), ceiling))
        floor = spaced[-1] + gap
    return spaced
