"""Where the player is, as it is stored. `core/switching.py` says what each field means."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from game.core.switching import Places
from game.errors import Cause, ReadError
from game.formats.envelope import Fields, checked, field
from game.formats.game_json import parse_ruleset
from game.formats.info_json import ID
from game.rules.board import STANDARD
from game.rules.ruleset import Ruleset

if TYPE_CHECKING:
    from game.core.switching import Step

_FIRST_HOME = Ruleset(STANDARD)


@dataclass
class Navigation(Places):
    current: str = ""
    slots: dict[str, str] = dataclasses.field(default_factory=dict)
    trail: list[Step] = dataclasses.field(default_factory=list)
    undone: list[Step] = dataclasses.field(default_factory=list)
    home: Ruleset = _FIRST_HOME
    left: str = ""

    def held(self) -> set[str]:
        """The games that must stay open."""
        steps = [game_id for game_id, _ in self.trail + self.undone]
        return {self.current, self.left, *self.slots.values(), *steps} - {""}

    def forget(self, game_id: str) -> None:
        self.slots = {slot: holder for slot, holder in self.slots.items() if holder != game_id}
        self.drop_steps_to(game_id)
        if self.left == game_id:
            self.left = ""

    def copy(self) -> Navigation:
        return replace(self, slots=dict(self.slots), trail=list(self.trail), undone=list(self.undone))

    def fields(self) -> Fields:
        return {
            "current": self.current,
            "slots": self.slots,
            "trail": list(map(_step_fields, self.trail)),
            "undone": list(map(_step_fields, self.undone)),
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
    return field(fields, "id", str), field(fields, "by_new_game", bool)


def _step_fields(step: Step) -> Fields:
    return {"id": step[0], "by_new_game": step[1]}
