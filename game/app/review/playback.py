"""Playing a recorded game back: where to jump, when each move came, and which one is due."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from game.app.play.splits import FIRST_TILE, difference
from game.core.sliding import face
from game.rules import move_time
from game.rules.game import Game
from game.work import Work

_FIRST_MILESTONE = 3
_TURNS_IN_A_STEP = 128


def milestones(game: Game) -> Work[dict[int, int]]:
    """Each new top tile, and the move that made it."""
    first, last = max(max(game.history.start.board.cells) + 1, _FIRST_MILESTONE), max(game.board.cells)
    found = {}
    for power in range(first, last + 1):
        found[face(power)] = game.history.first_with(face(power)) or 0
        yield power / last
    return found


def times(game: Game) -> Work[list[int]]:
    """The milliseconds played by each position, as the game's clock counts. Empty for an untimed game."""
    elapsed = [0]
    for number, turn in enumerate(game.history.turns(0, game.moves)):
        elapsed.append(elapsed[-1] + move_time.played(move_time.milliseconds(turn.pause)))
        if number % _TURNS_IN_A_STEP == 0:
            yield number / game.moves
    return elapsed if elapsed[-1] else []


class Split(NamedTuple):
    tile: int
    moves: int
    milliseconds: int
    since_last: int


def splits(milestones: Mapping[int, int], times: Sequence[int]) -> list[Split]:
    """The time to each new top tile. Empty for an untimed game."""
    found, last = [], 0
    for tile, moves in milestones.items():
        if times and tile >= FIRST_TILE:
            found.append(Split(tile, moves, times[moves], difference(times[moves], last)))
            last = times[moves]
    return found


def stop_before(stops: Iterable[int], moves: int) -> int:
    return max((stop for stop in stops if stop < moves), default=0)


def stop_after(stops: Iterable[int], moves: int, last: int) -> int:
    return min((stop for stop in stops if stop > moves), default=last)


class Playhead:
    """Turns passing time into moves. A slow device or a fast speed skips moves, and never falls behind."""

    def __init__(self, moves: int) -> None:
        self.moves = moves
        self._spare = 0.0  # seconds since the move on show was due

    def at_rate(self, seconds: float, moves_a_second: int) -> int:
        steps, self._spare = divmod(min(self._spare, 1 / moves_a_second) + seconds, 1 / moves_a_second)
        self.moves += int(steps)
        return self.moves

    def at_real_pace(self, seconds: float, elapsed: Sequence[int]) -> int:
        now = elapsed[self.moves] + (self._spare + seconds) * 1000
        self.moves = bisect_right(elapsed, now) - 1
        self._spare = (now - elapsed[self.moves]) / 1000
        return self.moves
