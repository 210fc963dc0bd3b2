"""Whatever a player opens or pastes, told apart by content: a replay, a backup, a link or a position."""

import json
import re
from codecs import BOM_UTF8

from game.errors import Cause, ReadError
from game.formats import link_in_text, links, old_verse, replay_link, typed_position, verse
from game.formats.links import Link
from game.rules.record import Record
from game.storage import backup
from game.storage.backup import Backup
from game.work import Work

MAX_MEGABYTES = 32
MAX_BACKUP_MEGABYTES = 256
MAX_WIDE_MEGABYTES = 64
"""Our backups are ASCII. One other character can make the text four times as large in memory."""
FIRST_BYTES = 1000
"""Enough of a file to tell a backup from anything else."""

# Only a backup or a current replay can be longer, so the rest is refused without a search.
_LONGEST_MESSAGE = 6_000_000
_INVISIBLE = "\ufeff\u200b"  # byte order marks and zero-width spaces
# Also a mail reply's quote marks, and old editors' end-of-file marks.
_PADDING = _INVISIBLE + ">\x1a\x00 \t\r\n\f\v\xa0"
_BACKUP_BEGINNING = re.compile(rf'\{{\s*"format":\s*"{backup.FORMAT}"')
_QUOTE_MARKS = re.compile(r"^[> \t]+", re.MULTILINE)
_MARGIN = _PADDING.replace("\t", "") + "`"
# What a mail has below a replay: a signature's dashes, a line of words, or one word that stands apart.
_CLOSING_WORDS = re.compile(
    r"\n[> ]*(?:--\s*$|WORD[,.!:]? WORD(?:[,.!:? ]|\s*$)|(?:```)?\r?\n[> ]*WORD[,.!]?\s*$)".replace(
        "WORD", r"[^\W\d_]{1,20}"
    ),
    re.MULTILINE,
)
_LONGEST_CLOSING = 1000


def megabytes_allowed(beginning: bytes | str) -> int:
    return MAX_BACKUP_MEGABYTES if _trimmed(_text(beginning)).startswith("{") else MAX_MEGABYTES


def check_size(size: int, beginning: bytes | str = b"") -> None:
    """Refuse a file that is too large. Call this before reading more than its beginning."""
    limit = megabytes_allowed(beginning)
    if size > limit * 1_000_000:
        raise ReadError(Cause.FILE_TOO_LARGE, limit=limit)


def has_backup(text: str) -> bool:
    return bool(_BACKUP_BEGINNING.search(text, 0, FIRST_BYTES))


def read(data: bytes | str) -> Work[Record | Backup | Link]:
    """What a file or a text holds, checked whole. A position comes as its link. Raises ReadError."""
    check_size(len(data), data[:FIRST_BYTES])
    if len(data) > MAX_WIDE_MEGABYTES * 1_000_000 and not data[len(BOM_UTF8) :].isascii():
        raise ReadError(Cause.FILE_TOO_LARGE, limit=MAX_WIDE_MEGABYTES)
    whole = _text(data)
    text = _trimmed(whole)
    if not text:
        raise ReadError(Cause.EMPTY_FILE)
    if text.startswith("{") and not typed_position.is_saved_state(text):
        return (yield from backup.read(text))
    if among_words := _BACKUP_BEGINNING.search(text, 0, FIRST_BYTES):
        return (yield from backup.read(text[among_words.start() : text.rfind("}") + 1]))
    if re.search(r"[\x00-\x08\x0e-\x19]", text[:FIRST_BYTES]):
        raise ReadError(Cause.BINARY_FILE)
    if len(text) > _LONGEST_MESSAGE and not verse.HEADER.search(text, 0, FIRST_BYTES):
        raise ReadError(Cause.UNKNOWN_FILE)
    yield 0
    header = verse.HEADER.search(text)
    if link := _link(text, header.start() if header else len(text)):
        return link if link.replay is None else (yield from replay_link.read(link.replay))
    whole = whole.lstrip(_INVISIBLE)  # spaces and tabs at its ends may be moves, or empty cells
    known = verse.HEADER.search(whole) or old_verse.HEADER.search(whole)
    if not known and (position := typed_position.read(whole.strip(_MARGIN) if "\t" in whole else text)):
        return Link(position.board.size, board=position.board, score=position.score)
    if not known and (address := re.fullmatch(r"<?(?:(?:https?|file):[^#\s]*)?(#\S+?)>?", text)):
        return links.parse(address[1])
    raw = b"" if isinstance(data, str) else bytes(data)
    try:
        return (yield from _replay(whole, raw))
    except ReadError as error:
        closing = _CLOSING_WORDS.search(
            whole, max(len(whole) - _LONGEST_CLOSING, known.end() if known else 0)
        )
        if not closing or "move" not in error.details:
            raise
    lines = whole.count("\n", closing.start())
    return (yield from _replay(whole[: closing.start()], raw.rsplit(b"\n", lines)[0]))


def write(record: Record) -> Work[tuple[str, bytes]]:
    """One game as a file, with its extension. What a .vrs cannot hold needs our own format."""
    if verse.can_hold(record.game):
        return "vrs", (yield from verse.write(record.game))
    return "json", backup.of_one_game(record)


def _replay(text: str, data: bytes) -> Work[Record]:
    if verse.HEADER.search(text) or not re.search("(?m)^[> \t]*replay", text):
        return (yield from verse.read(_trimmed(text), data))
    return (yield from old_verse.read(text))


def _text(data: bytes | str) -> str:
    return data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")


def _trimmed(text: str) -> str:
    if text.startswith("{") and text.endswith("}\n"):
        return text  # a backup as we wrote it, which may be too large to copy
    text = text.strip().strip(_PADDING)
    if text.startswith("`"):  # copied from a chat, with its code fence
        text = re.sub(r"\A`+(?:[a-z]*\r?\n)?", "", text).rstrip("`").strip()
    return text


def _link(text: str, before: int) -> Link | None:
    """The link in this text, if it starts before any replay does."""
    if "#" not in text[:before]:
        return None
    text = re.sub(f"[{_INVISIBLE}]", "", text[:_LONGEST_MESSAGE])
    fragment = link_in_text.find(_QUOTE_MARKS.sub("", text))
    return links.parse(fragment) if fragment else None
