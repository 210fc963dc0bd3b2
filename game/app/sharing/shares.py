"""What can be shared of a game, and the text of each."""

import re
from enum import StrEnum

from game.app import rivalries
from game.app.sharing import continue_link
from game.errors import ReadError
from game.formats import links, replay_link
from game.formats.links import Link
from game.rules import chance
from game.rules.record import Record
from game.text.language import Language
from game.work import Work

LONGEST_MESSAGE = 2000
"""What Discord holds. Past this, a challenge carries only its score, and a replay becomes a file."""
LONGEST_LINK = 8000
"""A link to the player's own device need not pass through a chat. Past this, mail programs cut it too."""
LONGEST_CODE = 1700
"""Past this, a QR code is too fine for a camera to read from a phone's screen."""


class Shareable(StrEnum):
    DAILY = "daily"
    CHALLENGE = "seed"
    POSITION = "position"
    REPLAY = "replay"
    DEVICE = "device"


class Occasion(StrEnum):
    """Why a challenge is sent, which decides its sentence."""

    CHALLENGE = "challenge"
    ANSWER = "answer"
    REMATCH = "rematch"


def shareable(record: Record, moves: int) -> list[Shareable]:
    """The ways to share this game, the likeliest first. `moves` picks the position."""
    game = record.game
    lacking = {
        Shareable.CHALLENGE: not record.info.seeded,
        Shareable.POSITION: game.history.position(moves).board.stuck,
        Shareable.REPLAY: not game.moves,
        Shareable.DEVICE: not game.moves,
    }
    return [kind for kind in map(Shareable, record.mode.shared_as) if not lacking.get(kind)]


def fragment(kind: Shareable, record: Record, moves: int, address: str = "", sender: str = "") -> Work[str]:
    """The link's fragment. It is empty where it would not fit after `address`, which may open with words."""
    room = (LONGEST_LINK if kind is Shareable.DEVICE else LONGEST_MESSAGE) - len(address)
    try:
        text = yield from _fragment(kind, record, moves, room, sender)
    except ReadError:
        return ""  # a tile beyond what a link can name
    return text if len(text) <= room else ""


def note(say: Language, kind: Shareable, text: str, *, has_address: bool) -> str:
    if not text:
        return say("share.use_backup" if kind is Shareable.DEVICE else "share.too_long")
    if not has_address:
        return say("share.no_address")
    too_long = kind is Shareable.DEVICE and len(text) > LONGEST_MESSAGE
    return say(f"share.{kind}_about") + (f" {say('share.not_by_chat')}" if too_long else "")


def sets_target(record: Record) -> bool:
    """Whether a challenge from this game has a score to beat, and so a sender."""
    return record.game.score > record.start.score and not record.info.autoplayed


def challenge_sentence(say: Language, record: Record, name: str, occasion: Occasion) -> str:
    """The line above a challenge's link. `name` is the game's."""
    if not sets_target(record):
        return say("share.rematch" if occasion is Occasion.REMATCH else "share.invitation", name=name)
    key = "share.answer" if occasion is Occasion.ANSWER else "share.challenge"
    return say(key, name=name, score=record.game.score, help=rivalries.help_used(say, record.info))


def sheet_fields(text: str) -> dict[str, str]:
    """The text, split for the share sheet. Some apps take only the `url`, so a link at the end goes there."""
    words, _, last = text.rpartition("\n")
    if not re.fullmatch(r"https?://\S+", last):
        return {"text": text}
    return {"text": words, "url": last} if words else {"url": last}


def outline(rows: list[str]) -> str:
    """An SVG path that covers the ones in these rows of 0 and 1."""
    runs = ((run.start(), y, len(run[0])) for y, row in enumerate(rows) for run in re.finditer("1+", row))
    return "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in runs)


def daily_result(say: Language, record: Record, name: str, streak: int) -> str:
    """The lines above the daily game's link."""
    game, info = record.game, record.info
    marks = {"history.hinted": info.hinted, "history.autoplayed": info.autoplayed}
    result = [
        say("history.points", count=game.score),
        say("share.top_tile", tile=str(game.board.top)),
        say("history.moves", count=game.moves),
        say("history.undos", count=info.undos),
        *(say(key) for key, holds in marks.items() if holds),
    ]
    lines = [
        say("share.daily_title", name=name, day=say.day(record.mode.day)),
        "" if record.over else say("share.unfinished"),
        " · ".join(result),
        say("modes.streak", count=streak) if streak > 1 and record.mode.streak_day else "",
    ]
    return "\n".join(filter(None, lines))


def _fragment(kind: Shareable, record: Record, moves: int, room: int, sender: str) -> Work[str]:
    match kind:
        case Shareable.DAILY:
            return links.write(Link(daily=True, day=record.mode.day))
        case Shareable.POSITION:
            board, score = record.game.history.position(moves)
            return links.write(Link(board.size, board=board, score=score))
        case Shareable.CHALLENGE:
            return links.write((yield from _challenge(record, room, sender)))
        case Shareable.REPLAY:
            return (yield from replay_link.write(record))
        case Shareable.DEVICE:
            return (yield from continue_link.write(record))


def _challenge(record: Record, room: int, sender: str) -> Work[Link]:
    game, start = record.game, record.game.history.start
    dealt = start.board == chance.opening(record.size, game.seed)
    link = Link(
        record.size, game.seed, None if dealt else start.board, score=start.score, strict=record.mode.strict
    )
    if sets_target(record):
        link = link._replace(
            beat=game.score, sender=sender, undos=record.info.undos, hints=record.info.hinted
        )
        # A turn takes a third of a character.
        if game.moves < 3 * room:
            race = link._replace(rival=(yield from replay_link.challenge(game)).rival)
            if len(links.write(race)) <= room:
                return race
    return link
