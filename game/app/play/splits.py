"""The time at which each new top tile was made, against the player's best for that size."""

import re
from typing import NamedTuple

from game.app.play.commands import NoteProgress
from game.app.play.events import Event, Moved
from game.app.play.session import Session
from game.rules.ruleset import Ruleset
from game.storage.progress import ProgressEntry
from game.text.language import fine_stopwatch

_TOPIC = "splits"
FIRST_TILE = 16
_LONGEST_MS = 10**12
"""Of two marks the higher is kept, so a time is ranked by how far it is below this."""
_SPLIT = re.compile(r" ([0-9]{1,12}):([0-9]{1,12}):([0-9]{1,12})")


class Split(NamedTuple):
    tile: int
    milliseconds: int
    earlier_best: int
    """0 where the tile was never timed before."""

    @property
    def against_best(self) -> str:
        """As +0.35 or −1:02.10. Empty for a first time."""
        if not self.earlier_best:
            return ""
        behind = difference(self.milliseconds, self.earlier_best)
        text = fine_stopwatch(abs(behind))
        return ("−" if behind < 0 else "+") + re.sub("^0:0?", "", text)


def difference(later: int, earlier: int) -> int:
    """The milliseconds between two times as they are shown, in whole hundredths, so that a table adds up."""
    return (later // 10 - earlier // 10) * 10


def best_times(session: Session, ruleset: Ruleset) -> dict[int, int]:
    """The shortest time to each tile, lowest tile first."""
    pattern = re.compile(f"best:{_category(ruleset)}:([0-9]{{1,12}})")
    marks = ((pattern.fullmatch(key), mark) for key, mark in session.progress(_TOPIC).items())
    return dict(sorted((int(key[1]), max(_LONGEST_MS - mark.rank, 0)) for key, mark in marks if key))


def of_game(session: Session) -> list[Split]:
    """The splits of the game on the screen, lowest tile first."""
    mark = session.progress(_TOPIC).get(_latest_key(session))
    if mark is None or not mark.text.startswith(f"{session.record.info.id} "):
        return []
    return [Split(*map(int, found)) for found in _SPLIT.findall(mark.text)]


def note(session: Session, event: Event) -> Split | None:
    """If this event made a new top tile, keep its time, and give it."""
    if not isinstance(event, Moved) or not FIRST_TILE <= session.game.board.top <= event.slide.points:
        return None
    return note_move(session)


def note_move(session: Session) -> Split | None:
    game, info, tile = session.game, session.record.info, session.game.board.top
    earlier = of_game(session)
    is_new = tile >= FIRST_TILE and game.history.position(game.moves - 1).board.top < tile
    if not is_new or not session.mode.sets_records or info.autoplayed or tile in (s.tile for s in earlier):
        return None
    best_key = f"best:{_category(session.record.ruleset)}:{tile}"
    best = session.progress(_TOPIC).get(best_key)
    split = Split(tile, info.played, _LONGEST_MS - best.rank if best else 0)
    text = " ".join([info.id, *(":".join(map(str, each)) for each in [*earlier, split])])
    session.apply(NoteProgress(_TOPIC, _latest_key(session), ProgressEntry(session.clock.now(), text)))
    session.apply(NoteProgress(_TOPIC, best_key, ProgressEntry(_LONGEST_MS - split.milliseconds)))
    return split


def _latest_key(session: Session) -> str:
    return f"latest:{_category(session.record.ruleset)}:{session.mode.kind}"


def _category(ruleset: Ruleset) -> str:
    """What a best time is kept under. Strict games have bests of their own."""
    return f"{ruleset.size}{':strict' if ruleset.strict else ''}"
