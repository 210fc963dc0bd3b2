"""Every stored value is a JSON object that opens with its format version and a checksum."""

import json
import re
from binascii import crc32
from itertools import accumulate
from typing import Any

from game.errors import ReadError

VERSION = 1
Fields = dict[str, Any]

_OPENING = f'{{"version":{VERSION},"check":"'
_BODY_START = len(_OPENING) + len('00000000",')
_DEEPEST = 50
_encode = json.JSONEncoder(separators=(",", ":")).encode


def sealed(fields: Fields) -> str:
    body = _encode(fields)[1:]
    return f'{_OPENING}{_checksum(body)}",{body}'


def unsealed(text: str) -> Fields:
    """Raises ReadError: `newer` for a later version's value, `damaged` for anything else."""
    if text.startswith(f'{_OPENING}{_checksum(text[_BODY_START:])}",'):
        return parsed(text)
    # Only a value that is otherwise whole is believed about its version.
    check_version(parsed(text))
    raise ReadError("damaged")


def contents(fields: Fields) -> Fields:
    """Without the seal, so that they can be changed and sealed again."""
    return {name: value for name, value in fields.items() if name not in ("version", "check")}


def parsed(text: str) -> Fields:
    if _too_deep(text):
        raise ReadError("damaged")
    try:
        fields = json.loads(text)
    except ValueError:
        raise ReadError("damaged") from None
    if not isinstance(fields, dict):
        raise ReadError("damaged")
    return fields


def salvaged(text: str) -> Fields:
    """What can be read of a damaged value. Turns are written last, so a cut-off value keeps their start."""
    opening, _, rest = text.partition(',"turns":"')
    turns = re.split(r"[^A-Za-z0-9+/]", rest, maxsplit=1)[0]
    try:
        fields = parsed(opening + "}")
    except ReadError:
        fields = {}
    return fields | {"turns": turns[: len(turns) // 4 * 4]}


def check_version(fields: Fields) -> None:
    version = fields.get("version")
    if type(version) is not int or version < 1:
        raise ReadError("damaged")
    if version > VERSION:
        raise ReadError("newer")


def field(fields: Fields, name: str, kind: type) -> Any:
    """One field, which must be of this type. Numbers are never negative."""
    value = fields.get(name)
    if type(value) is not kind or (type(value) is int and value < 0):
        raise ReadError("damaged")
    return value


def _too_deep(text: str) -> bool:
    """Under Pyodide, deeply nested JSON raises no RecursionError: it kills the interpreter."""
    if text.count("[") + text.count("{") <= _DEEPEST:
        return False
    brackets = re.sub(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', "", text)
    return any(depth > _DEEPEST for depth in accumulate(1 if bracket in "[{" else -1 for bracket in brackets))


def _checksum(body: str) -> str:
    return f"{crc32(body.encode(errors='replace')):08x}"
