"""The stored formats, and how each version becomes the next.

Whatever adds to a format adds a migration, if only `_grown`. That raises its version, which stops an
older release from writing the value back without the addition.
"""

from collections.abc import Callable

from game.core import version_1
from game.errors import Cause, ReadError
from game.formats.envelope import Fields, Format, field


def _grown(fields: Fields) -> Fields:
    """The next version only adds fields that have defaults."""
    return fields


def _still_listed(fields: Fields) -> Fields:
    """Version 1 listed a practice or a replay that had no move, and the player may count on finding it."""
    info = field(fields, "facts", dict)
    if info.get("kind") not in ("practice", "imported"):
        return fields
    return fields | {"facts": info | {"always_listed": True}}


def _game_still_listed(fields: Fields) -> Fields:
    return _still_listed(fields) if fields.get("turns") == "" and not fields.get("pages") else fields


def _summary_with_length(fields: Fields) -> Fields:
    """Version 1 did not count the turns that can be redone. After an undo there is at least one turn."""
    was_undone = field(field(fields, "facts", dict), "undos", int, 0) > 0
    length = field(fields, "moves", int) or int(was_undone)
    return (fields if length else _still_listed(fields)) | {"length": length}


def _checking(migrate: Callable[[Fields], Fields]) -> Callable[[Fields], Fields]:
    """`core` takes the shape of a value on trust."""

    def checked(fields: Fields) -> Fields:
        try:
            return migrate(fields)
        except (AttributeError, KeyError, TypeError):
            raise ReadError(Cause.DAMAGED) from None

    return checked


GAME = Format(_game_still_listed)  # also a head, and a page
SUMMARY = Format(_summary_with_length)
NAVIGATION = Format(_checking(version_1.navigation_with_way_back))
SETTINGS = Format(_grown)
BACKUP = Format(_grown)
BEST = Format()
PICTURE = Format(_grown)
JOURNAL = Format(_checking(version_1.journal_of_games))
PROGRESS = Format()
RESET = Format()
REVIEW = Format()
RIVAL = Format()
