"""What is known about a game, to and from JSON: its facts and mode, its rival and its review."""

import re
from functools import lru_cache
from typing import Any

from game.core.modes import CLASSIC, MODES, Mode
from game.errors import Cause, ReadError
from game.formats.envelope import LARGEST, Fields, checked, field
from game.rules.record import RIVAL_MOVES_KEPT, GameInfo, KeptReview, Rival

ID = re.compile(r"[0-9a-z]{1,40}(-[0-9a-z]{1,16})?")
LONGEST_NAME = 100
_DAY = re.compile(r"([1-9][0-9]{3})-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])")
_MONTH_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_HIGHEST_SCORE = 2**1020  # a little more, and it would not fit the float in which JavaScript gets it

_RIVAL_BITS = 64 * (RIVAL_MOVES_KEPT + 1)

_FACT_DEFAULTS = {name: value for name, value in vars(GameInfo("")).items() if name != "mode"}
_FACT_TYPES = {name: type(value) for name, value in _FACT_DEFAULTS.items()}
_TRAIT_TYPES = {name: type(value) for name, value in CLASSIC.traits.items()}


def info_fields(info: GameInfo) -> Fields:
    """A game's info as it is stored. Defaults are left out."""
    values = vars(info)
    fields = {name: values[name] for name, default in _FACT_DEFAULTS.items() if values[name] != default}
    return fields | _mode_fields(info.mode)


def parse_info(fields: Fields) -> GameInfo:
    values: Fields = {}
    traits = []
    # History reads a thousand of these at a time, so this is `checked` without the call.
    for name, value in fields.items():
        if kind := _FACT_TYPES.get(name):
            if type(value) is not kind or (kind is int and not 0 <= value <= LARGEST):
                raise ReadError(Cause.DAMAGED)
            values[name] = value
        elif name in _TRAIT_TYPES:
            traits.append((name, checked(value, _TRAIT_TYPES[name])))
    if not ID.fullmatch(values.get("id", "")):
        raise ReadError(Cause.DAMAGED)
    info = GameInfo(mode=_parse_mode(field(fields, "kind", str), tuple(traits)), **values)
    if not _is_tile_or_zero(info.top) or len(info.name) > LONGEST_NAME:
        raise ReadError(Cause.DAMAGED)
    return info


def parse_score(value: object) -> int:
    """A position's score, which a link can set far beyond any record."""
    if type(value) is not int or not 0 <= value <= _HIGHEST_SCORE:
        raise ReadError(Cause.DAMAGED)
    return value


def rival_fields(rival: Rival) -> Fields:
    return rival._asdict()


def parse_rival(fields: Fields) -> Rival:
    scores = tuple(map(parse_score, field(fields, "scores", list)))
    if len(scores) > RIVAL_MOVES_KEPT + 1 or sum(map(int.bit_length, scores)) > _RIVAL_BITS:
        raise ReadError(Cause.DAMAGED)
    return Rival(parse_score(fields.get("score")), scores)


def review_fields(review: KeptReview) -> Fields:
    return {
        "coach": review.version,
        "moves": review.moves,
        "accuracy": review.accuracy,
        "habit": review.habit,
        "text": review.text,
    }


def parse_review(fields: Fields) -> KeptReview:
    return KeptReview(
        version=field(fields, "coach", int),
        text=field(fields, "text", str),
        moves=field(fields, "moves", int),
        accuracy=parse_accuracy(fields.get("accuracy")),
        habit=field(fields, "habit", str),
    )


def parse_accuracy(value: object) -> float | None:
    if value is None or (isinstance(value, int | float) and 0 <= value <= 1):
        return value
    raise ReadError(Cause.DAMAGED)


@lru_cache(maxsize=16)
def _mode_fields(mode: Mode) -> Fields:
    """A mode as it is stored: its kind, and how it differs from the others of that kind."""
    usual = MODES[mode.kind].traits
    traits = {name: value for name, value in mode.traits.items() if value != usual[name]}
    return {"kind": mode.kind} | traits


@lru_cache(maxsize=64)
def _parse_mode(kind: str, traits: tuple[tuple[str, Any], ...]) -> Mode:
    if kind not in MODES:
        raise ReadError(Cause.DAMAGED)
    mode = MODES[kind].with_traits(**dict(traits))
    if (mode.day or mode.waits_by == "daily") and not _is_date(mode.day):
        raise ReadError(Cause.DAMAGED)
    if not _is_tile_or_zero(mode.goal) or len(mode.origin.text) > LONGEST_NAME:
        raise ReadError(Cause.DAMAGED)
    return mode


def _is_tile_or_zero(number: int) -> bool:
    return number != 1 and number.bit_count() <= 1


def _is_date(text: str) -> bool:
    """Whether this is a real date. `datetime` could say, but would be loaded at every start."""
    match = _DAY.fullmatch(text)
    if not match:
        return False
    year, month, day = map(int, match.groups())
    is_leap_year = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return day <= (29 if month == 2 and is_leap_year else _MONTH_LENGTHS[month - 1])
