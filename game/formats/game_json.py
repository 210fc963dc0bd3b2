"""Games and positions to and from the fields that saves, the archive and backups share."""

from __future__ import annotations

import re
from binascii import a2b_base64, b2a_base64
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from game.core.modes import PRACTICE
from game.errors import Cause, ReadError
from game.formats import info_json
from game.formats.envelope import Fields, checked, field
from game.rules.board import Board, Size
from game.rules.chance import parse_seed
from game.rules.game import Game
from game.rules.record import VISITS_KEPT, GameInfo, KeptReview, Record, Rival
from game.rules.ruleset import Ruleset
from game.rules.timeline import TURN_BYTES, Position, Timeline, unpacked
from game.work import Work

# Far beyond what play can reach from any link; it only keeps junk from asking for a gigabyte-long number.
_ABSURD_POWER = 1000
_SIZE = re.compile(r"([2-8])[xX×]([2-8])")


class PackedGame(NamedTuple):
    """A record whose turns are still bytes: small, and quick to compare, but with no board."""

    info: GameInfo
    seed: int
    start: Position
    moves: int
    moves_by_visit: dict[str, int]
    turns: bytes
    rival: Rival | None = None
    review: KeptReview | None = None

    @classmethod
    def of(cls, record: Record) -> PackedGame:
        """A packed copy of a game, which later play leaves alone."""
        game = record.game
        return cls(
            info=replace(record.info),
            seed=game.seed,
            start=game.history.start,
            moves=game.moves,
            moves_by_visit=dict(record.moves_by_visit),
            turns=game.history.packed(),
            rival=record.rival,
            review=record.review,
        )

    @classmethod
    def parse(cls, fields: Fields) -> PackedGame:
        """A game from its fields. All is checked but the moves, which `replayed` does."""
        moves_by_visit = field(fields, "sittings", dict, {})
        if len(moves_by_visit) > VISITS_KEPT:
            raise ReadError(Cause.DAMAGED)
        rival, review = field(fields, "rival", dict, {}), field(fields, "review", dict, {})
        return cls(
            info=info_json.parse_info(field(fields, "facts", dict)),
            seed=parse_seed(field(fields, "seed", str)),
            start=parse_position(field(fields, "start", dict)),
            moves=field(fields, "moves", int),
            moves_by_visit={name: checked(count, int) for name, count in moves_by_visit.items()},
            turns=parse_turns(fields),
            rival=info_json.parse_rival(rival) if rival else None,
            review=info_json.parse_review(review) if review else None,
        )

    @classmethod
    def salvage(cls, fields: Fields, game_id: str) -> PackedGame:
        """As `parse`, but facts that cannot be believed cost only themselves."""
        with suppress(ReadError):
            game = cls.parse(fields)
            return game._replace(info=replace(game.info, id=game_id))
        needed = {name: fields.get(name) for name in ("seed", "start", "moves", "turns")}
        return cls.parse(needed | {"facts": {"id": game_id, "kind": PRACTICE.kind}})

    def fields(self) -> Fields:
        fields = _heading(self.info, self.seed, self.start, self.moves, self.moves_by_visit)
        if self.rival:
            fields["rival"] = info_json.rival_fields(self.rival)
        if self.review:
            fields["review"] = info_json.review_fields(self.review)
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
        return Record(game, replace(self.info), self.rival, review, dict(self.moves_by_visit))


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
    return Position(Board(size, cells), info_json.parse_score(fields.get("score")))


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
    return _heading(record.info, game.seed, game.history.start, game.moves, record.moves_by_visit)


def extend(history: Timeline, packed: bytes) -> Work[None]:
    for count, turn in enumerate(unpacked(packed)):
        history.append(turn)
        if count % 64 == 0:
            yield count * TURN_BYTES / len(packed)


def _heading(
    info: GameInfo, seed: int, start: Position, moves: int, moves_by_visit: dict[str, int]
) -> Fields:
    return {
        "facts": info_json.info_fields(info),
        "seed": str(seed),  # as text, because JavaScript's JSON would round it
        "start": position_fields(start),
        "moves": moves,
        "sittings": moves_by_visit,
    }
