"""Games and positions to and from the fields that saves, the archive and backups share."""

from __future__ import annotations

import re
from binascii import a2b_base64, b2a_base64
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from game.errors import Cause, ReadError
from game.formats import facts_json
from game.formats.envelope import Fields, checked, field
from game.rules.board import Board, Size
from game.rules.chance import parse_seed
from game.rules.game import Game
from game.rules.modes import PRACTICE, Ruleset
from game.rules.record import SITTINGS_KEPT, Facts, KeptReview, Record, Rival
from game.rules.timeline import TURN_BYTES, Position, Timeline, unpacked
from game.work import Work

# Far beyond what play can reach from any link; it only keeps junk from asking for a gigabyte-long number.
_ABSURD_POWER = 1000
_SIZE = re.compile(r"([2-8])[xX×]([2-8])")


class PackedGame(NamedTuple):
    """A record whose turns are still bytes: small, and quick to compare, but with no board."""

    facts: Facts
    seed: int
    start: Position
    moves: int
    sittings: dict[str, int]
    turns: bytes
    rival: Rival | None = None
    review: KeptReview | None = None

    @classmethod
    def of(cls, record: Record) -> PackedGame:
        """A copy, which later play leaves alone."""
        game = record.game
        return cls(
            facts=replace(record.facts),
            seed=game.seed,
            start=game.history.start,
            moves=game.moves,
            sittings=dict(record.sittings),
            turns=game.history.packed(),
            rival=record.rival,
            review=record.review,
        )

    @classmethod
    def parse(cls, fields: Fields) -> PackedGame:
        """Checks all but the moves, which `replayed` does."""
        sittings = field(fields, "sittings", dict, {})
        if len(sittings) > SITTINGS_KEPT:
            raise ReadError(Cause.DAMAGED)
        rival, review = field(fields, "rival", dict, {}), field(fields, "review", dict, {})
        return cls(
            facts=facts_json.parse_facts(field(fields, "facts", dict)),
            seed=parse_seed(field(fields, "seed", str)),
            start=parse_position(field(fields, "start", dict)),
            moves=field(fields, "moves", int),
            sittings={name: checked(count, int) for name, count in sittings.items()},
            turns=parse_turns(fields),
            rival=facts_json.parse_rival(rival) if rival else None,
            review=facts_json.parse_review(review) if review else None,
        )

    @classmethod
    def salvage(cls, fields: Fields, game_id: str) -> PackedGame:
        """As `parse`, but facts that cannot be believed cost only themselves."""
        with suppress(ReadError):
            game = cls.parse(fields)
            return game._replace(facts=replace(game.facts, id=game_id))
        needed = {name: fields.get(name) for name in ("seed", "start", "moves", "turns")}
        return cls.parse(needed | {"facts": {"id": game_id, "kind": PRACTICE.kind.value}})

    def fields(self) -> Fields:
        fields = _heading(self.facts, self.seed, self.start, self.moves, self.sittings)
        if self.rival:
            fields["rival"] = facts_json.rival_fields(self.rival)
        if self.review:
            fields["review"] = facts_json.review_fields(self.review)
        return fields | {"turns": turns_text(self.turns)}

    def replayed(self, *, salvage: bool = False) -> Work[Record]:
        """Check every move against the rules. With `salvage`, keep the moves before the first bad one."""
        history = Timeline(self.start)
        try:
            yield from extend(history, self.turns)
            if self.moves > len(history):
                raise ReadError(Cause.CUT_OFF, move=len(history) + 1)
        except ReadError:
            if not salvage:
                raise
        return self.with_history(history)

    def with_history(self, history: Timeline) -> Record:
        """The record, with turns that the caller has checked."""
        game = Game.resumed(history, self.seed, min(self.moves, len(history)))
        review = self.review if self.review and self.review.moves <= len(history) else None
        return Record(game, replace(self.facts), self.rival, review, dict(self.sittings))


@lru_cache(maxsize=64)
def parse_size(text: str) -> Size:
    match = _SIZE.fullmatch(text)
    if not match:
        raise ReadError(Cause.SIZE, text=text[:20])
    return Size(int(match[1]), int(match[2]))


def parse_ruleset(text: str) -> Ruleset:
    return Ruleset(parse_size(text.removeprefix("strict:")), text.startswith("strict:"))


def position_fields(position: Position) -> Fields:
    return {"size": str(position.board.size), "cells": list(position.board.cells), "score": position.score}


def parse_position(fields: Fields) -> Position:
    size = parse_size(field(fields, "size", str))
    cells = tuple(checked(power, int) for power in field(fields, "cells", list))
    if len(cells) != size.area or max(cells) >= _ABSURD_POWER:
        raise ReadError(Cause.DAMAGED)
    return Position(Board(size, cells), facts_json.parse_score(fields.get("score")))


def turns_text(packed: bytes) -> str:
    return b2a_base64(packed, newline=False).decode()


def parse_turns(fields: Fields) -> bytes:
    text = field(fields, "turns", str)
    with suppress(ValueError):
        packed = a2b_base64(text, strict_mode=True)
        if len(packed) % TURN_BYTES == 0:
            return packed
    raise ReadError(Cause.DAMAGED)


def heading(record: Record) -> Fields:
    """The small fields of a game: all but its turns, its rival and its review."""
    game = record.game
    return _heading(record.facts, game.seed, game.history.start, game.moves, record.sittings)


def extend(history: Timeline, packed: bytes) -> Work[None]:
    for count, turn in enumerate(unpacked(packed)):
        history.append(turn)
        if count % 64 == 0:
            yield count * TURN_BYTES / len(packed)


def _heading(facts: Facts, seed: int, start: Position, moves: int, sittings: dict[str, int]) -> Fields:
    return {
        "facts": facts_json.facts_fields(facts),
        "seed": str(seed),  # as text, because JavaScript's JSON would round it
        "start": position_fields(start),
        "moves": moves,
        "sittings": sittings,
    }
