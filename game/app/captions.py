"""What the main screen says about a session: its label, its tip and its result."""

from typing import NamedTuple

from game.app.session import Session
from game.rules.board import Size
from game.rules.modes import Mode
from game.rules.record import Outcome, Rival
from game.storage.picture import Picture
from game.text.language import Language

_NEWCOMER_MOVES = 10
_NEWCOMER_BEST = 100


class Message(NamedTuple):
    title: str
    detail: str
    festive: bool = False

    def __str__(self) -> str:
        return f"{self.title} {self.detail}"


def mode_marks(say: Language, mode: Mode) -> list[str]:
    """What sets a game apart from an ordinary one."""
    kind = [] if mode.ordinary else [say(f"kind.{mode.kind.value}")]
    return [*kind, say("kind.strict")] if mode.strict else kind


def label(say: Language, mode: Mode, size: Size) -> str:
    parts = [say.size(size)] if mode.ordinary else []
    return " · ".join(parts + mode_marks(say, mode))


def situation(say: Language, session: Session) -> str:
    """The label or, where hints that stay on cover the tip, the standing in a race."""
    game, rival = session.game, session.record.rival
    if rival and game.moves and session.settings.hints and session.mode.allows_help:
        return _standing(say, rival, game.score, game.moves)
    return label(say, session.mode, game.board.size)


def tip(say: Language, session: Session) -> str:
    game, record, mode, goal = session.game, session.record, session.mode, str(session.goal)
    if record.rival and game.moves:
        return _standing(say, record.rival, game.score, game.moves)
    if record.rival:
        return say("race.checked" if record.rival.checked else "race.claimed", score=record.rival.score)
    if not mode.sets_records:
        return say("tip.practice")
    if record.facts.autoplayed and game.moves >= record.facts.coach_move:
        return say("tip.autoplayed")
    if mode.day:
        return say("tip.daily", day=say.day(mode.day))
    if mode.ordinary and session.undo_changes_game:
        return say("tip.way_back", goal=goal)
    if game.moves < _NEWCOMER_MOVES and session.best < _NEWCOMER_BEST and not mode.strict:
        return say("tip.first", goal=goal)
    return say("tip.goal", goal=str(game.board.top * 2) if record.won else goal)


def way_back(say: Language, session: Session) -> str:
    """The name of the button that leads to the game that was left, if there is one."""
    if session.way_back is None:
        return ""
    return say("page.last_game" if session.way_back.after_new_game else "page.leave")


def offers_analysis(session: Session) -> bool:
    """Practice has the switch. A game that counts has none, and an exercise would be spoiled."""
    mode = session.mode
    return mode.listed and mode.allows_help and not mode.sets_records and not session.record.over


def win(say: Language, session: Session) -> Message:
    return Message(say("message.made", goal=str(session.goal)), say("message.play_on"), festive=True)


def result(say: Language, session: Session, streak: int = 0) -> Message | None:
    """How the game ended. An exercise has words of its own."""
    game, record = session.game, session.record
    if session.outcome not in (Outcome.OVER, Outcome.WON_OVER) or not session.mode.listed:
        return None
    # A goal that autoplay made is not the player's win.
    made_goal = record.won and (record.facts.celebrated or not record.facts.autoplayed)
    title = [say("message.made", goal=str(session.goal))] if made_goal else []
    detail = [say("message.points", count=game.score)]
    if session.new_best:
        detail.append(say("message.new_best"))
    if streak:
        detail.append(say("modes.streak", count=streak))
    rival = None if record.facts.autoplayed else record.rival
    lead = game.score - rival.score if rival else 0
    if rival:
        # Who won says more than that the game is over.
        title = [race_result(say, lead)]
    else:
        title.append(say("message.no_moves"))
    if session.mode.day:
        title.insert(0, f"{say.day(session.mode.day)} ·")
    return Message(" ".join(title), " ".join(detail), festive=made_goal or session.new_best or lead > 0)


def race_result(say: Language, lead: int) -> str:
    return say("race.won" if lead > 0 else "race.lost" if lead else "race.tied", score=abs(lead))


def picture(say: Language, session: Session) -> Picture:
    """What the next visit paints before Python is up."""
    game, best = session.game, session.best
    return Picture(
        board=game.board,
        score=game.score,
        score_text=say.number(game.score),
        best=best,
        best_text=say.number(best),
        mode=label(say, session.mode, game.board.size),
        undo=session.can_undo,
        redo=session.can_redo,
    )


def _standing(say: Language, rival: Rival, score: int, moves: int) -> str:
    if score > rival.score:
        return say("race.passed", score=score - rival.score)
    theirs = rival.score_at(moves)
    if theirs is None:
        return say("race.to_go" if rival.checked else "race.claim_to_go", score=rival.score - score)
    lead = score - theirs
    key = "race.ahead" if lead > 0 else "race.behind" if lead else "race.level"
    return say(key, score=abs(lead), move=moves)
