"""Two copies of one game, from tabs, devices or backups: when they are one, and what that one is.

No copy replaces a longer one. Where two went different ways, both are kept, unless the player took the
shorter one's last moves back and made the others in their place.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from game.formats.game_json import PackedGame
from game.formats.summary import Summary
from game.rules.record import Facts, KeptReview, Record, goes_on_from
from game.rules.timeline import UNTIMED, unpacked


class Entry(NamedTuple):
    """A checked game in its compact form, so that ten thousand of them fit in memory."""

    summary: Summary
    game: PackedGame

    @classmethod
    def of(cls, record: Record) -> Entry:
        return cls(Summary.of(record), PackedGame.of(record))

    @property
    def facts(self) -> Facts:
        return self.game.facts

    @property
    def id(self) -> str:
        return self.game.facts.id

    def with_facts(self, facts: Facts) -> Entry:
        return Entry(self.summary._replace(facts=facts), self.game._replace(facts=facts))

    def with_id(self, game_id: str) -> Entry:
        return self.with_facts(replace(self.facts, id=game_id))

    def with_review(self, review: KeptReview | None) -> Entry:
        accuracy, habit = (review.accuracy, review.habit) if review else (None, "")
        return Entry(self.summary._replace(accuracy=accuracy, habit=habit), self.game._replace(review=review))


def contains(game: PackedGame, other: PackedGame) -> bool:
    """Whether this game has every move of the other."""
    return _same_deal(game, other) and goes_on_from(game.turns, other.turns)


def covers(game: PackedGame, other: PackedGame) -> bool:
    """Whether the other has nothing that is worth keeping beside this game."""
    replaces = _same_deal(game, other) and _descends(game, other) and len(game.turns) >= len(other.turns)
    return replaces or contains(game, other)


def match(entry: Entry, relatives: Iterable[Entry]) -> Entry | None:
    """The one of these that can be joined with the entry: for choice, one that loses nothing by it."""
    ordered = sorted(relatives, key=lambda relative: (relative.id != entry.id, relative.id))
    covering = (relative for relative in ordered if covers(relative.game, entry.game))
    covered = (relative for relative in ordered if covers(entry.game, relative.game))
    return next(covering, None) or next(covered, None)


def joined(ours: Entry, theirs: Entry) -> Entry:
    """Two copies of which one covers the other, as one, under our id. It is deleted only if both are."""
    if ours.facts.mode.playable and not theirs.facts.mode.playable:
        return ours  # a replay of the player's own game
    fuller, other = (ours, theirs) if covers(ours.game, theirs.game) else (theirs, ours)
    same_moves = contains(other.game, fuller.game)
    one_line = contains(fuller.game, other.game)
    place = _further(ours, theirs) if one_line else fuller  # the cursor must stand on the line that is kept
    facts = replace(
        fuller.facts.joined(other.facts),
        id=ours.id,
        name=ours.facts.name or theirs.facts.name,
        deleted=ours.facts.deleted if theirs.facts.deleted else 0,
    )
    game = fuller.game._replace(moves=place.game.moves, rival=ours.game.rival or theirs.game.rival)
    # A copy from a link knows no pauses, and one from a replay file knows no seed.
    if one_line:
        game = game._replace(turns=_with_pauses(game.turns, other.game.turns))
    if same_moves and other.facts.seeded and not facts.seeded:
        game, facts.seeded = game._replace(seed=other.game.seed), True
    summary = place.summary._replace(length=fuller.summary.length)
    review = fuller.game.review or (other.game.review if same_moves else None)
    return Entry(summary, game).with_facts(facts).with_review(review)


def updated(opened: Entry, archived: Entry) -> Entry:
    """An open game joined with the copy that it was opened from. The open one knows if it is deleted."""
    entry = joined(opened, archived)
    return entry.with_facts(replace(entry.facts, deleted=opened.facts.deleted))


def _further(ours: Entry, theirs: Entry) -> Entry:
    """The copy whose cursor is kept. Ours moves only forward, and only for play that we have not seen."""
    unseen_moves = len(theirs.game.turns) > len(ours.game.turns) and not _descends(ours.game, theirs.game)
    news = unseen_moves or theirs.facts.updated > ours.facts.updated
    return theirs if news and theirs.game.moves > ours.game.moves else ours


def _with_pauses(turns: bytes, opening: bytes) -> bytes:
    """These turns, timed by another copy of their opening wherever they are not timed themselves."""
    if turns.startswith(opening):
        return turns
    pairs = zip(unpacked(turns), unpacked(opening), strict=False)
    timed = b"".join((other if turn.pause == UNTIMED else turn).packed() for turn, other in pairs)
    return timed + turns[len(opening) :]


def _same_deal(game: PackedGame, other: PackedGame) -> bool:
    both_seeded = game.facts.seeded and other.facts.seeded
    return game.start == other.start and (game.seed == other.seed or not both_seeded)


def _descends(game: PackedGame, other: PackedGame) -> bool:
    """Whether this game was once the other, and has been played on from there."""
    if not other.sittings:
        return False
    last = max(other.sittings, key=other.sittings.__getitem__)
    return game.sittings.get(last, -1) >= other.sittings[last]
