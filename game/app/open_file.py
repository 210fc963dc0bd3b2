"""Whatever a player opens or pastes, told apart by content: a replay, a backup or a link."""

import codecs
import re
from binascii import a2b_qp
from contextlib import suppress
from unicodedata import normalize

from game.errors import ReadError
from game.formats import links, replay_link, verse
from game.formats.links import Link
from game.rules.record import Record
from game.storage import backup
from game.storage.backup import Backup
from game.work import Work

MAX_MEGABYTES = 32
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Byte order marks, zero-width spaces, a mail reply's quote marks, and old editors' end-of-file marks.
_PADDING = "\ufeff\u200b>\x1a\x00"
_LONGEST_REPLAY = 4 * verse.MAX_MOVES * 3


def check_size(size: int) -> None:
    """Call this before reading a file."""
    if size > MAX_MEGABYTES * 1_000_000:
        raise ReadError("file_too_large", limit=MAX_MEGABYTES)


def read(data: bytes | str) -> Work[Record | Backup | Link]:
    """Check all of it, and change nothing. Raises ReadError."""
    check_size(len(data))
    *likelier, last = [data] if isinstance(data, str) else _readings(data)
    for text in likelier:
        with suppress(ReadError):
            return (yield from _read_text(text))
    return (yield from _read_text(last))


def write(record: Record) -> Work[tuple[str, bytes]]:
    """One game as a file, with its extension. A practice position needs our own format."""
    if verse.can_hold(record.game):
        return "vrs", (yield from verse.write(record.game))
    return "json", backup.of_one_game(record)


def _readings(data: bytes) -> list[str]:
    """The texts that these bytes may be. A short Latin-1 replay can be valid UTF-8 by chance."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [data.decode(encoding, errors="replace")]
    opening = data[:8]
    for zeros, encoding in ((opening[1::2], "utf-16-le"), (opening[::2], "utf-16-be")):
        if zeros == bytes(4) and opening.count(0) == 4:
            return [data.decode(encoding, errors="replace")]
    if re.match(rb"\s*[0-9]x[0-9]-1_[^\n]*=", data[:200]):
        data = a2b_qp(data)  # the source of a mail message
    try:
        # Decoding as a stream lets a file that is cut inside a character be reported as cut off.
        text = codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeDecodeError:
        return [data.decode("latin-1")]
    only_utf8 = data.isascii() or re.search(rb"[\x80-\xa3\xa5-\xbd\xbf]", data)
    return [text] if only_utf8 else [text, data.decode("latin-1")]


def _fragment_in(text: str) -> str:
    """One of our links, which may be wrapped, or stand among other words."""
    if "#" not in text or verse.HEADER.match(text):
        return ""
    unwrapped = "".join(line.strip(_PADDING + " \t") for line in text.splitlines())
    found = re.search(rf"#(?:{'|'.join(links.KEYS)})\b\S*", unwrapped)
    return found[0].rstrip(".,;!?)]>\"'") if found else ""


def _read_text(text: str) -> Work[Record | Backup | Link]:
    text = text.strip().strip(_PADDING).strip()
    if text.startswith("`"):  # copied from a chat, with its code fence
        text = re.sub(r"\A`+(?:[a-z]*\r?\n)?", "", text).rstrip("`").strip()
    if not text:
        raise ReadError("empty_file")
    if text.startswith("{"):
        return (yield from backup.read(text))
    if re.search(r"[\x00-\x08\x0e-\x19]", text[:1000]):
        raise ReadError("binary_file")
    if len(text) > _LONGEST_REPLAY:
        if verse.HEADER.match(text):
            raise ReadError("too_many_moves", limit=verse.MAX_MOVES)
        raise ReadError("unknown_file")
    fragment = _fragment_in(text)
    text = "".join(text.split())
    for padding in _PADDING:
        text = text.replace(padding, "")
    yield 0
    address = re.match(r"<?(?:(?:https?|file):[^#]*)?#", text)
    if address and not fragment:
        fragment = text[address.end() - 1 :]
    if fragment:
        link = links.parse(fragment)
        return link if link.replay is None else (yield from replay_link.read(link.replay))
    return (yield from verse.read(normalize("NFC", text)))
