"""A finished review as compact text, to keep with its game.

It is `review1.` and the base64 of zlib-packed JSON: the coach's name, accuracy, luck, habit, deciding moves,
the turning point, and then one list for each field of a verdict. Shares are in thousandths.
"""

from __future__ import annotations

import base64
import json
import zlib
from typing import Any

from game.coach.findings import Grade, Habit, Point, Reason, Report, Verdict
from game.errors import Cause, ReadError
from game.formats.envelope import parsed
from game.rules.board import SIDES, Direction

_PREFIX = "review1."
_MOST_BYTES = 30_000_000
"""Unpacked. A game of 200,000 moves takes about a third of this."""
_THOUSAND = 1000
_CELLS = range(SIDES[-1] ** 2)


def write_review(report: Report) -> str:
    if not report.complete:
        raise ValueError("only a finished review can be kept")
    # Like values pack better side by side, so the moves are stored by column.
    columns = list(zip(*map(_row, report.moves), strict=True))
    summary = [report.coach, _thousandths(report.accuracy), _thousandths(report.luck), report.habit]
    text = json.dumps([*summary, report.deciding, report.lost_at, columns], separators=(",", ":"))
    return _PREFIX + base64.b64encode(zlib.compress(text.encode())).decode()


def read_review(text: str) -> Report:
    """Raises ReadError for any text that `write_review` could not have written."""
    try:
        if not text.startswith(_PREFIX):
            raise ValueError("another format")
        inflater = zlib.decompressobj()
        data = inflater.decompress(base64.b64decode(text[len(_PREFIX) :], validate=True), _MOST_BYTES)
        if not inflater.eof:
            raise ValueError("cut off, or too long")
        return _report(*parsed('{"review":' + data.decode() + "}")["review"])
    except (ReadError, ValueError, TypeError, zlib.error):
        raise ReadError(Cause.REVIEW_DAMAGED) from None


def _row(move: Verdict) -> list[object]:
    reason = move.reason and [move.reason.point, move.reason.cells, move.reason.tile, move.reason.other]
    shares = map(_thousandths, (move.chance, move.best_chance, move.loss))
    return [move.played.value, move.best.value, move.grade, move.goal, *shares, reason]


def _report(
    coach: Any, accuracy: Any, luck: Any, habit: Any, deciding: Any, lost: Any, columns: Any
) -> Report:
    moves = tuple(map(_verdict, zip(*columns, strict=True)))
    numbers = range(1, len(moves) + 1)
    if type(coach) is not str:
        raise TypeError("a coach is named by text")
    return Report(
        moves,
        len(moves),
        _share(accuracy),
        tuple(_whole(number, numbers) for number in deciding),
        None if lost is None else _whole(lost, numbers),
        None if habit is None else Habit(habit),
        _share(luck),
        coach,
    )


def _verdict(row: tuple[Any, ...]) -> Verdict:
    played, best, grade, goal, chance, best_chance, loss, found = row
    reason = None
    if found is not None:
        point, cells, tile, other = found
        marked = tuple(_whole(cell, _CELLS) for cell in cells)
        reason = Reason(Point(point), Direction(played), marked, _whole(tile), _whole(other))
    shares = _share(chance), _share(best_chance), _share(loss) or 0.0
    return Verdict(Direction(played), Direction(best), Grade(grade), _whole(goal), *shares, reason)


def _thousandths(share: float | None) -> int | None:
    return None if share is None else round(share * _THOUSAND)


def _share(thousandths: object) -> float | None:
    return None if thousandths is None else _whole(thousandths, range(_THOUSAND + 1)) / _THOUSAND


def _whole(number: object, allowed: range | None = None) -> int:
    if type(number) is not int or number < 0 or (allowed is not None and number not in allowed):
        raise ValueError(f"{number!r} is out of place")
    return number
