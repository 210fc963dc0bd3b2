"""What the viewer shows of a review: the moves of each grade, and the graph of the chances."""

from game.coach.findings import Grade, Report

_ENOUGH_MOVES = 1500
"""A long review opens on the worst of its last so many moves, and goes on behind that."""


def has_answer(report: Report) -> bool:
    """Whether a review has come far enough to open on a move."""
    ending_blamed = report.second_chance is not None and bool(report.deciding)
    return report.complete or ending_blamed or len(report.moves) >= _ENOUGH_MOVES


def answer(report: Report) -> int:
    """The number of the move that a review opens on. With none to blame, it is the one after the last."""
    return report.deciding[0] if report.deciding else report.total + 1


def graded(report: Report, grade: Grade) -> tuple[int, ...]:
    """The numbers of the moves with this grade."""
    return tuple(
        number for number, move in enumerate(report.moves, report.numbers.start) if move.grade is grade
    )


def chance_at(report: Report, moves: int) -> float | None:
    """The chance after this many moves, if it is known. The last position has what the last move left."""
    if moves == report.total:
        return report.moves[-1].chance
    verdict = report.verdict(moves + 1)
    return verdict.best_chance if verdict else None
