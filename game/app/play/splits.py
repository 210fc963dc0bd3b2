"""The time at which each new top tile was made, against the player's best for that size."""

import re
from typing import NamedTuple

from game.app.play.commands import NoteProgress
from game.app.play.events import Event, Moved
from game.app.play.session import Session
from game.storage.progress import ProgressEntry

_TOPIC = "splits"
_FIRST_TILE = 16
_LONGEST_MS = 10**12
"""Of two marks the higher is kept, so a time is ranked by how far it is below this."""
_SPLIT = re.compile(r" ([0-9]{1,12}):([0-9]{1,12}):([0-9]{1,12})")


class Split(NamedTuple):
    tile: int
    milliseconds: int
    earlier_best: int
    """0 where the tile was never timed before."""


def of_game(session: Session) -> list[Split]:
    """The splits of the game on the screen, lowest tile first."""
    mark = session.progress(_TOPIC).get(_latest_key(session))
    if mark is None or not mark.text.startswith(f"{session.record.info.id} "):
        return []
    return [Split(*map(int, found)) for found in _SPLIT.findall(mark.text)]


def note(session: Session, event: Event) -> Split | None:
    """If this event made a new top tile, keep its time, and give it."""
    if not isinstance(event, Moved) or not _FIRST_TILE <= session.game.board.top <= event.slide.points:
        return None
    return note_move(session)


def note_move(session: Session) -> Split | None:
    game, info, tile = session.game, session.record.info, session.game.board.top
    earlier = of_game(session)
    is_new = tile >= _FIRST_TILE and game.history.position(game.moves - 1).board.top < tile
    if not is_new or not session.mode.sets_records or info.autoplayed or tile in (s.tile for s in earlier):
        return None
    best_key = f"best:{_category(session)}:{tile}"
    best = session.progress(_TOPIC).get(best_key)
    split = Split(tile, info.played, _LONGEST_MS - best.rank if best else 0)
    text = " ".join([info.id, *(":".join(map(str, each)) for each in [*earlier, split])])
    session.apply(NoteProgress(_TOPIC, _latest_key(session), ProgressEntry(session.clock.now(), text)))
    session.apply(NoteProgress(_TOPIC, best_key, ProgressEntry(_LONGEST_MS - split.milliseconds)))
    return split


def _latest_key(session: Session) -> str:
    return f"latest:{_category(session)}:{session.mode.kind}"


def _category(session: Session) -> str:
    """What a best time is kept under. Strict games have bests of their own."""
    return f"{session.game.board.size}{':strict' if session.mode.strict else ''}"
