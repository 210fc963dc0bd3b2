"""What `core` needs of the things that it is handed. Only the type checker reads this file.

Under Pyodide they come from `rules` and `storage`, and under MicroPython from `quick_start`.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypedDict, TypeVar

from game.core.modes import Mode

Cells = tuple[int, ...]
Motions = Sequence[tuple[int, int, bool]]
"""Each tile's source and target cell, and whether it merged."""
Fields = dict[str, Any]


class BoardLike(Protocol):
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def cells(self) -> Cells: ...


class SlideLike(Protocol):
    @property
    def points(self) -> int: ...
    @property
    def motions(self) -> Motions: ...


class RecordLike(Protocol):
    """A game, as `rules/record.py` has it."""

    @property
    def id(self) -> str: ...
    @property
    def mode(self) -> Mode: ...
    @property
    def ruleset(self) -> Any:
        """Its size, and whether it is strict. As text, it names the slot of that ordinary game."""

    @property
    def slot(self) -> str | None: ...
    @property
    def seed(self) -> int: ...
    @property
    def start(self) -> object: ...
    @property
    def moves(self) -> int: ...
    @property
    def length(self) -> int: ...
    @property
    def over(self) -> bool: ...
    @property
    def in_progress(self) -> bool: ...


_Game = TypeVar("_Game")


class GameStore(Protocol[_Game]):
    def get(self, game_id: str) -> _Game | None: ...
    def put(self, record: _Game) -> None: ...


class Achievements(Protocol):
    """The player's progress, as `storage/progress.py` keeps it: in each topic, a rank and a text by key."""

    def read(self, topic: str) -> Mapping[str, tuple[int, str]]: ...
    def keep(self, topic: str, key: str, rank: int | None) -> None:
        """None drops the key."""


class Scene(TypedDict):
    """All that the main screen shows of a game."""

    board: BoardLike
    score: int
    best: int
    moves: int
    mode: Mode
    hints_stay_on: bool
    goal: int
    won: bool
    just_won: bool
    celebrated: bool
    over: bool
    new_best: bool
    coach_move: int
    """The number of autoplay's first move, or 0."""
    rival: tuple[int, Sequence[int]] | None
    """The score to beat and, if it was checked, the rival's score before and after each move."""
    top_tile: int
    """The largest that the player has made on this size, or 0."""
    first_tile: int
    """A tile that the player made for the first time a moment ago, or 0."""
    just_reached: bool
    """Whether this very move made such a tile, or a practice's target."""
    tally: tuple[int, int, int] | None
    """Of a practice: its target, the tries that made it, and all tries."""
    waiting: tuple[bool, bool] | None
    """For a player who comes back to a game that ended: whether today's puzzle waits, and any mistake."""
    can_undo: bool
    can_redo: bool
    undo_changes_game: bool
    has_way_back: bool
    replaced_a_game: bool
