"""Decides which game is on the screen, and keeps the way back.

A game in progress waits in a slot: its size's, its day's, its link's. The slot goes to the game that was
played last, or that New game began in its holder's place. A game that is only looked at is a detour.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from game.core.protocols import GameStore, RecordLike

    Step = tuple[str, bool]
    """A change of game: the id of the game on its far side, and whether New game made it."""

Game = TypeVar("Game", bound="RecordLike")

TRAIL_LENGTH = 5
"""How many changes of game Undo can take back. Earlier games are in the archive."""
WAY_BACK_MOVES = 20
"""For how many moves a new game offers the way back to the one that it replaced."""
ARRIVALS = ("resumed", "begun", "new-game", "undo", "redo")
"""The ways in which a game comes to the screen."""
_SAME_VISIT_MS = 3_600_000


class Places:
    """Where the player is, which games wait, and where the player came from. Games are named by id."""

    current: str
    slots: dict[str, str]  # games in progress
    trail: list[Step]  # for Undo
    undone: list[Step]  # for Redo
    home: Any  # the ruleset of the ordinary game in progress that was shown last
    left: str  # the last game to be left that sets records

    def drop_steps_to(self, game_id: str) -> None:
        """Forget the steps that lead to these games, and those that are too far back."""
        self.trail = [step for step in self.trail if step[0] != game_id][-TRAIL_LENGTH:]
        self.undone = [step for step in self.undone if step[0] != game_id]


class Switching(Generic[Game]):
    record: Game

    def __init__(
        self, games: GameStore[Game], places: Callable[[], Places], deal: Callable[[Any], Game]
    ) -> None:
        """`deal` begins an ordinary game under a ruleset."""
        self._games, self._places, self._deal = games, places, deal
        self.arrival = "resumed"

    def open_current(self) -> None:
        if record := self._games.get(self._places().current):
            self.record = record
        else:
            self._show(self._own_game(self._places().home))

    def holder(self, slot: str | None) -> Game | None:
        return self._games.get(self._places().slots.get(slot or "", ""))

    # Going somewhere

    def new_game(self) -> None:
        self.arrive(self._deal(self.record.ruleset), "new-game")

    def choose(self, ruleset: object) -> None:
        self.arrive(self._own_game(ruleset))

    def enter(self, begun: Game, *, any_seed: bool = False) -> None:
        """Go to the game like this one that waits in its slot, or else to this one."""
        waiting = self.holder(begun.slot)
        if (
            waiting
            and waiting.start == begun.start
            # Another day's marathon is one game, whether its link gives the date or the seed.
            and (waiting.mode == begun.mode or waiting.mode.day or begun.mode.day)
            and (any_seed or waiting.seed == begun.seed)
            and not (waiting.over and begun.mode.restarts)
        ):
            self.arrive(waiting)
        else:
            self.arrive(begun, "begun")

    def own_marathon(self, ruleset: object, seed: int, today: str, *, dated: bool) -> str:
        """The date of the marathon with these tiles, if it is today's or was begun on its day.

        A link that gives only the seed is not `dated`, and deals a finished marathon's tiles anew.
        """
        digits = str(seed)
        day = f"{digits[:4]}-{digits[4:6]}-{digits[6:]}"
        waiting = self.holder(f"daily:{day}")
        is_open = (dated or not waiting.over) if waiting else day == today
        return day if is_open and str(ruleset) == "4x4" else ""

    def enter_seed(self, begun: Game) -> None:
        """As `enter`, but a link to the tiles of an unfinished ordinary game leads back to that."""
        for own in (self.record, self.holder(str(begun.ruleset))):
            same_tiles = own and (own.ruleset, own.seed) == (begun.ruleset, begun.seed)
            if own and same_tiles and own.mode.ordinary and not own.over:
                self.arrive(own)
                return
        self.enter(begun)

    def arrive(self, record: Game, arrival: str = "resumed") -> None:
        """Put a game on the screen. Every change of game comes through here, so a journal can repeat it."""
        places, leaving = self._places(), self.record
        if record is leaving:
            return
        ahead, behind = (places.trail, places.undone) if arrival == "undo" else (places.undone, places.trail)
        by_new_game = arrival == "new-game"
        if arrival in ("undo", "redo") and ahead and ahead[-1][0] == record.id:
            by_new_game = ahead.pop()[1]
            behind.append((leaving.id, by_new_game))
        else:
            mere_deal = leaving.mode.sets_records and not leaving.length
            if leaving.mode.listed and not mere_deal:
                places.trail.append((leaving.id, by_new_game))
            places.undone = []
        if leaving.mode.sets_records and (leaving.length or self._has_slot_of(leaving)):
            places.left = leaving.id
        self.arrival = arrival
        self._show(record, claim=arrival == "begun" or (by_new_game and self._has_slot_of(record)))

    # Going back

    @property
    def undo_changes_game(self) -> bool:
        return bool(self._places().trail) and self.record.moves == 0

    @property
    def redo_changes_game(self) -> bool:
        return bool(self._places().undone) and self.record.moves == self.record.length

    @property
    def can_undo(self) -> bool:
        return self.record.mode.allows_undo if self.record.moves else self.undo_changes_game

    @property
    def can_redo(self) -> bool:
        return self.record.moves < self.record.length or self.redo_changes_game

    def note_move(self) -> None:
        """After a move there is no change of game to redo, and this is the game that waits in its slot."""
        self._places().undone = []
        if not self._has_slot_of(self.record):
            self._show(self.record, claim=True)

    def beyond(self, arrival: str) -> Game | None:
        """The game that "undo" or "redo" would change to. Steps to games that are gone are dropped."""
        steps = self._places().trail if arrival == "undo" else self._places().undone
        while steps:
            if record := self._games.get(steps[-1][0]):
                return record
            steps.pop()
        return None

    def cross(self, arrival: str) -> None:
        if record := self.beyond(arrival):
            self.arrive(record, arrival)

    def replaced(self) -> Game | None:
        """The unfinished game that New game was pressed in a moment ago."""
        trail, record = self._places().trail, self.record
        if trail and trail[-1][1] and record.length < WAY_BACK_MOVES and record.mode.ordinary:
            earlier = self._games.get(trail[-1][0])
            if earlier and earlier.ruleset == record.ruleset and earlier.in_progress:
                return earlier
        return None

    @property
    def on_detour(self) -> bool:
        return not (self.record.mode.ordinary and self._has_slot_of(self.record))

    def go_back(self) -> None:
        if self.replaced():
            self.cross("undo")
        elif self.on_detour:
            self.arrive(self._way_out())

    def leave_earlier_days_game(self, today: str, idle: Callable[[Game], int]) -> None:
        """Leave an earlier day's finished puzzle or marathon, so that a new visit does not open on it.

        `idle` gives the milliseconds since a game was last played.
        """
        # The way back from a puzzle may lead to that day's marathon.
        for _ in range(2):
            record = self.record
            mode = record.mode
            day = mode.origin.day or mode.day
            is_old = day and day < today and idle(record) > _SAME_VISIT_MS
            # A puzzle allows undo once its tries are over.
            if is_old and (record.over or (mode.origin.day and mode.allows_undo)):
                self.go_back()

    def _own_game(self, ruleset: object) -> Game:
        return self.holder(str(ruleset)) or self._deal(ruleset)

    def _has_slot_of(self, record: Game) -> bool:
        """Whether the game on the screen holds the slot that this one would wait in."""
        return self._places().slots.get(record.slot or "") == self.record.id

    def _left(self) -> Game | None:
        """The game that was left for a practice or an exercise."""
        return None if self.record.mode.sets_records else self._games.get(self._places().left)

    def _way_out(self) -> Game:
        return self._left() or self._own_game(self._places().home)

    def _show(self, record: Game, *, claim: bool = False) -> None:
        places = self._places()
        if self._games.get(record.id) is not record:
            self._games.put(record)
        places.current = record.id
        holder = self.holder(record.slot)
        if record.slot and (claim or holder is None or holder is record or not holder.in_progress):
            self._give_slot(record)
            if record.mode.ordinary:
                places.home = record.ruleset
        places.drop_steps_to(record.id)
        self.record = record

    def _give_slot(self, record: Game) -> None:
        self._places().slots[record.slot or ""] = record.id
