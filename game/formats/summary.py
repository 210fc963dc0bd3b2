"""What the history list and the statistics need to know about a game, without its turns."""

from __future__ import annotations

import re
from typing import NamedTuple

from game.formats import envelope, game_json
from game.formats.envelope import Fields, field
from game.rules.board import Size
from game.rules.record import Facts, Record

_UPDATED = re.compile(r'"updated":([0-9]{1,15})')


class Summary(NamedTuple):
    facts: Facts
    size: Size
    score: int
    top: int
    moves: int
    over: bool

    @classmethod
    def of(cls, record: Record) -> Summary:
        game = record.game
        return cls(record.facts, game.board.size, game.score, game.board.top, game.moves, game.over)

    @classmethod
    def parse(cls, fields: Fields) -> Summary:
        size = game_json.parse_size(field(fields, "size", str))
        score, top, moves = (
            field(fields, "score", int),
            field(fields, "top", int),
            field(fields, "moves", int),
        )
        return cls(game_json.parse_facts(fields), size, score, top, moves, field(fields, "over", bool))

    def fields(self) -> Fields:
        return self._asdict() | {"facts": vars(self.facts), "size": str(self.size)}


class Entry(NamedTuple):
    """A checked game in its compact form, so that a thousand of them fit in memory."""

    summary: Summary
    fields: Fields

    @classmethod
    def of(cls, record: Record) -> Entry:
        return cls(Summary.of(record), game_json.record_fields(record))

    @property
    def id(self) -> str:
        return self.summary.facts.id

    def texts(self) -> tuple[str, str, str]:
        """The id, the summary and the game, as the archive stores them."""
        return self.id, envelope.sealed(self.summary.fields()), envelope.sealed(self.fields)


def glance_at_date(text: str) -> int:
    """When a stored summary says that its game was last played. It is unchecked: use it only to sort."""
    match = _UPDATED.search(text)
    return int(match[1]) if match else 0
