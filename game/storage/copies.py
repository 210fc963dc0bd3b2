"""Two copies of one game, from tabs, devices or backups: when they are one, and what that one is.

What the player did last decides. Where two went different ways, both are kept, unless the player took back
the last few moves of an unfinished one, and made the other's in their place.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from game.formats.game_json import PackedGame
from game.formats.summary import Summary
from game.rules.record import LONG_LINE, GameInfo, KeptReview, Record, goes_on_from
from game.rules.timeline import TURN_BYTES, UNTIMED, unpacked


class Entry(NamedTuple):
    """A checked game in its compact form, so that ten thousand of them fit in memory."""

    summary: Summary
    game: PackedGame

    @classmethod
    def of(cls, record: Record) -> Entry:
        return cls(Summary.of(record), PackedGame.of(record))

    @property
    def info(self) -> GameInfo:
        return self.game.info

    @property
    def id(self) -> str:
        return self.game.info.id

    def with_info(self, info: GameInfo) -> Entry:
        return Entry(self.summary._replace(info=info), self.game._replace(info=info))

    def with_id(self, game_id: str) -> Entry:
        return self.with_info(replace(self.info, id=game_id))

    def with_review(self, review: KeptReview | None) -> Entry:
        accuracy, habit = (review.accuracy, review.habit) if review else (None, "")
        return Entry(self.summary._replace(accuracy=accuracy, habit=habit), self.game._replace(review=review))


def contains(game: PackedGame, other: PackedGame) -> bool:
    """Whether this game has every move of the other."""
    return _same_deal(game, other) and goes_on_from(game.turns, other.turns)


def succeeds(game: PackedGame, other: PackedGame) -> bool:
    """Whether this game was once the other, and has had a move since."""
    return _same_deal(game, other) and _descends(game, other) and not _descends(other, game)


def covers(game: PackedGame, other: Entry) -> bool:
    """Whether the other has nothing that is worth keeping beside this game."""
    if contains(game, other.game):
        return True
    summary = other.summary
    may_be_finished = summary.over or (other.info.ended and summary.moves < summary.length)
    all_but_a_few = other.game.turns[: -(LONG_LINE - 1) * TURN_BYTES]
    return succeeds(game, other.game) and not may_be_finished and goes_on_from(game.turns, all_but_a_few)


def match(entry: Entry, relatives: Iterable[Entry]) -> Entry | None:
    """The one of these that can be joined with the entry: for choice, one that loses nothing by it."""
    ordered = sorted(relatives, key=lambda relative: (relative.id != entry.id, relative.id))
    covering = (relative for relative in ordered if covers(relative.game, entry))
    covered = (relative for relative in ordered if covers(entry.game, relative))
    return next(covering, None) or next(covered, None)


def joined(ours: Entry, theirs: Entry) -> Entry:
    """Two copies of which one covers the other, as one, under our id. It is deleted only if both are."""
    if ours.info.mode.playable and not theirs.info.mode.playable:
        return ours  # a replay of the player's own game
    fuller, other = (ours, theirs) if covers(ours.game, theirs) else (theirs, ours)
    same_moves = contains(other.game, fuller.game)
    one_line = contains(fuller.game, other.game)
    place = _later(ours, theirs) if one_line else fuller  # the cursor must stand on the line that is kept
    info = replace(
        fuller.info.joined(other.info),
        id=ours.id,
        name=ours.info.name or theirs.info.name,
        deleted=ours.info.deleted if theirs.info.deleted else 0,
    )
    game = fuller.game._replace(moves=place.game.moves, rival=ours.game.rival or theirs.game.rival)
    if succeeds(place.game, fuller.game):
        game = game._replace(moves_by_visit=place.game.moves_by_visit)
    # A copy from a link knows no pauses, and one from a replay file knows no seed.
    game = game._replace(turns=_with_pauses(game.turns, other.game.turns))
    if same_moves and other.info.seeded and not info.seeded:
        game, info.seeded = game._replace(seed=other.game.seed), True
    summary = place.summary._replace(length=fuller.summary.length)
    review = fuller.game.review or (other.game.review if same_moves else None)
    return Entry(summary, game).with_info(info).with_review(review)


def updated(opened: Entry, archived: Entry) -> Entry:
    """An open game joined with the copy that it was opened from. The open one knows if it is deleted."""
    entry = joined(opened, archived)
    return entry.with_info(replace(entry.info, deleted=opened.info.deleted))


def _later(ours: Entry, theirs: Entry) -> Entry:
    """The copy whose cursor is kept: the one with moves that the other never saw, or the last used."""
    if succeeds(ours.game, theirs.game):
        return ours
    if succeeds(theirs.game, ours.game):
        return theirs
    is_newer, extra = theirs.info.updated > ours.info.updated, theirs.summary.length - ours.summary.length
    if extra and not _descends(ours.game, theirs.game):
        # Each was played by itself, so neither takes the other's moves back.
        return theirs if (is_newer or extra > 0) and theirs.game.moves > ours.game.moves else ours
    return theirs if is_newer else ours


def _with_pauses(turns: bytes, others: bytes) -> bytes:
    """These turns, timed by another copy wherever they are not timed themselves, until the two part."""
    if turns.startswith(others):
        return turns
    both = zip(unpacked(turns), unpacked(others), strict=False)
    pairs = takewhile(lambda pair: pair[0]._replace(pause=pair[1].pause) == pair[1], both)
    timed = b"".join((other if turn.pause == UNTIMED else turn).packed() for turn, other in pairs)
    return timed + turns[len(timed) :]


def _same_deal(game: PackedGame, other: PackedGame) -> bool:
    both_seeded = game.info.seeded and other.info.seeded
    return game.start == other.start and (game.seed == other.seed or not both_seeded)


def _descends(game: PackedGame, other: PackedGame) -> bool:
    """Whether this game was once the other, and has been played on from there."""
    if not other.moves_by_visit:
        return False
    last = max(other.moves_by_visit, key=other.moves_by_visit.__getitem__)
    return game.moves_by_visit.get(last, -1) >= other.moves_by_visit[last]
