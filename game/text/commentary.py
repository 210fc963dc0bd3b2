"""What the coach found, in sentences. The page and the command line print the same ones.

Each function gives whole sentences, or "" where there is nothing to say.
"""

import math

from game.coach.findings import Grade, Habit, Hint, Point, Reason, Report, Verdict
from game.core import narration
from game.rules.board import Direction
from game.text.language import Language

_LUCKY, _UNLUCKY = 0.7, 0.3
_ABOUT_THE_BEST = (
    Point.TAKES_CORNER,
    Point.FILLS_ROW,
    Point.MERGES,
    Point.JOINS_CHAIN,
    Point.JOINS_PAIR,
    Point.MORE_ROOM,
    Point.MORE_PAIRS,
    Point.ROOM_AHEAD,
    Point.CLOSER_SIZES,
)
"""The reasons that praise the best move. The rest blame its rival."""


def hint(say: Language, told: Hint) -> str:
    """One sentence: the move, any catch in it, and why it is best."""
    if told.best is None:
        return say("hint.no_move")
    advice = say("hint.go" if told.sure or told.only_move else "hint.unsure", best=_way(say, told.best))
    if catch := _catch(say, told):
        advice = say("hint.though", advice=advice, catch=catch)
    if told.only_move:
        return _because(say, advice, say("hint.only_move"))
    if told.uncornered and told.corner_lost:
        return _because(say, advice, say("hint.all_uncorner", tile=str(told.uncornered)))
    return _because(say, advice, _why(say, told.reason))


def _catch(say: Language, told: Hint) -> str:
    risk = say("hint.risky", chance=say.percent(told.risk)) if told.risk else ""
    if math.isclose(told.risk, 1):
        risk = say("hint.ends_game")
    if told.uncornered and (told.only_move or not told.corner_lost):
        corner = say("hint.uncorners", tile=str(told.uncornered))
        return say("hint.both", first=corner, second=risk) if risk else corner
    if told.equals and not (risk or told.reason or told.uncornered):
        return say("hint.close", other=_way(say, told.equals[0]))
    return risk


def correction(say: Language, better: Direction, found: Reason) -> str:
    """A lesson's answer to a wrong move."""
    return _because(say, say("lesson.instead", way=_way(say, better)), _why(say, found))


def labels(say: Language, told: Hint) -> dict[Direction, str]:
    """A label for each legal direction, or for the best alone where there are no figures."""
    figures = told.chances or told.survival
    if told.best and not figures:
        return {told.best: say("grade.best")}
    return {way: say.percent(chance) for way, chance in figures.items()}


def best_label(say: Language, told: Hint) -> str:
    """The best move's label, which says what all the figures mean."""
    label = labels(say, told)[told.best] if told.best else ""
    if told.survival:
        return say("coach.to_last", chance=label, count=told.moves_to_last)
    return say("coach.to_reach", chance=label, goal=str(told.goal)) if told.chances else label


def chances(say: Language, told: Hint) -> str:
    """What the labels mean."""
    if told.survival:
        return say("hint.survival", count=told.moves_to_last)
    return say("hint.chances", goal=str(told.goal)) if told.chances else ""


def spoken_chances(say: Language, told: Hint) -> str:
    listed = say("say.comma").join(
        f"{narration.direction(say, way.value)} {label}" for way, label in labels(say, told).items()
    )
    if told.survival:
        return say("hint.spoken_survival", count=told.moves_to_last, chances=listed)
    return say("hint.spoken_chances", goal=str(told.goal), chances=listed) if told.chances else ""


def _why(say: Language, found: Reason | None) -> str:
    """A reason as a clause. In one that is about the best move, that move is "it"."""
    if found is None:
        return ""
    details: dict[str, int | str] = {
        "rival": _way(say, found.rival),
        "tile": str(found.tile),
        "other": str(found.other),
    }
    if found.point is Point.RISKS_LOSS and math.isclose(found.other / 100, 1):
        return say("why.ends_game", **details)
    if found.point in (Point.RISKS_LOSS, Point.FORCED_OFF):
        details["chance"] = say.percent(found.other / 100)
    if found.point is Point.MORE_ROOM:
        details["count"] = found.tile
    return say(f"why.{found.point}", **details)


def _because(say: Language, claim: str, why: str = "") -> str:
    """A sentence of one clause, or of two."""
    sentence = say("why.given", claim=claim, why=why) if why else say("why.none", claim=claim)
    return sentence[:1].upper() + sentence[1:]


def verdict(say: Language, found: Verdict) -> str:
    """The grade of a move. It names no direction twice."""
    graded = say(f"verdict.{found.grade}", played=_way(say, found.played))
    if not found.grade.faulty:
        return _because(say, graded)
    better, why = say("verdict.better", best=_way(say, found.best)), _why(say, found.reason)
    if _blames_the_move(found):
        told = _because(say, say(f"grade.{found.grade}"), why), _because(say, better)
    else:
        told = _because(say, graded), _because(say, better, why)
    return _joined(*told, _fall(say, found))


def _blames_the_move(found: Verdict) -> bool:
    """Whether its reason is about the move that was played, and so names it."""
    return found.reason is not None and found.reason.point not in _ABOUT_THE_BEST


def numbered(say: Language, number: int, report: Report) -> str:
    """The verdict on move `number`, counted from 1, of a complete review."""
    return f"{say('review.move', move=number)} · {verdict(say, report.moves[number - 1])}"


def guard(say: Language, found: Verdict) -> str:
    if _blames_the_move(found):
        return _because(say, say("guard.careful"), _why(say, found.reason))
    warning = say("guard.warning", played=_way(say, found.played))
    if found.reason is None:
        return _joined(warning, _fall(say, found))
    better = say("verdict.better", best=_way(say, found.best))
    return _joined(warning, _because(say, better, _why(say, found.reason)))


def second_try(say: Language, first: Verdict, second: Verdict) -> str:
    """The verdict on another move from the same board. It keeps the answer until a good move is found."""
    if second.played is first.played and second.grade.faulty:
        return _joined(say("retry.same"), _fault(say, second))
    if second.grade.faulty:
        return _joined(
            say("retry.better" if second.loss < first.loss else "retry.worse"), _fault(say, second)
        )
    if second.played is second.best:
        return _because(say, say("retry.best"), _why(say, first.reason))
    if second.grade is Grade.UNSURE:
        return verdict(say, second)
    return _because(say, say("retry.good", best=_way(say, second.best)), _why(say, first.reason))


def headline(say: Language, report: Report) -> str:
    """What could not be judged comes first."""
    return _joined(_unjudged(say, report), _finding(say, report))


def _unjudged(say: Language, report: Report) -> str:
    unsure = report.counts[Grade.UNSURE]
    return say("summary.unsure", count=unsure) if unsure else ""


def _finding(say: Language, report: Report) -> str:
    if report.lost_at:
        return say("summary.lost_at", move=report.lost_at)
    if report.deciding:
        key = "summary.costliest_judged" if report.counts[Grade.UNSURE] else "summary.costliest"
        return say(key, move=report.deciding[0])
    if not report.counts[Grade.UNSURE]:
        return say("review.no_mistakes")
    judged = any(move.grade not in (Grade.UNSURE, Grade.FORCED) for move in report.moves)
    return say("summary.none_found") if judged else ""


def accuracy(say: Language, report: Report) -> str:
    return "" if report.accuracy is None else say("review.accuracy", percent=say.percent(report.accuracy))


def luck(say: Language, report: Report) -> str:
    if report.luck is None:
        return ""
    # No game's tiles are better, or worse, than those of every other.
    rank = min(max(report.luck, 0.01), 0.99)
    if rank >= _LUCKY:
        return say("luck.good", percent=say.percent(rank))
    if rank <= _UNLUCKY:
        return say("luck.bad", percent=say.percent(1 - rank))
    return say("luck.average")


def habit(say: Language, report: Report) -> str:
    if report.habit is None:
        return ""
    return _joined(say("summary.habit", habit=habit_name(say, report.habit)), say(f"advice.{report.habit}"))


def habit_name(say: Language, named: Habit) -> str:
    return say(f"habit.{named}")


def partial(say: Language, report: Report) -> str:
    return "" if report.complete else say("summary.partial", done=len(report.moves), total=report.total)


def chart(say: Language, report: Report) -> str:
    """The graph in words. It shows the chance of the goal and then, from 2048 on, that of surviving."""
    moves = zip(report.numbers, report.moves, strict=True)
    known = [(number, move) for number, move in moves if move.best_chance is not None]
    late_start = next((number for number, move in known if move.late), None)
    late = say("summary.chart_late", start=late_start) if late_start else ""
    known = [(number, move) for number, move in known if not move.late]
    if not known:
        return late
    (start, first), (end, last) = known[0], known[-1]
    shares = {"first": say.percent(first.best_chance or 0), "last": say.percent(last.chance or 0)}
    return _joined(say("summary.chart", goal=str(last.goal), start=start, end=end, **shares), late)


def grades(say: Language, report: Report) -> dict[Grade, str]:
    return {
        grade: say("review.grade_count", grade=say(f"grade.{grade}"), moves=moves)
        for grade, moves in report.counts.items()
        if moves
    }


def caveat(say: Language, report: Report) -> str:
    return _joined(estimates(say, report), _unjudged(say, report))


def estimates(say: Language, report: Report) -> str:
    return say("summary.estimates") if any(move.chance is not None for move in report.moves) else ""


def _fall(say: Language, found: Verdict) -> str:
    if found.chance is None or found.best_chance is None:
        return ""
    before, after = say.percent(found.best_chance), say.percent(found.chance)
    if before == after:
        return ""
    if found.late:
        return say("verdict.fall_late", before=before, after=after)
    return say("verdict.fall", goal=str(found.goal), before=before, after=after)


def _fault(say: Language, found: Verdict) -> str:
    """What is wrong with a move, without naming the best one."""
    if found.reason is None:
        return _fall(say, found)
    if found.reason.point in _ABOUT_THE_BEST:
        return say(f"advice.{found.reason.habit}")
    return _because(say, _why(say, found.reason))


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _way(say: Language, direction: Direction) -> str:
    return say(f"way.{direction.value}")
