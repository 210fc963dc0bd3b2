"""What History and the statistics need to know about a game, without its turns."""

from __future__ import annotations

import re
from dataclasses import replace
from operator import itemgetter
from typing import Any, NamedTuple

from game.core.modes import Mode
from game.errors import Cause, ReadError
from game.formats import envelope, game_json, info_json
from game.formats.envelope import Fields
from game.rules.board import Size
from game.rules.record import GameInfo, Record
from game.rules.ruleset import Ruleset

_UPDATED = re.compile(r'"updated":([0-9]{1,15})')
_NAMES = ("facts", "size", "score", "top", "moves", "over", "length", "deal", "habit")
_TYPES = (dict, str, int, int, int, bool, int, str, str)
_DEFAULTS = dict.fromkeys(_NAMES) | {"deal": "", "habit": ""}
_stored_values = itemgetter(*_NAMES)


class Summary(NamedTuple):
    info: GameInfo
    size: Size
    score: int
    top: int
    moves: int
    over: bool
    length: int  # turns, those that can be redone included
    deal: str  # a checksum of the start, to narrow a search for the same game; empty if unknown
    accuracy: float | None
    habit: str

    @classmethod
    def of(cls, record: Record) -> Summary:
        game, review = record.game, record.review
        return cls(
            info=replace(record.info),
            size=record.size,
            score=game.score,
            top=game.board.top,
            moves=game.moves,
            over=record.over,
            length=len(game.history),
            deal=envelope.checksum(envelope.encode(game.history.start.board.cells)),
            accuracy=review.accuracy if review else None,
            habit=review.habit if review else "",
        )

    @classmethod
    def parse(cls, fields: Fields) -> Summary:
        # History reads a thousand of these at a time, so their types are checked together.
        values: tuple[Any, ...] = _stored_values(_DEFAULTS | fields)
        if tuple(map(type, values)) != _TYPES:
            raise ReadError(Cause.DAMAGED)
        stored_info, stored_size, score, top, moves, over, length, deal, habit = values
        if min(score, top, moves, length) < 0:
            raise ReadError(Cause.DAMAGED)
        info, size = info_json.parse_info(stored_info), game_json.parse_size(stored_size)
        accuracy = info_json.parse_accuracy(fields.get("accuracy"))
        return cls(info, size, score, top, moves, over, length, deal, accuracy, habit)

    def fields(self) -> Fields:
        fields = {"facts": info_json.info_fields(self.info)} | self._asdict() | {"size": str(self.size)}
        del fields["info"]
        return {name: value for name, value in fields.items() if value not in (None, "")}

    @property
    def mode(self) -> Mode:
        return self.info.mode

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset.of(self.size, self.mode)

    @property
    def listed(self) -> bool:
        return (self.length > 0 or self.info.always_listed) and self.info.mode.listed

    @property
    def earned(self) -> int:
        """The score that counts: the highest made by hand or, in a replay, the last."""
        return self.info.peak if self.mode.playable else self.score

    @property
    def earned_top(self) -> int:
        return self.info.top if self.mode.playable else self.top


def glance_at_date(text: str) -> int:
    """When a stored summary says that its game was last played. It is unchecked: use it only to sort."""
    match = _UPDATED.search(text)
    return int(match[1]) if match else 0
