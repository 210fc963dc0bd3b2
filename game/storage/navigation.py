"""Which game is on the screen, which ones wait, and the way back from a new game."""

from __future__ import annotations

from game.errors import ReadError
from game.formats.envelope import Fields, field
from game.formats.game_json import ID
from game.rules.record import CLASSIC, DAILY, Record

TRAIL_LENGTH = 5
"""How many changes of game Undo can take back. Earlier games are in the archive."""


def seat_of(record: Record) -> str | None:
    """Each size keeps one game in progress, and so does each day."""
    return {CLASSIC: str(record.game.board.size), DAILY: daily_seat(record.facts.day)}.get(record.facts.kind)


def daily_seat(day: str) -> str:
    return f"{DAILY}:{day}"


class Table:
    def __init__(self) -> None:
        self.current = ""
        self.seats: dict[str, str] = {}
        self.trail: list[str] = []
        # Games that Undo left, each with the move of the earlier game from which Redo returns to it.
        self.undone: list[tuple[str, int]] = []

    def show(self, record: Record) -> None:
        self.current = record.facts.id
        self.trail = [game_id for game_id in self.trail if game_id != self.current][-TRAIL_LENGTH:]
        if seat := seat_of(record):
            self.seats[seat] = self.current
        # Of the days, only the latest keeps its seat while another game is on the screen.
        for day in sorted(seat for seat in self.seats if seat.startswith(DAILY))[:-1]:
            if self.seats[day] != self.current:
                del self.seats[day]

    def held(self) -> set[str]:
        """The games that must stay at hand."""
        return {self.current, *self.seats.values(), *self.trail, *(game_id for game_id, _ in self.undone)}

    def forget(self, game_id: str) -> None:
        self.seats = {seat: seated for seat, seated in self.seats.items() if seated != game_id}
        self.trail = [earlier for earlier in self.trail if earlier != game_id]
        self.undone = [later for later in self.undone if later[0] != game_id]

    def fields(self) -> Fields:
        undone = [{"id": game_id, "moves": moves} for game_id, moves in self.undone]
        return {"current": self.current, "seats": dict(self.seats), "trail": self.trail[:], "undone": undone}

    @classmethod
    def parse(cls, fields: Fields) -> Table:
        table = cls()
        table.current = field(fields, "current", str)
        table.seats = dict(field(fields, "seats", dict))
        table.trail = list(field(fields, "trail", list))
        for later in field(fields, "undone", list):
            if not isinstance(later, dict):
                raise ReadError("damaged")
            table.undone.append((field(later, "id", str), field(later, "moves", int)))
        ids = [table.current, *table.seats.values(), *table.trail, *(later[0] for later in table.undone)]
        if not all(isinstance(game_id, str) and ID.fullmatch(game_id) for game_id in ids):
            raise ReadError("damaged")
        return table
