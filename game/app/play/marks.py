"""What the coach puts on a board: labels at its edges, and rings around tiles."""

from typing import NamedTuple

from game.coach.findings import Hint, Verdict
from game.rules.board import Direction
from game.text import commentary
from game.text.language import Language


class Marks(NamedTuple):
    labels: dict[Direction, str]
    """An empty label leaves its arrow alone."""
    best: Direction | None = None
    cells: tuple[int, ...] = ()
    """The tiles that a reason speaks of."""


def chance_marks(say: Language, hint: Hint) -> Marks:
    """A label for each direction. The best move's also says what the figures mean."""
    labels = commentary.labels(say, hint)
    if hint.best:
        labels[hint.best] = commentary.best_label(say, hint)
    return Marks(labels, hint.best)


def hint_marks(say: Language, hint: Hint, *, with_chances: bool = False) -> Marks:
    """One arrow or, `with_chances`, a label for each direction."""
    arrow = Marks({hint.best: ""} if hint.best else {}, hint.best)
    marks = chance_marks(say, hint) if with_chances else arrow
    return marks._replace(cells=hint.reason.cells if hint.reason else ())


def verdict_marks(say: Language, verdict: Verdict) -> Marks:
    played = {verdict.played: say("review.played")}
    if not verdict.grade.faulty:
        return Marks(played)
    cells = verdict.reason.cells if verdict.reason else ()
    return Marks(played | {verdict.best: say("review.better")}, verdict.best, cells)
