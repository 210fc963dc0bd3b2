"""One game in the vault: a small head, rewritten on every move, and sealed pages of earlier turns.

Writing the head is the commit. It never refers to a page that is not yet written, and no page that it
refers to is ever rewritten, so stopping between any two writes leaves a whole game.
"""

from __future__ import annotations

from contextlib import suppress
from itertools import count

from game.errors import ReadError
from game.formats import envelope, game_json
from game.formats.envelope import Fields, field
from game.rules.game import Game
from game.rules.record import Record
from game.rules.timeline import PAGE, TURN_BYTES, Position, Timeline
from game.storage.store import Vault
from game.work import finished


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
        self._leftovers = False

    @classmethod
    def load(cls, vault: Vault, game_id: str) -> PagedGame | None:
        """The stored game, or as much of its start as can be read."""
        head = vault.text(head_name(game_id))
        try:
            fields = envelope.unsealed(head or "")
            facts, seed, history = game_json.parse_heading(fields)
            pages, moves = field(fields, "pages", int), field(fields, "moves", int)
            for page in range(pages):
                _append_page(history, vault.text(page_name(game_id, page)))
            finished(game_json.extend(history, game_json.parse_turns(fields)))
            if moves > len(history) or facts.id != game_id:
                raise ReadError("damaged")
        except ReadError as error:
            return cls._rescue(vault, game_id, head, error)
        return cls(Record(Game.resumed(history, seed, moves), facts), head, pages)

    def save(self, vault: Vault) -> None:
        history, game_id = self.record.game.history, self.record.facts.id
        whole = len(history) // PAGE
        # A move after an undo replaces the checkpoints beyond it, and so outdates their pages.
        kept = min(len(self._page_ends), whole)
        while kept and history.checkpoint(kept) is not self._page_ends[kept - 1]:
            kept -= 1
        self._leftovers |= kept < len(self._page_ends)
        self._write_head(vault, kept)
        if whole > kept:
            for page in range(kept, whole):
                vault.write(page_name(game_id, page), self._page_fields(page))
            self._write_head(vault, whole)
        if self._leftovers:
            remove_pages(vault, game_id, whole)
        self._leftovers = self.unsaved = False

    def _write_head(self, vault: Vault, pages: int) -> None:
        history = self.record.game.history
        tail = {"pages": pages, "turns": game_json.turns_text(history.packed(pages * PAGE))}
        self.head = vault.write(head_name(self.record.facts.id), game_json.heading(self.record) | tail)
        del self._page_ends[pages:]
        self._page_ends += [history.checkpoint(page + 1) for page in range(len(self._page_ends), pages)]

    def _page_fields(self, page: int) -> Fields:
        history = self.record.game.history
        # The first page repeats the heading, so that a game outlives the loss of its head.
        return (game_json.heading(self.record) if page == 0 else {}) | {
            "end": game_json.position_fields(history.checkpoint(page + 1)),
            "turns": game_json.turns_text(history.packed(page * PAGE, (page + 1) * PAGE)),
        }

    @classmethod
    def _rescue(cls, vault: Vault, game_id: str, head: str | None, error: ReadError) -> PagedGame | None:
        pages = _stored_pages(vault, game_id)
        if head is not None:
            vault.reject(head_name(game_id), head, error)
        if error.cause == "newer":
            return None
        record, whole = _salvage(head or "", pages)
        for page in range(whole, len(pages)):
            vault.reject(page_name(game_id, page), pages[page], error)
        if record is None:
            return None
        vault.tell("damaged")
        record.facts.id = game_id
        rescued = cls(record, head, whole)
        rescued.unsaved = rescued._leftovers = True
        return rescued


def remove_pages(vault: Vault, game_id: str, first: int = 0) -> None:
    prefix = page_name(game_id, 0)[:-1]
    for name in vault.names():
        number = name.removeprefix(prefix)
        if name.startswith(prefix) and number.isdecimal() and int(number) >= first:
            vault.remove(name)


def _stored_pages(vault: Vault, game_id: str) -> list[str]:
    """Every page's text, in order; a missing one is empty."""
    remaining = {name for name in vault.names() if name.startswith(page_name(game_id, 0)[:-1])}
    pages = []
    for page in count():
        # Two gaps in a row end it, in case a stray key has an absurd page number.
        if not remaining & {page_name(game_id, page), page_name(game_id, page + 1)}:
            break
        pages.append(vault.text(page_name(game_id, page)) or "")
    return pages


def _append_page(history: Timeline, text: str | None) -> None:
    fields = envelope.unsealed(text or "")
    turns, end = game_json.parse_turns(fields), game_json.parse_position(field(fields, "end", dict))
    if len(turns) != PAGE * TURN_BYTES or end.board.size != history.start.board.size:
        raise ReadError("damaged")
    history.append_page(turns, end)


def _salvage(head: str, pages: list[str]) -> tuple[Record | None, int]:
    """The valid start of a damaged game, and how many of its pages are whole."""
    head_fields = envelope.salvaged(head)
    for fields in (head_fields, envelope.salvaged(pages[0] if pages else "")):
        with suppress(ReadError):
            facts, seed, history = game_json.parse_heading(fields)
            break
    else:
        return None, 0
    claimed, cursor = head_fields.get("pages"), head_fields.get("moves")
    if type(claimed) is int and claimed >= 0:
        pages = [*pages, ""][:claimed]
    whole = 0
    with suppress(ReadError):
        for text in pages:
            _append_page(history, text)
            whole += 1
    rest = envelope.salvaged(pages[whole]) if whole < len(pages) else head_fields
    with suppress(ReadError):
        finished(game_json.extend(history, game_json.parse_turns(rest)))
    end: Position = history.position(len(history))
    facts.peak, facts.clean_peak = min(facts.peak, end.score), min(facts.clean_peak, end.score)
    facts.top = min(facts.top, end.board.top)
    moves = cursor if type(cursor) is int and 0 <= cursor < len(history) else len(history)
    return Record(Game.resumed(history, seed, moves), facts), whole
