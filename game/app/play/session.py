"""Applies the player's commands, saves, and tells what happened. It knows nothing of the page."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Protocol, assert_never

from game.app.play import commands, events
from game.app.play.commands import Command
from game.app.play.events import Event, EventQueue, SwitchCause
from game.app.play.stopwatch import Stopwatch
from game.app.play.switcher import Switcher
from game.core import presses
from game.core.goals import Goals
from game.core.modes import PRACTICE, Mode
from game.formats.envelope import LARGEST
from game.rules import move_time
from game.rules.board import Direction
from game.rules.game import Game
from game.rules.record import Outcome, Record
from game.rules.ruleset import Ruleset
from game.storage.picture import Picture
from game.storage.progress import ProgressEntry
from game.storage.saves import Saves
from game.storage.settings import Settings
from game.storage.store import NAME, CheckedStore, Store, Trouble


class Clock(Protocol):
    def now(self) -> int:
        """Milliseconds since 1970."""

    def today(self) -> str:
        """The player's calendar date, as 2026-01-31."""


class Session:
    def __init__(self, store: Store, clock: Clock, name: str = NAME, *, embedded: bool = False) -> None:
        """An `embedded` session neither follows nor leads other tabs to a game."""
        self.clock = clock
        # These two are for the rest of app/. The page has no business with them.
        self.saves = Saves(CheckedStore(store, name), embedded=embedded)
        self.switcher = Switcher(self.saves, clock.now)
        self.goals = Goals(self.saves.progress)
        self._stopwatch = Stopwatch(clock.now)
        self._events = EventQueue()
        self.just_won = False
        self._run_changed_game = False
        self.revision = 0
        """Rises with every command or change."""
        self.saves.settings.catch_up()
        self._arrive()
        self.saves.save()
        self._told_settings, self._told_troubles = self.settings, self.troubles

    def listen(self, listener: Callable[[Event], object]) -> None:
        self._events.listeners.append(listener)

    def apply(self, command: Command) -> None:
        """Carry out a command on the newest stored state, so that a stale tab cannot overwrite it."""
        self._catch_up()
        self.carry_out(command)
        self._finish()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """What `apply` does around a command, for the library's changes. Nothing inside may wait."""
        self._catch_up()
        record, shown = self.record, self._shown()
        try:
            yield
        finally:
            self.switcher.catch_up()
            if self.record is not record:
                self._arrive()
            if self._shown() != shown:
                self._events.add(events.Refreshed())
            self._finish()

    def leave_earlier_days_game(self) -> bool:
        """Leave an earlier day's finished puzzle or marathon, and say whether there was one."""
        on_arrival, clock = self.record, self.clock
        with self.changing():
            self.switcher.leave_earlier_days_game(
                clock.today(), lambda record: clock.now() - record.info.updated
            )
        return self.record is not on_arrival

    def keep_picture(self, picture: Picture) -> None:
        self.saves.keep_picture(picture, self.record)

    # What there is to show

    @property
    def record(self) -> Record:
        return self.switcher.record

    @property
    def game(self) -> Game:
        return self.switcher.record.game

    @property
    def mode(self) -> Mode:
        return self.record.mode

    @property
    def goal(self) -> int:
        return self.record.goal

    @property
    def outcome(self) -> Outcome:
        if self.record.over:
            return Outcome.WON_OVER if self.record.won else Outcome.OVER
        return Outcome.WON if self.just_won else Outcome.PLAYING

    @property
    def best(self) -> int:
        return self.saves.bests[self.record.ruleset]

    @property
    def new_best(self) -> bool:
        info = self.record.info
        return info.raised_best and info.peak == self.best and not info.autoplayed

    @property
    def elapsed(self) -> int:
        running = self.game.moves > 0 and not self.record.over
        return self.record.info.played + (move_time.played(self._stopwatch.read()) if running else 0)

    @property
    def settings(self) -> Settings:
        return self.saves.settings.current

    @property
    def troubles(self) -> frozenset[Trouble]:
        return self.saves.troubles

    @property
    def needs_sweep(self) -> bool:
        return bool(self.saves.games.ids() - self.saves.held())

    @property
    def has_uncounted_games(self) -> bool:
        """Whether History may hold top tiles that the ladder lacks. Listing it puts that right."""
        return not self.goals.ladder.has_earlier_games and bool(self.bests())

    def bests(self) -> dict[Ruleset, int]:
        return self.saves.bests.all()

    def best_reset_at(self, ruleset: Ruleset) -> int:
        return self.saves.bests.reset_at(ruleset)

    def in_progress(self) -> dict[Ruleset, int]:
        """The score of each ruleset's unfinished ordinary game."""
        waiting = filter(None, map(self.switcher.holder, list(self.saves.navigation.slots)))
        return {each.ruleset: each.game.score for each in waiting if each.mode.ordinary and each.in_progress}

    def progress(self, topic: str) -> Mapping[str, ProgressEntry]:
        return self.saves.progress[topic]

    # Commands

    def carry_out(self, command: Command) -> None:
        """Carry out a command inside `changing`, which then saves once for many commands."""
        switcher = self.switcher
        match command:
            case commands.Move(direction, by_coach, pause):
                self._move(direction, pause, by_coach=by_coach)
            case commands.Undo(press):
                self._undo(press)
            case commands.Redo(press):
                self._redo(press)
            case commands.TakeBackAutoplay():
                self._take_back(self.record.autoplay_run)
            case commands.TakeBack(moves):
                self._take_back(min(moves, self.game.moves))
            case commands.NoteHint():
                self._note_hint()
            case commands.NewGame():
                self._go(SwitchCause.NEW_GAME, switcher.new_game)
            case commands.ChooseSize(size, strict):
                self._go(SwitchCause.SIZE, lambda: switcher.choose(Ruleset(size, strict)))
            case commands.OpenLink(link):
                self._go(SwitchCause.LINK, lambda: switcher.open_link(link, self.clock.today()))
            case commands.Race() as race:
                self._go(SwitchCause.LINK, lambda: switcher.race(race, self.clock.today()))
            case commands.Practise(start, seed, mode, resume):
                self._go(SwitchCause.PRACTICE, lambda: switcher.play(mode, start, seed, resume=resume))
            case commands.PractiseAgain():
                if self.mode.repeats:
                    self.carry_out(commands.Practise(self.record.start, mode=PRACTICE))
            case commands.Resume(record):
                self._go(SwitchCause.RESUMED, lambda: switcher.resume(record))
            case commands.GoBack():
                if switcher.way_back:
                    self._go(SwitchCause.WENT_BACK, switcher.go_back)
            case commands.ChangeSettings(settings):
                self.saves.settings.change(settings)
            case commands.NoteProgress(topic, key, entry):
                self.saves.progress.offer(topic, key, entry)
            case commands.DismissDamage():
                self.saves.store.found_damage = False
            case commands.CatchUp():
                self._reread()
            case commands.PageHidden():
                self._stopwatch.stop()
            case commands.PageShown():
                self._stopwatch.run()
                self._reread()
            case _:
                assert_never(command)

    def _move(self, direction: Direction, pause: int | None, *, by_coach: bool) -> None:
        record, game, info = self.record, self.game, self.record.info
        if by_coach and not record.mode.allows_help:
            return
        pause, had_won = self._stopwatch.read() if pause is None else pause, record.won
        if not game.moves:
            pause = 0  # the first move starts the clock
        undone_line = record.undone_line()
        pause_code = move_time.code(pause)
        if record.at_limit or not game.move(direction, pause=pause_code):
            self._events.add(events.Blocked(direction))
            return
        if undone_line:
            self.saves.games.put(undone_line)
            self._events.add(events.LineKept())
        # As the turn keeps it, so that a replay shows the same splits.
        info.played += move_time.played(move_time.milliseconds(pause_code))
        record.note_move(by_coach=by_coach)
        self.goals.note_step()
        if not info.autoplayed and (self.goals.tally or info.top > self.goals.ladder.top(record.size)):
            self.goals.note_own_move(record, game.board, self.best, self.clock.now())
        if record.mode.sets_records and not info.autoplayed:
            info.raised_best |= self.saves.bests.offer(record.ruleset, game.score)
        self.switcher.note_move()
        self._stepped(just_won=not had_won and record.won)
        celebrate = self.just_won and not info.autoplayed and not info.celebrated
        info.celebrated |= celebrate
        history, index = game.history, game.moves - 1
        self._events.add(events.Moved(history.slide(index), history.turn(index), by_coach, celebrate))

    def _undo(self, press: str) -> None:
        if self.switcher.undo_changes_game:
            self._cross(press, SwitchCause.UNDO, "undo")
        elif self._counts(press):
            self._take_back(min(self.game.moves, 1))

    def _redo(self, press: str) -> None:
        game, had_won, elapsed = self.game, self.record.won, self.elapsed
        if self.switcher.redo_changes_game:
            self._cross(press, SwitchCause.REDO, "redo")
        elif self._counts(press) and game.redo():
            self.record.info.played = elapsed
            self._retraced(just_won=not had_won and self.record.won)
            self.goals.note_step()
            self._events.add(
                events.Redone(game.history.slide(game.moves - 1), game.history.turn(game.moves - 1))
            )

    def _cross(self, press: str, why: SwitchCause, arrival: str) -> None:
        if self._counts(press, changes_game=True):
            self._go(why, lambda: self.switcher.cross(arrival))
            self._run_changed_game = True

    def _counts(self, press: str, *, changes_game: bool = False) -> bool:
        return presses.counts(press, changes_game=changes_game, run_changed_game=self._run_changed_game)

    def _take_back(self, moves: int) -> None:
        if moves and self.mode.allows_undo:
            game, self.record.info.played = self.game, self.elapsed
            for _ in range(moves):
                game.undo()
            self.record.info.undos += 1
            self._retraced(just_won=False)
            self.goals.end_praise()
            self._events.add(events.Undone(game.history.slide(game.moves) if moves == 1 else None, moves))

    def _note_hint(self) -> None:
        if self.mode.allows_help and not self.record.info.hinted:
            self.record.info.hinted = True
            self.saves.games.put(self.record)

    def _retraced(self, *, just_won: bool) -> None:
        """Only its date tells other copies of an undo or a redo, so it rises even on a slow clock."""
        info, earlier = self.record.info, self.record.info.updated
        self._stepped(just_won=just_won)
        info.updated = max(info.updated, min(earlier + 1, LARGEST))

    def _stepped(self, *, just_won: bool) -> None:
        self.just_won, self._run_changed_game = just_won, False
        self.record.info.updated = now = self.clock.now()
        self._stopwatch.reset(now)
        self.saves.games.put(self.record)

    def _go(self, why: SwitchCause, switch: Callable[[], None]) -> None:
        record = self.record
        switch()
        if self.record is not record:
            self._arrive()
        self._events.add(events.Switched(why))

    def _arrive(self) -> None:
        """Another game is on the screen."""
        self.just_won = self._run_changed_game = False
        self._stopwatch.reset(self.clock.now())
        record, info = self.record, self.record.info
        self.goals.arrive(record, record.start.board, info.top, info.updated, self.best)
        self.saves.bests.recover(record.ruleset, info)

    # Before and after every change

    def _catch_up(self) -> None:
        record, navigation, best = self.record, self.saves.navigation, self.best
        self.switcher.catch_up()
        self.saves.bests.catch_up(self.record.ruleset)
        if self.record is not record:
            self._arrive()
        if self.record is not record or self.saves.navigation is not navigation or self.best != best:
            self._events.add(events.Refreshed())

    def _reread(self) -> None:
        """Take in what a move does not wait to read."""
        reached = self._reached()
        self.saves.settings.catch_up()
        self.goals.reread()
        if self._reached() != reached:
            self._events.add(events.Refreshed())

    def _reached(self) -> object:
        return self.goals.ladder.top(self.record.size), self.goals.tally and self.goals.tally.standing

    def _shown(self) -> object:
        buttons = self.switcher.can_undo, self.switcher.can_redo, self.switcher.way_back
        return self.record, self.best, self._reached(), buttons

    def _finish(self) -> None:
        self.revision += 1
        self.saves.save()
        if self.settings is not self._told_settings and self.settings != self._told_settings:
            self._events.add(events.SettingsChanged())
        troubles = self.troubles
        if troubles != self._told_troubles:
            self._events.add(events.TroublesChanged())
        self._told_settings, self._told_troubles = self.settings, troubles
        self._events.tell()
