"""The two stored formats whose first version the quick start has to upgrade too. They arrive unchecked."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.core.protocols import Fields


def navigation_with_way_back(fields: Fields) -> Fields:
    """Version 1 gave every game that was shown its slot, as only a new game does now."""
    current, trail, slots = fields["current"], fields["trail"], fields["seats"]
    upgraded: Fields = {
        "current": current,
        "slots": slots,
        "trail": [{"id": game_id, "by_new_game": True} for game_id in trail],
        "undone": [{"id": step["id"], "by_new_game": True} for step in fields["undone"]],
    }
    for game_id in trail + [current]:  # noqa: RUF005, as MicroPython cannot unpack into a list
        for slot in (slot for slot, holder in slots.items() if holder == game_id):
            upgraded["left"] = game_id
            if not slot.startswith("daily:"):
                upgraded["home"] = slot
    return upgraded


def journal_of_games(fields: Fields) -> Fields:
    """Version 1 held one game, and nothing but moves."""
    arrival = "begun" if fields["dealt"] and fields["kind"] != "classic" else "resumed"
    entry = fields | {"arrival": arrival, "undos": 0, "steps": fields["moves"]}
    return {"link": fields["link"], "games": [entry]}
