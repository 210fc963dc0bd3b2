"""Whether the player is getting better: recent games against earlier ones."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from game.coach.findings import Habit
from game.formats.summary import Summary

RECENT = 20
HABIT_REVIEWS = 10
T = TypeVar("T")


class Change(NamedTuple):
    """How often something happened, earlier and recently. A share is None where no game tells."""

    earlier: float | None
    recent: float | None


class Improvement(NamedTuple):
    earlier_games: int
    recent_games: int
    reached: dict[int, Change]
    """Empty with fewer than two games."""
    reviewed: int
    accuracy: Change | None
    habit: Habit | None


def improvement(games: list[Summary], tiles: Iterable[int]) -> Improvement:
    """Recent games compared with earlier ones. The games come oldest first."""
    earlier, recent = _split(games)
    reached = {tile: _change([game.earned_top >= tile for game in games]) for tile in tiles if earlier}
    # Of the tiles that every game reached, the largest says it all.
    always = max((tile for tile, change in reached.items() if change == Change(1, 1)), default=0)
    reached = {tile: change for tile, change in reached.items() if tile >= always}
    accuracies = [game.accuracy for game in games]
    reviewed = len(games) - accuracies.count(None)
    accuracy = _change(accuracies) if reviewed else None
    return Improvement(len(earlier), len(recent), reached, reviewed, accuracy, _habit(games))


def _split(results: list[T]) -> tuple[list[T], list[T]]:
    """The games in two parts. The later half, up to RECENT, is recent."""
    cut = max(len(results) // 2, len(results) - RECENT)
    return results[:cut], results[cut:]


def _change(results: list[float | None]) -> Change:
    """The change in one figure, from a result for each game, so that every row compares the same games."""
    return Change(*map(_mean, _split(results)))


def _mean(results: list[float | None]) -> float | None:
    known = [result for result in results if result is not None]
    return sum(known) / len(known) if known else None


def _habit(games: list[Summary]) -> Habit | None:
    """The habit that the latest reviews name most often. Of two, the one that was named last."""
    named = [Habit(game.habit) for game in reversed(games) if game.habit in list(Habit)]
    return next((habit for habit, _ in Counter(named[:HABIT_REVIEWS]).most_common(1)), None)
