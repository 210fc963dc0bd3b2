"""Finds one of our links in a message, where it may stand among other words or be wrapped."""

import re
from itertools import accumulate, islice

from game.errors import Cause, ReadError
from game.formats import links

_MARKDOWN_LABEL = re.compile(r"\[[^\[\]]*\](?=\()")
# A carried game ends at its checksum, so neither wrapping nor what follows can change it.
_WITH_GAME = re.compile(
    r"#(?:[\w=%×]*+&){0,20}(?:replay=|rival=|continue=[\w-]*+\.)"
    r"(?:[\w-]*+\.){7}[0-9a-f]{8}(?:&strict|&embed)*",
    re.ASCII,
)
_FRAGMENT = re.compile(r"#[\w=&%×.,;:/?+~\n-]+", re.ASCII)
_KEY = re.compile(rf"[#&](?:{'|'.join(links.KEYS)})=?", re.IGNORECASE)
_PUNCTUATION = ".,;:/?_~-"
_MOST_CANDIDATES = 100
_MOST_LINES = 50
_NARROWEST_MAIL = 60


def find(text: str) -> str | None:
    """The fragment of the first link. One that follows an address is preferred to what may be a hashtag."""
    if "#" not in text:
        return None
    text = re.sub(links.AMPERSAND, "&", _MARKDOWN_LABEL.sub("", text))
    text = re.sub("(?<=[0-9])\ufffd(?=[0-9])", "x", text)  # a size's ×, in a file that is not Unicode
    if with_game := _WITH_GAME.search("".join(text.split())):
        return with_game[0]
    text = "\n".join(line.strip() for line in text.splitlines())
    candidates = (match for match in _FRAGMENT.finditer(text) if _KEY.search(match[0].replace("\n", "")))
    for match in sorted(islice(candidates, _MOST_CANDIDATES), key=_stands_alone):
        fragment = _unwrapped(match).rstrip(_PUNCTUATION)
        if any(key in links.KEYS for key in re.findall(r"[#&]([\w-]+)", fragment.lower())):
            return fragment
    return None


def _stands_alone(match: re.Match[str]) -> bool:
    return not match.string[match.start() - 1 : match.start()].strip()


def _unwrapped(match: re.Match[str]) -> str:
    """The match without its line breaks, up to the first line that is no part of the link."""
    fragment, *pieces = match[0].split("\n")[:_MOST_LINES]
    keys_end = max((key.end() for key in _KEY.finditer(fragment + "".join(pieces))), default=0)
    place = match.start() + len(fragment)
    for index, piece in enumerate(pieces):
        complete = len(fragment) >= keys_end and _parsed(fragment)
        if complete and not _goes_on(fragment, pieces[index:], match.string, place):
            break
        fragment += piece
        place += 1 + len(piece)
    return fragment


def _goes_on(fragment: str, pieces: list[str], text: str, line_break: int) -> bool:
    """Whether the next piece belongs to a link that also makes sense without it."""
    below = text[line_break + 1 :].partition("\n")[0]
    is_words = " " in below or not re.search("[0-9]", pieces[0])
    longer_links = {_parsed(fragment + more) for more in accumulate(pieces)} - {None, _parsed(fragment)}
    if is_words or not longer_links:
        return False
    if not re.search(r"(seed|beat|score|lesson)=[0-9]+$", fragment):
        return True
    # Any digits could lengthen a number, so the lines must show that they were cut.
    *earlier, above = text[:line_break].rsplit("\n", 2)
    cut_at_one_width = bool(earlier) and len(earlier[-1]) == len(above) >= len(below)
    if cut_at_one_width or len(above.split()[-1]) >= _NARROWEST_MAIL:
        return True
    raise ReadError(Cause.LINK_UNCLEAR, text=pieces[0][:30])


def _parsed(fragment: str) -> links.Link | None:
    try:
        return links.parse(fragment.rstrip(_PUNCTUATION))
    except ReadError:
        return None
