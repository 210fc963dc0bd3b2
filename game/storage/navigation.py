"""Which game the player is in, which ones wait, and where the player came from. Games are named by id."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.errors import Cause, ReadError
from game.formats.envelope import Fields, checked, field
from game.formats.facts_json import ID
from game.formats.game_json import parse_ruleset
from game.rules.board import STANDARD
from game.rules.modes import Ruleset

TRAIL_LENGTH = 5
"""How many changes of game Undo can take back. Earlier games are in the archive."""
_FIRST_HOME = Ruleset(STANDARD)


class Step(NamedTuple):
    """A change of game: the game on its far side, and whether New game made it."""

    id: str
    by_new_game: bool = False


@dataclass
class Navigation:
    current: str = ""
    slots: dict[str, str] = dataclasses.field(default_factory=dict)  # games in progress
    trail: list[Step] = dataclasses.field(default_factory=list)  # for Undo
    undone: list[Step] = dataclasses.field(default_factory=list)  # for Redo
    home: Ruleset = _FIRST_HOME  # of the ordinary game in progress that was shown last
    left: str = ""  # the last game to be left that sets records

    def held(self) -> set[str]:
        """The games that must stay open."""
        steps = [step.id for step in self.trail + self.undone]
        return {self.current, self.left, *self.slots.values(), *steps} - {""}

    def forget(self, game_id: str) -> None:
        self.slots = {slot: holder for slot, holder in self.slots.items() if holder != game_id}
        self.drop_steps_to(game_id)
        if self.left == game_id:
            self.left = ""

    def drop_steps_to(self, game_id: str) -> None:
        """Also those that are too far back."""
        self.trail = [step for step in self.trail if step.id != game_id][-TRAIL_LENGTH:]
        self.undone = [step for step in self.undone if step.id != game_id]

    def copy(self) -> Navigation:
        return replace(self, slots=dict(self.slots), trail=list(self.trail), undone=list(self.undone))

    def fields(self) -> Fields:
        return {
            "current": self.current,
            "slots": self.slots,
            "trail": [step._asdict() for step in self.trail],
            "undone": [step._asdict() for step in self.undone],
            "home": str(self.home),
            "left": self.left,
        }

    @classmethod
    def parse(cls, fields: Fields) -> Navigation:
        navigation = cls(
            current=field(fields, "current", str),
            slots={slot: checked(holder, str) for slot, holder in field(fields, "slots", dict).items()},
            trail=[_parse_step(checked(step, dict)) for step in field(fields, "trail", list)],
            undone=[_parse_step(checked(step, dict)) for step in field(fields, "undone", list)],
            home=parse_ruleset(field(fields, "home", str, str(STANDARD))),
            left=field(fields, "left", str, ""),
        )
        if not all(map(ID.fullmatch, navigation.held())):
            raise ReadError(Cause.DAMAGED)
        return navigation


def _parse_step(fields: Fields) -> Step:
    return Step(field(fields, "id", str), field(fields, "by_new_game", bool))
