"""What the viewer shows of a review: the moves of each grade, and the graph of the chances."""

from collections.abc import Sequence

from game.coach.findings import Grade, Report


def graded(report: Report, grade: Grade) -> tuple[int, ...]:
    """The numbers of the moves with this grade."""
    return tuple(number for number, move in enumerate(report.moves, 1) if move.grade is grade)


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
