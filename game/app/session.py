"""Applies the player's commands. It is handed a store and a clock, and knows nothing of the page."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from game.rules import chance, move_time
from game.rules.board import STANDARD, Board, Direction, Size
from game.rules.game import Game
from game.rules.record import CLASSIC, DAILY, PRACTICE, Record
from game.rules.timeline import Position, Timeline
from game.storage.saves import Saves
from game.storage.slots import daily_seat, seat_of
from game.storage.store import Store


class Clock(Protocol):
    def now(self) -> int:
        """Milliseconds since 1970."""

    def today(self) -> str:
        """The player's calendar date, as 2026-01-31."""


class Session:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.saves = Saves(store)
        self.clock = clock
        self._show(self.saves.current() or self._dealt(STANDARD))
        self.saves.save()

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def best(self) -> int:
        return self.saves.bests[self.game.board.size]

    @property
    def can_undo(self) -> bool:
        return bool(self.game.moves or self.saves.table.trail)

    @property
    def can_redo(self) -> bool:
        return self.game.moves < len(self.game.history) or self._redo_changes_game()

    @property
    def message(self) -> str:
        """`won` on the winning move alone; `over` or `won-over` when no move is left."""
        if self.game.over:
            return "won-over" if self.game.won else "over"
        return "won" if self._just_won else ""

    def catch_up(self) -> None:
        """Follow whatever another tab has done."""
        record = self.saves.current() or self.record
        self.saves.bests.catch_up(record.game.board.size)
        if record is not self.record or record.facts.id != self.saves.table.current:
            self._show(record)

    def move(self, direction: Direction, *, by_coach: bool = False) -> bool:
        with self._command():
            game, facts, now = self.game, self.record.facts, self.clock.now()
            pause, had_won = now - self._since, game.won
            if moved := game.move(direction, pause=move_time.code(pause)):
                facts.played += move_time.played(pause)
                facts.note_move(game, by_coach=by_coach)
                self.saves.bests.offer(game.board.size, facts.peak)
                self.saves.table.undone = []
                self._stepped(had_won)
            return moved

    def undo(self, moves: int = 1, *, past_start: bool = True) -> bool:
        """Take moves back; from the first position, take back the change of game that led to it."""
        with self._command():
            table = self.saves.table
            if taken := sum(self.game.undo() for _ in range(moves)):
                self.record.facts.undos += taken
                self._stepped(had_won=True)
                return True
            while past_start and table.trail:
                if earlier := self.saves.shelf.get(table.trail.pop()):
                    table.undone.append((table.current, earlier.game.moves))
                    self._give_back_seat()
                    self._show(earlier)
                    return True
            return False

    def redo(self, *, past_end: bool = True) -> bool:
        with self._command():
            table, had_won = self.saves.table, self.game.won
            if self._redo_changes_game():
                if later := past_end and self.saves.shelf.get(table.undone.pop()[0]):
                    table.trail.append(table.current)
                    self._show(later)
                return bool(later)
            if redone := self.game.redo():
                self._stepped(had_won)
            return redone

    def new_game(self) -> None:
        with self._command():
            self._switch(self._dealt(self.game.board.size))

    def choose_size(self, size: Size) -> None:
        """Go to this size's game in progress, or deal one."""
        with self._command():
            self._switch(self._seated(str(size)) or self._dealt(size))

    def leave(self) -> None:
        """Go back to the ordinary game that was on the screen last."""
        earlier = map(self.saves.shelf.get, reversed(self.saves.table.trail))
        sizes = (record.game.board.size for record in earlier if record and record.facts.kind == CLASSIC)
        self.choose_size(next(sizes, STANDARD))

    def play_seed(self, size: Size, seed: int) -> None:
        """Start this seed's game, unless it is the one in progress."""
        with self._command():
            seated = self._seated(str(size))
            in_progress = seated if seated and seated.game.seed == seed and not seated.game.over else None
            self._switch(in_progress or self._dealt(size, seed))

    def play_daily(self) -> None:
        with self._command():
            day = self.clock.today()
            seated = self._seated(daily_seat(day))
            self._switch(seated or Record.begun(Game(daily_seed(day)), DAILY, self.clock.now(), day))

    def play_board(self, board: Board, seed: int | None) -> None:
        """Practise a link's position, unless that is what is being played."""
        self.catch_up()
        same = self.game.history.start == Position(board) and seed in (None, self.game.seed)
        if self.record.facts.kind != PRACTICE or not same or self.game.over:
            self.practise(Position(board), seed)

    def practise(self, start: Position, seed: int | None = None) -> None:
        game = Game.resumed(Timeline(start), chance.random_seed() if seed is None else seed, 0)
        self.resume(Record.begun(game, PRACTICE, self.clock.now()))

    def resume(self, record: Record) -> None:
        with self._command():
            self._switch(self.saves.shelf.get(record.facts.id) or record)

    def offer_seat(self, record: Record) -> bool:
        """Make this a game in progress, unless that would push another aside."""
        if seat := seat_of(record):
            seated = self._seated(seat)
            if seated and seated.worth_keeping:
                return False
            self.saves.shelf.put(record)
            self.saves.table.seats[seat] = record.facts.id
        return True

    def mark(self, fact: str) -> None:
        """Remember that this game was `hinted` or `celebrated`."""
        with self._command():
            setattr(self.record.facts, fact, True)
            self.saves.shelf.put(self.record)

    @contextmanager
    def _command(self) -> Iterator[None]:
        """A command acts on the newest stored state, so a stale tab cannot overwrite it."""
        self.catch_up()
        yield
        self.saves.save()

    def _dealt(self, size: Size, seed: int | None = None) -> Record:
        return Record.begun(Game(seed, *size), CLASSIC, self.clock.now())

    def _seated(self, seat: str) -> Record | None:
        game_id = self.saves.table.seats.get(seat)
        return self.saves.shelf.get(game_id) if game_id else None

    def _give_back_seat(self) -> None:
        """A deal that is taken back untouched makes room for the game that it pushed aside."""
        if not self.record.worth_keeping:
            earlier = filter(None, map(self.saves.shelf.get, reversed(self.saves.table.trail)))
            if pushed := next(
                (record for record in earlier if seat_of(record) == seat_of(self.record)), None
            ):
                self.offer_seat(pushed)

    def _redo_changes_game(self) -> bool:
        undone = self.saves.table.undone
        return bool(undone) and undone[-1][1] == self.game.moves

    def _stepped(self, had_won: bool) -> None:
        self._just_won = self.game.won and not had_won
        self._since = self.record.facts.updated = self.clock.now()
        self.saves.shelf.put(self.record)

    def _switch(self, record: Record) -> None:
        if record is not self.record:
            if self.record.worth_keeping:
                self.saves.table.trail.append(self.record.facts.id)
            self.saves.table.undone = []
            self._show(record)

    def _show(self, record: Record) -> None:
        if self.saves.shelf.get(record.facts.id) is None:
            self.saves.shelf.put(record)
        self.saves.table.show(record)
        self.saves.bests.offer(record.game.board.size, record.facts.peak)
        self.record = record
        self._just_won = False
        self._since = self.clock.now()


def daily_seed(day: str) -> int:
    """2026-01-31 plays seed 20260131."""
    return int(day.replace("-", ""))
