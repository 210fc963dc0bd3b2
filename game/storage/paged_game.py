"""One open game in the store: a small head, rewritten on every move, and full pages of earlier turns.

Writing the head is the commit. It never refers to a page that is not yet written, and no page that it
refers to is ever rewritten, so stopping between any two writes leaves a whole game. A rival and a review
can be large, so each has a key of its own, which is written once.
"""

from __future__ import annotations

from contextlib import suppress
from itertools import count

from game.errors import Cause, ReadError
from game.formats import game_json, info_json
from game.formats.envelope import Fields, field
from game.formats.game_json import PackedGame
from game.formats.migrations import GAME, REVIEW, RIVAL
from game.rules.record import KeptReview, Record, Rival
from game.rules.timeline import PAGE, TURN_BYTES, Timeline
from game.storage.store import CheckedStore
from game.work import finished

PARTS = ("page", "rival", "review")
"""The keys that a game has beside its head begin with one of these, and its id."""


def head_name(game_id: str) -> str:
    return f"game:{game_id}"


def page_name(game_id: str, page: int) -> str:
    return f"page:{game_id}:{page}"


class PagedGame:
    """A record, and what of it is stored."""

    def __init__(self, record: Record, head: str | None = None, pages: int = 0) -> None:
        self.record = record
        self.head = head
        self.unsaved = head is None
        self._page_ends = [record.game.history.checkpoint(page + 1) for page in range(pages)]
        self._rival: Rival | None = record.rival if head else None
        self._review: KeptReview | None = record.review if head else None
        self._leftovers = False

    @classmethod
    def load(cls, store: CheckedStore, game_id: str, head: str | None) -> PagedGame | None:
        """The game with this head, or as much of its start as can be read."""
        try:
            fields = GAME.loads(head or "")
            tail, pages = PackedGame.parse(fields), field(fields, "pages", int)
            history = Timeline(tail.start)
            for page in range(pages):
                _append_page(history, store.text(page_name(game_id, page)))
            finished(game_json.extend(history, tail.turns))
            if tail.moves > len(history) or tail.info.id != game_id:
                raise ReadError(Cause.DAMAGED)
        except ReadError as error:
            return cls._rescue(store, game_id, head, error)
        record = tail.with_history(history)
        if "beat" in fields:
            record.rival = store.read(f"rival:{game_id}", RIVAL, info_json.parse_rival)
        if "reviewed" in fields:
            review = store.read(f"review:{game_id}", REVIEW, info_json.parse_review)
            record.review = review if review and review.moves == fields["reviewed"] else None
        return cls(record, head, pages)

    def save(self, store: CheckedStore) -> None:
        try:
            self._write_rival_and_review(store)
        finally:
            self._write_turns(store)  # even if there was no room for those
        if self._leftovers:
            self._remove_leftovers(store)
        self._leftovers = self.unsaved = False

    def _write_rival_and_review(self, store: CheckedStore) -> None:
        game_id, rival, review = self.record.info.id, self.record.rival, self.record.review
        if rival and rival is not self._rival:
            store.write(f"rival:{game_id}", RIVAL, info_json.rival_fields(rival))
        self._rival = rival
        if review and review is not self._review:
            store.write(f"review:{game_id}", REVIEW, info_json.review_fields(review))
        if self._review and not review:
            self._leftovers = True
        self._review = review

    def _write_turns(self, store: CheckedStore) -> None:
        history = self.record.game.history
        whole = len(history) // PAGE
        # A move after an undo replaces the checkpoints beyond it, and so outdates their pages.
        kept = min(len(self._page_ends), whole)
        while kept and history.checkpoint(kept) is not self._page_ends[kept - 1]:
            kept -= 1
        self._leftovers |= kept < len(self._page_ends)
        self._write_head(store, kept)
        if whole > kept:
            for page in range(kept, whole):
                store.write(page_name(self.record.info.id, page), GAME, self._page_fields(page))
            self._write_head(store, whole)

    def _write_head(self, store: CheckedStore, pages: int) -> None:
        record, history = self.record, self.record.game.history
        fields = game_json.heading(record)
        # Other tabs watch only the head, so it changes with the rival and the review.
        if record.rival:
            fields["beat"] = [record.rival.score, record.rival.checked]
        if record.review:
            fields["reviewed"] = record.review.moves
        fields["pages"] = pages
        fields["turns"] = game_json.turns_text(history.packed(pages * PAGE))
        self.head = store.write(head_name(record.info.id), GAME, fields)
        del self._page_ends[pages:]
        self._page_ends += [history.checkpoint(page + 1) for page in range(len(self._page_ends), pages)]

    def _page_fields(self, page: int) -> Fields:
        history = self.record.game.history
        # The first page repeats the heading, so that a game outlives the loss of its head.
        fields = game_json.heading(self.record) if page == 0 else {}
        fields["end"] = game_json.position_fields(history.checkpoint(page + 1))
        fields["turns"] = game_json.turns_text(history.packed(page * PAGE, (page + 1) * PAGE))
        return fields

    def _remove_leftovers(self, store: CheckedStore) -> None:
        game_id = self.record.info.id
        needed = {page_name(game_id, page) for page in range(len(self._page_ends))}
        if self.record.rival:
            needed.add(f"rival:{game_id}")
        if self.record.review:
            needed.add(f"review:{game_id}")
        for name in store.names():
            if owner(name, PARTS) == game_id and name not in needed:
                store.remove(name)

    @classmethod
    def _rescue(
        cls, store: CheckedStore, game_id: str, head: str | None, error: ReadError
    ) -> PagedGame | None:
        if head is not None:
            store.reject(head_name(game_id), head, error)
        if error.cause == Cause.NEWER:
            return None
        pages = _stored_pages(store, game_id)
        record, whole = _salvage(game_id, head or "", pages)
        for page in range(whole, len(pages)):
            store.reject(page_name(game_id, page), pages[page], error)
        if record is None:
            return None
        store.found_damage = True
        record.rival = store.read(f"rival:{game_id}", RIVAL, info_json.parse_rival)
        rescued = cls(record, head, whole)
        rescued.unsaved = rescued._leftovers = True
        return rescued


def owner(name: str, kinds: tuple[str, ...]) -> str | None:
    """The id of the game that this key belongs to, if it is a key of one of these kinds."""
    kind, _, rest = name.partition(":")
    game_id = rest.partition(":")[0]
    return game_id if kind in kinds and info_json.ID.fullmatch(game_id) else None


def _stored_pages(store: CheckedStore, game_id: str) -> list[str]:
    """Every page's text, in order; a missing one is empty."""
    names, pages = set(store.names()), []
    for page in count():
        # Two gaps in a row end it, in case a stray key has an absurd page number.
        if not names & {page_name(game_id, page), page_name(game_id, page + 1)}:
            break
        pages.append(store.text(page_name(game_id, page)) or "")
    return pages


def _append_page(history: Timeline, text: str | None) -> None:
    fields = GAME.loads(text or "")
    turns, end = game_json.parse_turns(fields), game_json.parse_position(field(fields, "end", dict))
    if len(turns) != PAGE * TURN_BYTES or end.board.size != history.start.board.size:
        raise ReadError(Cause.DAMAGED)
    history.append_page(turns, end)


def _salvage(game_id: str, head: str, pages: list[str]) -> tuple[Record | None, int]:
    """The valid start of a damaged game, and how many of its pages are whole."""
    head_fields = GAME.salvaged(head)
    for fields in (head_fields, GAME.salvaged(pages[0] if pages else "")):
        with suppress(ReadError):
            heading = PackedGame.salvage(fields, game_id)
            break
    else:
        return None, 0
    claimed = head_fields.get("pages")
    if type(claimed) is int and claimed >= 0:
        pages = [*pages, ""][:claimed]
    history, whole = Timeline(heading.start), 0
    with suppress(ReadError):
        for text in pages:
            _append_page(history, text)
            whole += 1
    rest = GAME.salvaged(pages[whole]) if whole < len(pages) else head_fields
    with suppress(ReadError):
        finished(game_json.extend(history, game_json.parse_turns(rest)))
    if fields is not head_fields:
        heading = heading._replace(moves=len(history))  # a page's cursor is long out of date
    record = heading.with_history(history)
    record.distrust()
    return record, whole
