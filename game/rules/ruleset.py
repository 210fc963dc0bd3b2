"""Which games compete with each other: those of one size that are all strict, or all not."""

from __future__ import annotations

from typing import NamedTuple

from game.core.modes import CLASSIC, Mode, ruleset_name
from game.rules.board import Size


class Ruleset(NamedTuple):
    """A size, played strictly or not. Each has a best score, and one ordinary game in progress."""

    size: Size
    strict: bool = False

    @classmethod
    def of(cls, size: Size, mode: Mode) -> Ruleset:
        return cls(size, mode.strict)

    def mode(self, usual: Mode = CLASSIC) -> Mode:
        """That mode as it is played under this ruleset."""
        return usual.strictly(self.strict)

    def __str__(self) -> str:
        return ruleset_name(self.size, self.strict)
