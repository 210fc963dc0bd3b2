"""What the coach found, in sentences. The page and `game2048 review` print the same ones."""

from game.coach import Advice
from game.coach.evaluator import Evaluator
from game.coach.reasons import reason
from game.coach.review import GRADES, Review, Verdict
from game.rules.board import Board, Direction
from game.text import narration
from game.text.language import Language

SERIOUS = ("inaccuracy", "mistake", "blunder")
_EVEN_LUCK = 0.05


def hint(say: Language, board: Board, advice: Advice) -> str:
    kind, details = reason(board, advice)
    if advice.best is None:
        return say("reason.no_move")
    shown: dict[str, int | str] = {}
    for name, value in details.items():
        if isinstance(value, Direction):
            shown[name] = _way(say, value)
        elif isinstance(value, float):
            shown[name] = say.percent(value)
        else:
            shown[name] = str(value)
    return say(f"reason.{kind}", best=narration.direction(say, advice.best), **shown)


def comparison(say: Language, advice: Advice, evaluator: Evaluator) -> dict[Direction, str]:
    """Each direction against the best: in expected points, or in shares where the values are not points."""
    top = max(advice.values.values(), default=0)

    def behind(value: float) -> str:
        if evaluator.learned:
            loss = rounded(top - value)
            return f"−{say.number(loss)}" if loss else "0"
        share = round(1 - value / top, 2) if top else 0
        return f"−{say.percent(share)}" if share else say.percent(0)

    labels = {
        way: say("coach.best") if way is advice.best else behind(value)
        for way, value in advice.values.items()
    }
    return {way: labels.get(way, say("coach.blocked")) for way in Direction}


def verdict(say: Language, found: Verdict, evaluator: Evaluator) -> str:
    played, grade = narration.direction(say, found.played), say(f"grade.{found.grade}")
    if found.grade not in SERIOUS:
        return say("review.fine", played=played, grade=grade)
    key = "review.risky" if found.risk else "review.worse" if evaluator.learned else "review.worse_rough"
    shares = {"chance": say.percent(found.risk), "share": say.percent(found.cost / found.outlook)}
    return say(
        key, played=played, grade=grade, best=_way(say, found.best), cost=rounded(found.cost), **shares
    )


def numbered(say: Language, index: int, review: Review) -> str:
    return f"{say('review.move', move=index + 1)} · {verdict(say, review.moves[index], review.evaluator)}"


def outlook(say: Language, review: Review, last: float) -> str:
    """The chart of the outlook, in words."""
    first, move = review.moves[0].outlook, len(review.moves)
    if review.evaluator.learned:
        return say("review.chart", first=rounded(first), last=rounded(last), move=move)
    return say("review.chart_rough", share=say.percent(last / first if first else 0), move=move)


def second_try(say: Language, first: Verdict, second: Verdict) -> str:
    if second.played is first.played:
        return say("retry.same")
    if second.played is second.best:
        return say("retry.best")
    return say("retry.better" if second.cost < first.cost else "retry.worse")


def accuracy(say: Language, review: Review) -> str:
    return "" if review.accuracy is None else say("review.accuracy", percent=say.percent(review.accuracy))


def luck(say: Language, review: Review) -> str:
    """In shares: summed in points, a newcomer's errors come to many times their score."""
    tiles = round(abs(review.luck_share), 2)
    if not review.luck:
        return ""
    kind = "even" if tiles < _EVEN_LUCK else "lucky" if review.luck > 0 else "unlucky"
    return say(f"review.{kind}", tiles=say.percent(tiles), moves=say.percent(1 - tiles))


def grades(say: Language, review: Review) -> dict[str, str]:
    counted = {grade: review.counts[grade] for grade in GRADES if review.counts[grade]}
    return {
        grade: say("review.grade_count", grade=say(f"grade.{grade}"), moves=moves)
        for grade, moves in counted.items()
    }


def caveat(say: Language, evaluator: Evaluator) -> str:
    return say("review.estimate" if evaluator.learned else "review.rough")


def rounded(points: float) -> int:
    """Two significant digits: the coach's figures are estimates, and should look it."""
    return int(round(points, min(2 - len(str(int(points))), 0)))


def _way(say: Language, direction: Direction) -> str:
    return say(f"way.{direction.value}")
