"""The ways to play. A game's `Mode` answers what the game allows, so no other module asks what kind it is.

MicroPython runs this file too, which is why it has no enum or dataclass.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any, Literal

    WaitsBy = Literal["size", "daily", "seed", "position", "origin", "never"]

EXERCISE_KINDS = ("lesson", "puzzle", "drill", "retry")


class Origin:
    """Which exercise a game is. Saves hold its text, such as "lesson:3"; any other game's is empty."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.kind, *self.details = text.split(":")
        self.is_puzzle = self.kind == "puzzle"
        self.day = self.details[0] if self.is_puzzle and len(self.details) == 2 else ""


class Mode:
    def __init__(
        self,
        kind: str,
        waits_by: WaitsBy,
        *,
        sets_records: bool = False,
        listed: bool = True,
        restarts: bool = False,
        strict: bool = False,
        allows_undo: bool = True,
        allows_help: bool = True,
        goal: int = 0,
        move_limit: int = 0,
        day: str = "",
        origin: str = "",
    ) -> None:
        self.kind = kind  # its name in saves, and in the catalogues as "kind.NAME"
        self.waits_by = waits_by  # what leads back to an unfinished game
        self.sets_records = sets_records
        self.listed = listed  # in History
        self.restarts = restarts  # asking for it again after its end deals it anew
        # The rest are its traits, which can differ from game to game.
        self.strict = strict  # it has best scores of its own
        self.allows_undo = allows_undo
        self.allows_help = allows_help  # hints, the guard and autoplay
        self.goal = goal  # a tile that ends the game; without one, the size's goal wins and play goes on
        self.move_limit = move_limit
        self.day = day  # a marathon's date, as 2026-01-31
        self.origin = Origin(origin)

    @property
    def traits(self) -> dict[str, Any]:
        """As a save holds them."""
        names = "strict", "allows_undo", "allows_help", "goal", "move_limit", "day"
        return {name: getattr(self, name) for name in names} | {"origin": self.origin.text}

    def with_traits(self, **changes: Any) -> Mode:
        """A name that is no trait is passed over."""
        traits = {name: changes.get(name, value) for name, value in self.traits.items()}
        return Mode(
            self.kind,
            self.waits_by,
            sets_records=self.sets_records,
            listed=self.listed,
            restarts=self.restarts,
            **traits,
        )

    def strictly(self, strict: bool = True) -> Mode:
        """With no undo or help, if `strict`."""
        return self.with_traits(strict=True, allows_undo=False, allows_help=False) if strict else self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mode) and (self.kind, self.traits) == (other.kind, other.traits)

    def __hash__(self) -> int:
        return hash((self.kind, self.strict, self.day, self.origin.text))

    def __repr__(self) -> str:
        return f"Mode({self.kind}, {self.traits})"

    @property
    def ordinary(self) -> bool:
        """Whether this is the plain game, of which each size keeps one in progress."""
        return self.waits_by == "size"

    @property
    def playable(self) -> bool:
        """False for someone's replay, which can only be watched or practised from."""
        return self.waits_by != "never"

    @property
    def repeats(self) -> bool:
        """Whether its start is there to be tried again and again, with new tiles."""
        return self.waits_by == "position"

    @property
    def stands_alone(self) -> bool:
        """Whether the board is all that playing it needs. An exercise also needs its task."""
        return self.playable and self.listed

    @property
    def allows_unasked_help(self) -> bool:
        """Whether the guard, and hints that stay on, may speak. They would spoil an exercise."""
        return self.allows_help and self.listed

    @property
    def streak_day(self) -> str:
        """The day that it adds to the streak, if it is a marathon that was begun on that day."""
        return self.day if self.waits_by == "daily" else ""

    @property
    def shared_as(self) -> list[str]:
        """The values of `Shareable` that suit it, the likeliest first."""
        if self.origin.is_puzzle:
            return ["daily"]  # anything but the result would spoil it
        result, continued = ["daily"] if self.day else [], ["device"] if self.stands_alone else []
        return result + ["seed", "position", "replay"] + continued  # noqa: RUF005  (MicroPython)

    @property
    def marks(self) -> list[str]:
        """The keys of the words that set it apart from an ordinary game."""
        kind = self.origin.kind if self.origin.kind in EXERCISE_KINDS else self.kind
        names = [] if self.ordinary else ["daily" if self.day else kind]
        return [f"kind.{name}" for name in names + (["strict"] if self.strict else [])]

    @property
    def is_possible(self) -> bool:
        """Whether the game makes such a mode. Only an exercise has rules of its own, or an origin."""
        if self.waits_by == "origin":
            return not self.day
        day = self.day if self.waits_by in ("daily", "seed") else ""
        return self == MODES[self.kind].strictly(self.strict and not day).with_traits(day=day)

    def slot(self, sides: tuple[int, int], cells: tuple[int, ...], seed: int) -> str | None:
        """The name under which a game with this start waits to be resumed."""
        size = f"{sides[0]}x{sides[1]}"
        ruleset = ruleset_name(size, self.strict)
        names = {
            "size": ruleset,
            "daily": f"daily:{self.day}",
            "seed": f"seed:{ruleset}:{seed}",
            "position": f"position:{size}:" + ".".join(map(str, cells)),
            "origin": f"origin:{self.origin.text}",
        }
        return names.get(self.waits_by)


MODES: dict[str, Mode] = {}


def _known(mode: Mode) -> Mode:
    """Saves can name a mode that has been through here."""
    MODES[mode.kind] = mode
    return mode


CLASSIC = _known(Mode("classic", "size", sets_records=True))
DAILY = _known(Mode("daily", "daily", sets_records=True))
LINKED = _known(Mode("linked", "seed", sets_records=True, restarts=True))
PRACTICE = _known(Mode("practice", "position", restarts=True))
EXERCISE = _known(Mode("exercise", "origin", listed=False, restarts=True))
IMPORTED = _known(Mode("imported", "never"))


def exercise(
    *origin: object, goal: int = 0, move_limit: int = 0, allows_undo: bool = True, allows_help: bool = True
) -> Mode:
    """The mode of a lesson, a puzzle, a drill or a second try, as in `exercise("lesson", 3, goal=64)`."""
    text = ":".join(map(str, origin))
    return EXERCISE.with_traits(
        origin=text, goal=goal, move_limit=move_limit, allows_undo=allows_undo, allows_help=allows_help
    )


def daily_seed(day: str) -> int:
    """2026-01-31 plays seed 20260131."""
    return int(day.replace("-", ""))


def ruleset_name(size: object, strict: bool) -> str:
    return f"strict:{size}" if strict else str(size)
