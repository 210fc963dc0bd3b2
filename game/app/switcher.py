"""Decides which game is on the screen, and keeps the way back.

A game in progress waits in a slot: its size's, its day's, its link's. Only New game, pressed in that very
game, takes a size's slot from a game that is still being played. Any other game is a detour.
"""

from collections.abc import Callable
from typing import NamedTuple

from game.formats.links import Link
from game.rules import chance, modes
from game.rules.board import STANDARD, Size
from game.rules.game import Game
from game.rules.modes import Mode, Ruleset
from game.rules.record import Record, Rival
from game.rules.timeline import Position, Timeline
from game.storage.navigation import Navigation, Step
from game.storage.saves import Saves

WAY_BACK_MOVES = 20
"""For how many moves a new game offers the way back to the one that it replaced."""
SLOTS_OF_A_KIND = 5
"""How many days, links, positions, lessons, puzzles and so on wait, of each. Every size keeps its game."""


class WayBack(NamedTuple):
    """The game that going back leads to."""

    mode: Mode
    size: Size
    score: int
    after_new_game: bool


class Switcher:
    def __init__(self, saves: Saves, now: Callable[[], int]) -> None:
        self._saves = saves
        self._games = saves.games
        self._now = now
        saves.catch_up()
        if not self._navigation.current:
            self._rebuild_navigation()
        if record := self._games.get(self._navigation.current):
            self.record = record
        else:
            self._show(self._own_game(self._navigation.home))

    @property
    def _navigation(self) -> Navigation:
        return self._saves.navigation

    def catch_up(self) -> None:
        """Go where the tab that played last has gone."""
        self._saves.catch_up()
        current = self._navigation.current
        if record := self._games.get(current):
            self.record = record
        elif current == self.record.facts.id:
            self._games.put(self.record)
        else:
            self._show(self._own_game(self._navigation.home))

    def holder(self, slot: str | None) -> Record | None:
        return self._games.get(self._navigation.slots.get(slot or "", ""))

    # Going somewhere

    def new_game(self) -> None:
        dealt = self._dealt(self.record.ruleset)
        self._switch(dealt, claim=self._has_slot_of(dealt), by_new_game=True)

    def choose(self, ruleset: Ruleset) -> None:
        self._switch(self._own_game(ruleset))

    def play(self, mode: Mode, start: Position, seed: int | None, *, resume: bool = True) -> None:
        """Go to the game with this start that waits in its slot, or else begin it. None is any seed."""
        game = Game.resumed(Timeline(start), chance.random_seed() if seed is None else seed, 0)
        begun = Record.begun(game, mode, self._now())
        waiting = self.holder(begun.slot) if resume else None
        if (
            waiting
            and (waiting.mode, waiting.game.history.start) == (mode, start)
            and seed in (None, waiting.game.seed)
            and not (waiting.over and mode.restarts)
        ):
            self._switch(waiting)
        else:
            self._switch(begun, claim=True)

    def open_link(self, link: Link, today: str) -> None:
        ruleset = Ruleset(link.size, link.strict)
        if link.daily:
            seed = modes.daily_seed(today)
            self.play(modes.daily(today), Position(chance.opening(STANDARD, seed)), seed)
        elif link.board:
            self.play(modes.PRACTICE, Position(link.board, link.score), link.seed)
        elif link.seed is None:
            self.choose(ruleset)
        elif own := self._own_game_with(link.seed, ruleset):
            self._switch(own)
        else:
            self.play(
                modes.LINKED.strictly(link.strict), Position(chance.opening(link.size, link.seed)), link.seed
            )
        rival = self.record.rival
        if link.beat is not None and not (rival and rival.score == link.beat):
            self._set_rival(Rival(link.beat))

    def race(self, start: Position, seed: int, rival: Rival, *, strict: bool, resume: bool) -> None:
        dealt = start == Position(chance.opening(start.board.size, seed))
        mode, record = (modes.LINKED if dealt else modes.PRACTICE).strictly(strict), self.record
        # The opening may have begun, and even ended, this race while the score was a mere claim.
        begun = (record.slot, record.rival) == (mode.slot(start, seed), Rival(rival.score))
        if not (resume and begun):
            self.play(mode, start, seed, resume=resume)
        self._set_rival(rival)

    def resume(self, record: Record) -> None:
        if not record.mode.playable:
            self.play(modes.PRACTICE, record.game.history.position(record.game.moves), None, resume=False)
            return
        record = self._games.get(record.facts.id) or record
        if record.facts.deleted:
            record.facts.deleted = 0
            self._games.put(record)
        self._switch(record)

    # Going back

    @property
    def way_back(self) -> WayBack | None:
        if replaced := self._replaced():
            return WayBack(replaced.mode, replaced.size, replaced.game.score, after_new_game=True)
        if self.record.mode.ordinary and self._has_slot_of(self.record):
            return None
        home = self._navigation.home
        left = self._left() or self.holder(str(home))
        if left is None:
            return WayBack(modes.CLASSIC.strictly(home.strict), home.size, 0, after_new_game=False)
        return WayBack(left.mode, left.size, left.game.score, after_new_game=False)

    def go_back(self) -> None:
        if self._replaced():
            self.undo_switch()
        else:
            self._switch(self._way_out())

    def undo_switch(self) -> None:
        self._cross(self._navigation.trail, self._navigation.undone)

    def redo_switch(self) -> None:
        self._cross(self._navigation.undone, self._navigation.trail)

    # For the library

    def withdraw(self, game_id: str) -> None:
        """Nothing leads to a deleted game."""
        self._navigation.forget(game_id)
        if game_id == self.record.facts.id:
            self._show(self._way_out())

    def has_room(self, slot: str | None) -> bool:
        holder = self.holder(slot)
        return slot is not None and not (holder and holder.touched)

    def offer_slot(self, record: Record) -> None:
        """Make this a game in progress, unless that would push one aside. An untouched deal gives way."""
        if record.slot and self.has_room(record.slot):
            record = self._games.get(record.facts.id) or record
            if self._has_slot_of(record):
                self._show(record)
            else:
                self._games.put(record)
                self._give_slot(record)

    def _set_rival(self, rival: Rival) -> None:
        self.record.rival = rival
        self._games.put(self.record)

    def _dealt(self, ruleset: Ruleset) -> Record:
        return Record.begun(Game(None, *ruleset.size), modes.CLASSIC.strictly(ruleset.strict), self._now())

    def _own_game(self, ruleset: Ruleset) -> Record:
        return self.holder(str(ruleset)) or self._dealt(ruleset)

    def _own_game_with(self, seed: int, ruleset: Ruleset) -> Record | None:
        """The unfinished ordinary game with these tiles: on the screen, or else in its size's slot."""
        for record in filter(None, (self.record, self.holder(str(ruleset)))):
            same_tiles = (record.ruleset, record.game.seed) == (ruleset, seed)
            if same_tiles and record.mode.ordinary and not record.over:
                return record
        return None

    def _has_slot_of(self, record: Record) -> bool:
        """Whether the game on the screen holds the slot that this one would wait in."""
        return self._navigation.slots.get(record.slot or "") == self.record.facts.id

    def _replaced(self) -> Record | None:
        """The unfinished game that New game was pressed in a moment ago."""
        trail, record = self._navigation.trail, self.record
        if trail and trail[-1].by_new_game and len(record.game.history) < WAY_BACK_MOVES:
            earlier = self._games.get(trail[-1].id)
            if earlier and earlier.in_progress and record.mode.ordinary and earlier.ruleset == record.ruleset:
                return earlier
        return None

    def _left(self) -> Record | None:
        """The game that was left for a practice or an exercise."""
        return None if self.record.mode.sets_records else self._games.get(self._navigation.left)

    def _way_out(self) -> Record:
        return self._left() or self._own_game(self._navigation.home)

    def _cross(self, ahead: list[Step], behind: list[Step]) -> None:
        while ahead:
            step = ahead.pop()
            if record := self._games.get(step.id):
                self._note_leaving()
                behind.append(Step(self.record.facts.id, step.by_new_game))
                self._show(record, claim=step.by_new_game and self._has_slot_of(record))
                return

    def _switch(self, record: Record, *, claim: bool = False, by_new_game: bool = False) -> None:
        leaving = self.record
        if record is not leaving:
            mere_deal = leaving.mode.sets_records and not leaving.touched
            if leaving.mode.listed and not mere_deal:
                self._navigation.trail.append(Step(leaving.facts.id, by_new_game))
            self._navigation.undone = []
            self._note_leaving()
            self._show(record, claim=claim)

    def _note_leaving(self) -> None:
        leaving = self.record
        if leaving.mode.sets_records and (leaving.touched or self._has_slot_of(leaving)):
            self._navigation.left = leaving.facts.id

    def _show(self, record: Record, *, claim: bool = False) -> None:
        navigation, game_id = self._navigation, record.facts.id
        if self._games.get(game_id) is not record:
            self._games.put(record)
        navigation.current = game_id
        holder = self.holder(record.slot)
        if record.slot and (claim or holder is None or holder is record or not holder.in_progress):
            self._give_slot(record)
            if record.mode.ordinary:
                navigation.home = record.ruleset
        navigation.drop_steps_to(game_id)
        self.record = record

    def _give_slot(self, record: Record) -> None:
        """If too many of its kind then wait, the one that was played longest ago makes way."""
        slots, staying = self._navigation.slots, (record.facts.id, self._navigation.current)
        slots[record.slot or ""] = record.facts.id
        # Lessons must not push out a puzzle's try, which would then be had again.
        kind = f"{record.mode.resumes.value}:{record.mode.origin.partition(':')[0]}"
        alike = [slot for slot in slots if slot.startswith(kind)]
        if len(alike) > SLOTS_OF_A_KIND:
            del slots[min((slot for slot in alike if slots[slot] not in staying), key=self._last_played)]

    def _last_played(self, slot: str) -> int:
        holder = self.holder(slot)
        worth_keeping = holder and holder.touched and not (holder.mode.origin and holder.over)
        return holder.facts.updated if holder and worth_keeping else 0

    def _rebuild_navigation(self) -> None:
        for record in sorted(self._games.records(), key=lambda record: record.facts.updated):
            if record.mode.playable and not record.facts.deleted:
                self._show(record, claim=True)
