"""A game together with what is known about how it was played."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from game.core.modes import CLASSIC, IMPORTED, Mode
from game.rules.board import Size
from game.rules.game import Game
from game.rules.ruleset import Ruleset
from game.rules.timeline import TURN_BYTES, Position, Timeline
from game.work import Work

VISITS_KEPT = 12
RIVAL_MOVES_KEPT = 30_000
LONG_LINE = 20
"""This many undone moves are worth keeping when another move takes their place."""
_ONLY_RISING = (
    *("updated", "played", "undos", "peak", "clean_peak", "top"),
    *("hinted", "celebrated", "ended", "raised_best", "mine", "always_listed"),
)
_LOWEST_BIT = bytes(byte & 1 for byte in range(256))


class Outcome(Enum):
    PLAYING = ""
    WON = "won"  # on the winning move alone
    OVER = "over"
    WON_OVER = "won-over"


@dataclass
class GameInfo:
    """What is known about a game, beside its moves. Times are milliseconds; dates count from 1970.

    It is stored as `facts`, and a save that lacks a field gets its default.
    """

    id: str
    mode: Mode = CLASSIC
    started: int = 0
    updated: int = 0
    deleted: int = 0
    played: int = 0
    undos: int = 0
    # What was reached while the game counted towards records. Undo takes none of it away.
    peak: int = 0
    clean_peak: int = 0  # before any undo or hint
    top: int = 0
    ended: bool = False
    raised_best: bool = False
    # Move numbers, or 0: autoplay's first move, and the two ends of its latest run.
    coach_move: int = 0
    run_first: int = 0
    run_last: int = 0
    hinted: bool = False
    celebrated: bool = False
    seeded: bool = True  # whether the tiles came from the game's seed
    # An imported replay's name, and whether the player says that they played it.
    name: str = ""
    mine: bool = False
    always_listed: bool = False  # even without a move

    @property
    def autoplayed(self) -> bool:
        return self.coach_move > 0

    def joined(self, other: GameInfo) -> GameInfo:
        """This game's info, with what another copy of the game knows."""
        greater = {name: max(getattr(self, name), getattr(other, name)) for name in _ONLY_RISING}
        return replace(self, **greater)


class Rival(NamedTuple):
    """The score to beat. One that comes from a checked game has the score before and after each move."""

    score: int
    scores: tuple[int, ...] = ()

    @classmethod
    def of(cls, game: Game) -> Work[Rival]:
        scores = []
        for moves in range(min(game.moves, RIVAL_MOVES_KEPT) + 1):
            scores.append(game.history.position(moves).score)
            if moves % 64 == 63:
                yield moves / game.moves
        return cls(game.score, tuple(scores))

    @property
    def checked(self) -> bool:
        return bool(self.scores)


class KeptReview(NamedTuple):
    """A finished review of a game's first `moves`. Only the coach reads `version` and `text`."""

    version: int
    text: str
    moves: int
    accuracy: float | None
    habit: str


@dataclass(eq=False)
class Record:
    game: Game
    info: GameInfo
    rival: Rival | None = None
    review: KeptReview | None = None
    # Where the moves came from: for each visit, how many had ever been made when it made its last.
    # It tells a copy whose moves the player took back from one that went its own way.
    moves_by_visit: dict[str, int] = field(default_factory=dict)
    _visit: str = field(default="", init=False)

    @classmethod
    def begun(cls, game: Game, mode: Mode, now: int) -> Record:
        return cls(game, GameInfo(_random_name(6), mode, started=now, updated=now))

    @classmethod
    def imported(cls, history: Timeline, seed: int | None, played: int = 0) -> Record:
        """The record of someone's replay."""
        info = GameInfo(_random_name(6), IMPORTED, played=played, seeded=seed is not None)
        return cls(Game.resumed(history, seed or 0, len(history)), info)

    @property
    def id(self) -> str:
        return self.info.id

    @property
    def seed(self) -> int:
        return self.game.seed

    @property
    def start(self) -> Position:
        return self.game.history.start

    @property
    def moves(self) -> int:
        return self.game.moves

    @property
    def length(self) -> int:
        """The number of moves, with those that can be redone."""
        return len(self.game.history)

    @cached_property
    def mode(self) -> Mode:
        return self.info.mode

    @cached_property
    def size(self) -> Size:
        return self.game.history.start.board.size

    @cached_property
    def ruleset(self) -> Ruleset:
        return Ruleset.of(self.size, self.mode)

    @cached_property
    def slot(self) -> str | None:
        return self.mode.slot(self.size, self.start.board.cells, self.seed)

    @cached_property
    def goal(self) -> int:
        return self.mode.goal or self.size.goal

    @property
    def won(self) -> bool:
        """Whether the goal was made. A start that held it wins nothing."""
        return self.game.board.top >= self.goal > self.game.history.start.board.top

    @property
    def moves_left(self) -> int | None:
        return max(self.mode.move_limit - self.game.moves, 0) if self.mode.move_limit else None

    @property
    def at_limit(self) -> bool:
        """Whether the mode allows no further move, whatever the board does."""
        return self.moves_left == 0 or (self.mode.goal > 0 and self.won)

    @property
    def over(self) -> bool:
        return self.at_limit or self.game.over

    @property
    def open_to_help(self) -> bool:
        """Whether the coach may look at this game, also from the viewer or the editor."""
        return self.mode.allows_help or self.over

    @property
    def touched(self) -> bool:
        return len(self.game.history) > 0

    @property
    def in_progress(self) -> bool:
        return self.touched and not self.over

    @property
    def listed(self) -> bool:
        """Whether this game belongs in History."""
        return (self.touched or self.info.always_listed) and self.mode.listed

    @property
    def autoplay_run(self) -> int:
        """How many of the latest moves the coach made in a row."""
        info, moves = self.info, self.game.moves
        return moves - info.run_first + 1 if 0 < info.run_first <= moves <= info.run_last else 0

    def note_move(self, *, by_coach: bool) -> None:
        """Take in the move that was just made."""
        self.review = None
        self._note_visit()
        self._note_mover(by_coach=by_coach)
        info, game = self.info, self.game
        if self.mode.sets_records and not info.autoplayed:
            info.peak = max(info.peak, game.score)
            info.top = max(info.top, game.board.top)
            if 0 not in game.board.cells and game.over:
                info.ended = True
            if not info.undos and not info.hinted:
                info.clean_peak = info.peak

    def branched(self) -> Record:
        """The same moves under a new id, for a game that went two ways."""
        return replace(self, info=replace(self.info, id=branch_id(self.info.id)))

    def standing_at(self, moves: int) -> Record:
        """A copy of this game, standing after so many moves, which later play leaves alone."""
        game = Game.resumed(self.game.history.copy(), self.seed, moves)
        return replace(self, game=game, info=replace(self.info), moves_by_visit=dict(self.moves_by_visit))

    def undone_line(self) -> Record | None:
        """The game as it was before Undo, as a branch, if it should outlast the next move."""
        moves, length, info = self.moves, self.length, self.info
        if moves == length or not self.mode.listed:
            return None
        only_autoplay = 0 < info.run_first <= moves + 1 and info.run_last == length
        is_long = length - moves >= LONG_LINE and not only_autoplay
        is_finished = self.game.history.position(length).board.stuck
        return self.standing_at(length).branched() if is_long or is_finished else None

    def distrust(self) -> None:
        """After damage, claim no more than the moves that are left can show."""
        info, end = self.info, self.game.history.position(len(self.game.history))
        info.peak = min(info.peak, end.score)
        info.clean_peak = min(info.clean_peak, end.score)
        info.top = min(info.top, end.board.top)
        self.moves_by_visit = {}

    def _note_visit(self) -> None:
        self._visit = self._visit or _random_name(4)
        self.moves_by_visit[self._visit] = max(self.moves_by_visit.values(), default=0) + 1
        if len(self.moves_by_visit) > VISITS_KEPT:
            del self.moves_by_visit[min(self.moves_by_visit, key=self.moves_by_visit.__getitem__)]

    def _note_mover(self, *, by_coach: bool) -> None:
        info, number = self.info, self.game.moves
        if number <= info.coach_move:
            # The coach's moves were taken back and are now replaced. Seeing them was a hint, no more.
            info.coach_move, info.hinted = 0, True
        info.run_last = min(info.run_last, number - 1)
        if by_coach:
            info.coach_move = info.coach_move or number
            if not 0 < info.run_first <= info.run_last == number - 1:
                info.run_first = number
            info.run_last = number


def family(game_id: str) -> str:
    """What the ids of a game and of all its branches begin with."""
    return game_id.partition("-")[0]


def branch_id(game_id: str) -> str:
    return f"{family(game_id)}-{_random_name(4)}"


def goes_on_from(turns: bytes, opening: bytes) -> bool:
    """Whether these packed turns begin with all of those, however long the player paused."""
    last_bytes, middle_bytes = slice(2, len(opening), TURN_BYTES), slice(1, len(opening), TURN_BYTES)
    if turns[last_bytes] != opening[last_bytes]:
        return False
    return turns[middle_bytes].translate(_LOWEST_BIT) == opening[middle_bytes].translate(_LOWEST_BIT)


def _random_name(length: int) -> str:
    return os.urandom(length).hex()
