"""Every stored value is a JSON object that opens with its format's version and a checksum."""

import json
import re
from binascii import crc32
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from game.errors import Cause, ReadError

T = TypeVar("T")
Fields = dict[str, Any]
"""JSON as it was read. It goes no further than the function that checks it."""

LARGEST = 10**14
"""More than any date, time, count or record. JavaScript still holds it exactly."""
_DEEPEST = 8
encode = json.JSONEncoder(separators=(",", ":")).encode
_decode = json.JSONDecoder().decode


class Format:
    """A kind of stored value. Each migration turns one version into the next, starting from 1."""

    def __init__(self, *migrations: Callable[[Fields], Fields]) -> None:
        self._migrations = migrations
        self.version = len(migrations) + 1

    def dumps(self, fields: Fields) -> str:
        body = encode(fields)[1:]
        return f'{{"version":{self.version},"check":"{checksum(body)}",{body}'

    def loads(self, text: str) -> Fields:
        """A stored text's fields, in today's version. Raises ReadError, as `newer` or `damaged`."""
        fields = parsed(text)
        whole = fields.get("check") == checksum(text.partition('",')[2])
        # First, because a later version may check its values in another way.
        fields = self.upgraded(fields)
        if not whole:
            raise ReadError(Cause.DAMAGED)
        return fields

    def versioned(self, fields: Fields) -> Fields:
        """The fields with their version, for a value inside a backup, which has no checksum."""
        return {"version": self.version} | fields

    def upgraded(self, fields: Fields) -> Fields:
        version = fields.get("version", 1)
        if type(version) is not int or version < 1:
            raise ReadError(Cause.DAMAGED)
        if version > self.version:
            raise ReadError(Cause.NEWER)
        for migrate in self._migrations[version - 1 :]:
            fields = migrate(fields)
        return fields

    def salvaged(self, text: str) -> Fields:
        """What can be read of a damaged value. Turns come last, so one that is cut off keeps their start."""
        opening, _, rest = text.partition(',"turns":"')
        turns = re.split(r"[^A-Za-z0-9+/]", rest, maxsplit=1)[0]
        try:
            fields = self.upgraded(parsed(opening + "}"))
        except ReadError:
            fields = {}
        whole_turns = len(turns) - len(turns) % 4
        return fields | {"turns": turns[:whole_turns]}


def parsed(text: str) -> Fields:
    # Under Pyodide, deeply nested JSON raises no RecursionError: it kills the interpreter.
    if text.count("[") + text.count("{") > _DEEPEST and not shallow_object().fullmatch(text):
        raise ReadError(Cause.DAMAGED)
    try:
        fields = _decode(text)
    except ValueError:
        raise ReadError(Cause.DAMAGED) from None
    if not isinstance(fields, dict):
        raise ReadError(Cause.DAMAGED)
    return fields


@cache
def shallow_object() -> re.Pattern[str]:
    """Finds the end of a JSON object, and of the white space after it, unless it is nested too deeply."""
    flat = r'[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"'
    contents = f"(?:{flat})*+"
    for _ in range(_DEEPEST - 1):
        contents = rf"(?:{flat}|[\[{{]{contents}[\]}}])*+"
    return re.compile(rf"\s*\{{{contents}\}}\s*")


def field(fields: Fields, name: str, kind: type[T], default: T | None = None) -> T:
    """One field, which must be of this type, and be there unless it has a default."""
    return checked(fields.get(name, default), kind)


def checked(value: object, kind: type[T]) -> T:
    """The value, if it is of this type. A whole number must also be one that a game can reach."""
    if type(value) is int and not 0 <= value <= LARGEST:
        raise ReadError(Cause.DAMAGED)
    if type(value) is not kind:
        raise ReadError(Cause.DAMAGED)
    return value


def checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"
