"""Links, slots and other tabs, around the rules for changing game that are in `core/switching.py`."""

from collections.abc import Callable
from typing import NamedTuple

from game.app.play.commands import Race
from game.core import modes
from game.core.modes import Mode
from game.core.switching import Switching
from game.formats.links import Link
from game.rules import chance
from game.rules.board import STANDARD, Size
from game.rules.game import Game
from game.rules.record import Record, Rival
from game.rules.ruleset import Ruleset
from game.rules.timeline import Position, Timeline
from game.storage.navigation import Navigation
from game.storage.saves import Saves

SLOTS_OF_A_KIND = 5
"""How many days, links, positions, lessons, puzzles and so on wait, of each. Every size keeps its game."""


class WayBack(NamedTuple):
    """The game that going back leads to."""

    mode: Mode
    size: Size
    score: int
    after_new_game: bool


class Switcher(Switching[Record]):
    def __init__(self, saves: Saves, now: Callable[[], int]) -> None:
        super().__init__(saves.games, lambda: saves.navigation, self._dealt)
        self._saves = saves
        self._now = now
        saves.catch_up()
        if not self._navigation.current:
            self._rebuild_navigation()
        self.open_current()

    @property
    def _navigation(self) -> Navigation:
        return self._saves.navigation

    def catch_up(self) -> None:
        """Go where the tab that played last has gone."""
        self._saves.catch_up()
        current = self._navigation.current
        if record := self._games.get(current):
            self.record = record
        elif current == self.record.info.id:
            self._games.put(self.record)
        else:
            self._show(self._own_game(self._navigation.home))

    # Going somewhere

    def play(self, mode: Mode, start: Position, seed: int | None, *, resume: bool = True) -> None:
        """Go to the game with this start that waits in its slot, or else begin it. None is any seed."""
        if resume:
            self.enter(self._begun(mode, start, seed), any_seed=seed is None)
        else:
            self.arrive(self._begun(mode, start, seed), "begun")

    def open_link(self, link: Link, today: str) -> None:
        ruleset = Ruleset(link.size, link.strict)
        if link.daily:
            day = link.day or today
            seed = modes.daily_seed(day)
            counts = self.own_marathon(ruleset, seed, today, dated=True)
            mode = (modes.DAILY if counts else modes.LINKED).with_traits(day=day)
            self.play(mode, Position(chance.opening(STANDARD, seed)), seed)
        elif link.board:
            self.play(modes.PRACTICE, Position(link.board, link.score), link.seed)
        elif link.seed is None:
            self.choose(ruleset)
        else:
            start = Position(chance.opening(link.size, link.seed))
            self.enter_seed(self._begun(self._seeded_mode(ruleset, link.seed, today), start, link.seed))
        self.set_target(link.beat)

    def set_target(self, beat: int | None) -> None:
        """Set the score to beat. One that is only claimed does not replace the checked game that made it."""
        rival = self.record.rival
        if beat is not None and not (rival and rival.score == beat):
            self._set_rival(Rival(beat))

    def race(self, race: Race, today: str) -> None:
        start, seed, rival, resume = race.start, race.seed, race.rival, race.resume
        dealt = start == Position(chance.opening(start.board.size, seed))
        ruleset, record = Ruleset(start.board.size, race.strict), self.record
        mode = ruleset.mode(modes.LINKED if dealt else modes.PRACTICE)
        if dealt and resume:
            mode = self._seeded_mode(ruleset, seed, today)
        # The quick start may have begun, and even ended, this race while the score was a mere claim.
        same_tiles = (record.ruleset, record.start, record.seed) == (ruleset, start, seed)
        if not (resume and same_tiles and record.rival == Rival(rival.score)):
            self.play(mode, start, seed, resume=resume)
        self._set_rival(rival)

    def resume(self, record: Record, arrival: str = "resumed") -> None:
        if not record.mode.playable:
            self.play(modes.PRACTICE, record.game.history.position(record.game.moves), None, resume=False)
            return
        record = self._games.get(record.info.id) or record
        if record.info.deleted:
            record.info.deleted = 0
            self._games.put(record)
        self.arrive(record, arrival)

    # Going back

    @property
    def way_back(self) -> WayBack | None:
        if replaced := self.replaced():
            return WayBack(replaced.mode, replaced.size, replaced.game.score, after_new_game=True)
        if not self.on_detour:
            return None
        home = self._navigation.home
        left = self._left() or self.holder(str(home))
        if left is None:
            return WayBack(home.mode(), home.size, 0, after_new_game=False)
        return WayBack(left.mode, left.size, left.game.score, after_new_game=False)

    # For the library

    def withdraw(self, game_id: str) -> None:
        """Remove every way to a game that was deleted."""
        self._navigation.forget(game_id)
        if game_id == self.record.info.id:
            self._show(self._way_out())

    def has_room(self, slot: str | None) -> bool:
        holder = self.holder(slot)
        return slot is not None and not (holder and holder.touched)

    def offer_slot(self, record: Record) -> None:
        """Make this a game in progress, unless that would push a game aside. An untouched deal gives way."""
        if self.has_room(record.slot):
            self.take_slot(record)

    def take_slot(self, record: Record) -> None:
        """Make this a game in progress. If the one that gives way is on the screen, this takes its place."""
        record = self._games.get(record.info.id) or record
        if self._has_slot_of(record):
            self._show(record, claim=True)
        else:
            self._games.put(record)
            self._give_slot(record)

    def _seeded_mode(self, ruleset: Ruleset, seed: int, today: str) -> Mode:
        day = self.own_marathon(ruleset, seed, today, dated=False)
        return modes.DAILY.with_traits(day=day) if day else ruleset.mode(modes.LINKED)

    def _set_rival(self, rival: Rival) -> None:
        self.record.rival = rival
        self._games.put(self.record)

    def _dealt(self, ruleset: Ruleset) -> Record:
        return Record.begun(Game(None, *ruleset.size), ruleset.mode(), self._now())

    def _begun(self, mode: Mode, start: Position, seed: int | None) -> Record:
        game = Game.resumed(Timeline(start), chance.random_seed() if seed is None else seed, 0)
        return Record.begun(game, mode, self._now())

    def _give_slot(self, record: Record) -> None:
        """Let a game wait in its slot. If too many of its kind then wait, the least recent makes way."""
        slots, staying = self._navigation.slots, (record.info.id, self._navigation.current)
        super()._give_slot(record)
        # Lessons must not push out a puzzle's try, which would then be had again.
        kind = f"{record.mode.waits_by}:{record.mode.origin.kind}"
        alike = [slot for slot in slots if slot.startswith(kind)]
        if len(alike) > SLOTS_OF_A_KIND:
            del slots[min((slot for slot in alike if slots[slot] not in staying), key=self._last_played)]

    def _last_played(self, slot: str) -> int:
        holder = self.holder(slot)
        worth_keeping = holder and holder.touched and not (holder.mode.origin.kind and holder.over)
        return holder.info.updated if holder and worth_keeping else 0

    def _rebuild_navigation(self) -> None:
        for record in sorted(self._saves.games.records(), key=lambda record: record.info.updated):
            if record.mode.playable and not record.info.deleted:
                self._show(record, claim=True)
