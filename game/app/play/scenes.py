"""What the main screen shows of a session, as the plain values that `core` draws and words."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from game.app.play.session import Session
from game.core import captions, waiting
from game.storage.picture import Picture
from game.text.language import Language

if TYPE_CHECKING:
    from game.core.protocols import Scene


def scene_of(session: Session) -> Scene:
    """What the main screen shows now. Several views ask after each change, so it is worked out once."""
    return _scene(session, session.revision)


@lru_cache(maxsize=1)
def _scene(session: Session, _revision: int) -> Scene:
    record, switcher = session.record, session.switcher
    game, mode, info, replaced = record.game, record.mode, record.info, bool(switcher.replaced())
    goals, over = session.goals, record.over
    return {
        "board": game.board,
        "score": game.score,
        "best": session.best,
        "moves": game.moves,
        "mode": mode,
        "hints_stay_on": session.settings.hints,
        "goal": record.goal,
        "won": record.won,
        "just_won": session.just_won,
        "celebrated": info.celebrated,
        "over": over,
        "new_best": session.new_best,
        "coach_move": info.coach_move,
        "rival": record.rival,
        "top_tile": goals.ladder.top(record.size),
        "first_tile": goals.first_tile,
        "just_reached": goals.just_reached,
        "tally": goals.tally.standing if goals.tally and not record.rival else None,
        "waiting": _waiting(session) if over else None,
        "can_undo": switcher.can_undo,
        "can_redo": switcher.can_redo,
        "undo_changes_game": switcher.undo_changes_game,
        "has_way_back": replaced or switcher.on_detour,
        "replaced_a_game": replaced,
    }


def _waiting(session: Session) -> tuple[bool, bool] | None:
    now = session.clock.now()
    if not waiting.is_left_behind(session.record, now - session.record.info.updated):
        return None
    return waiting.what_waits(session.saves.progress, session.clock.today(), now)


def offers_analysis(session: Session) -> bool:
    """Whether to show the Analysis switch. Only practice has it: an exercise would be spoiled."""
    mode = session.mode
    return mode.allows_unasked_help and not mode.sets_records and not session.record.over


def picture(say: Language, session: Session) -> Picture:
    """What the next visit paints before Python is up."""
    game, best, label = session.game, session.best, captions.label(say, scene_of(session))
    return Picture(game.board, game.score, say.number(game.score), best, say.number(best), label)
