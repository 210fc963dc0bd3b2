"""Games and positions to and from the fields that saves, the archive and backups share."""

import re
from binascii import a2b_base64, b2a_base64
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter
from typing import Any

from game.core.tiles import SEEDS
from game.errors import ReadError
from game.formats.envelope import Fields, field
from game.rules.board import Board, Size
from game.rules.game import Game
from game.rules.record import KINDS, Facts, Record
from game.rules.timeline import TURN_BYTES, Position, Timeline, unpacked
from game.work import Work

ID = re.compile(r"[0-9a-z]{1,40}")
_DAY = re.compile(r"|[1-9][0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])")
_FACT_NAMES = tuple(vars(Facts()))
_FACT_TYPES = tuple(map(type, vars(Facts()).values()))
_fact_numbers = itemgetter(*(index for index, kind in enumerate(_FACT_TYPES) if kind is int))
_LATEST_DATE = 10**14
# Far beyond what play can reach from any link; it only keeps junk from asking for a gigabyte-long number.
_ABSURD_POWER = 1000


@lru_cache(maxsize=64)
def parse_size(text: str) -> Size:
    match = re.fullmatch(r"([2-8])[xX×]([2-8])", text)
    if not match:
        raise ReadError("size", text=text[:20])
    return Size(int(match[1]), int(match[2]))


def position_fields(position: Position) -> Fields:
    return {"size": str(position.board.size), "cells": list(position.board.cells), "score": position.score}


def parse_position(fields: Fields) -> Position:
    size = parse_size(field(fields, "size", str))
    cells = tuple(field(fields, "cells", list))
    if len(cells) != size.area or not all(
        type(power) is int and 0 <= power < _ABSURD_POWER for power in cells
    ):
        raise ReadError("damaged")
    return Position(Board(size, cells), field(fields, "score", int))


def turns_text(packed: bytes) -> str:
    return b2a_base64(packed, newline=False).decode()


def parse_turns(fields: Fields) -> bytes:
    text = field(fields, "turns", str)
    with suppress(ValueError):
        packed = a2b_base64(text, strict_mode=True)
        if len(packed) % TURN_BYTES == 0:
            return packed
    raise ReadError("damaged")


def parse_facts(fields: Fields) -> Facts:
    # The history list reads a thousand of these at a time, so they are checked together, not field by field.
    values: tuple[Any, ...] = tuple(map(field(fields, "facts", dict).get, _FACT_NAMES))
    if tuple(map(type, values)) != _FACT_TYPES or min(_fact_numbers(values)) < 0:
        raise ReadError("damaged")
    facts = Facts(*values)
    named_well = ID.fullmatch(facts.id) and facts.kind in KINDS and _DAY.fullmatch(facts.day)
    if not named_well or max(facts.started, facts.updated, facts.deleted, facts.played) > _LATEST_DATE:
        raise ReadError("damaged")
    return facts


def heading(record: Record) -> Fields:
    """Everything about a game but its turns."""
    game = record.game
    return {
        "facts": dict(vars(record.facts)),
        "seed": str(game.seed),  # as text, because JavaScript's JSON would round it
        "start": position_fields(game.history.start),
        "moves": game.moves,
    }


def parse_heading(fields: Fields) -> tuple[Facts, int, Timeline]:
    """The facts, the seed, and a history with no turns yet."""
    seed = field(fields, "seed", str)
    if not re.fullmatch(r"[0-9]{1,20}", seed) or int(seed) >= SEEDS:
        raise ReadError("damaged")
    return parse_facts(fields), int(seed), Timeline(parse_position(field(fields, "start", dict)))


def record_fields(record: Record) -> Fields:
    return heading(record) | {"turns": turns_text(record.game.history.packed())}


def parse_record(fields: Fields, *, salvage: bool = False) -> Work[Record]:
    """Check every move against the rules. With `salvage`, keep the moves before the first bad one."""
    facts, seed, history = parse_heading(fields)
    moves = field(fields, "moves", int)
    try:
        yield from extend(history, parse_turns(fields))
        if moves > len(history):
            raise ReadError("cut_off", move=len(history) + 1)
    except ReadError:
        if not salvage:
            raise
    return Record(Game.resumed(history, seed, min(moves, len(history))), facts)


def extend(history: Timeline, packed: bytes) -> Work[None]:
    for count, turn in enumerate(unpacked(packed)):
        history.append(turn)
        if count % 64 == 0:
            yield count * TURN_BYTES / len(packed)
