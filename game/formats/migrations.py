"""The stored formats, and how each version becomes the next.

Whatever adds to a format adds a migration, if only `_grown`. That raises its version, which stops an
older release from writing the value back without the addition.
"""

from game.formats.envelope import Fields, Format, checked, field


def _grown(fields: Fields) -> Fields:
    """The next version only adds fields that have defaults."""
    return fields


def _summary_with_length(fields: Fields) -> Fields:
    """Version 1 did not count the turns that can be redone. After an undo there is at least one turn."""
    was_undone = field(field(fields, "facts", dict), "undos", int, 0) > 0
    return fields | {"length": field(fields, "moves", int) or int(was_undone)}


def _navigation_with_way_back(fields: Fields) -> Fields:
    """Version 1 gave every game that was shown its slot, as only a new game does now."""
    current, trail = field(fields, "current", str), field(fields, "trail", list)
    slots = field(fields, "seats", dict)
    undone = [checked(step, dict).get("id") for step in field(fields, "undone", list)]
    upgraded: Fields = {
        "current": current,
        "slots": slots,
        "trail": [{"id": game_id, "by_new_game": True} for game_id in trail],
        "undone": [{"id": game_id, "by_new_game": True} for game_id in undone],
    }
    for game_id in [*trail, current]:
        for slot in (slot for slot, holder in slots.items() if holder == game_id):
            upgraded["left"] = game_id
            if not slot.startswith("daily:"):
                upgraded["home"] = slot
    return upgraded


GAME = Format(_grown)  # also a head, and a page
SUMMARY = Format(_summary_with_length)
NAVIGATION = Format(_navigation_with_way_back)
SETTINGS = Format(_grown)
BACKUP = Format(_grown)
BEST = Format()
PICTURE = Format()
PROGRESS = Format()
REVIEW = Format()
RIVAL = Format()
