"""The player's own game in a link, to go on with on another device.

It is a backup of that one game with its turns as a replay code, so it is checked and merged as a backup is.
"""

import json
import zlib

from game.errors import Cause, ReadError
from game.formats import envelope, game_json, links, replay_link
from game.formats.links import Link
from game.rules.game import Game
from game.rules.record import Record
from game.storage import backup
from game.storage.backup import Backup
from game.work import Work

_LONGEST_DETAILS = 1_000_000


def write(record: Record) -> Work[str]:
    """The link's fragment. It has the moves that can be redone, but not their times, which take room."""
    game = record.game
    details = envelope.parsed(backup.of_one_game(record).decode())
    del _only_game(details)["turns"]
    squeezed = zlib.compress(json.dumps(details, separators=(",", ":")).encode(), level=9)
    every_turn = Game.resumed(game.history, game.seed, len(game.history))
    replay = yield from replay_link.encoded(every_turn, seeded=record.info.seeded)
    return links.write(
        Link(continued=replay_link.with_checksum(f"{replay}.{replay_link.to_base64(squeezed)}"))
    )


def read(code: str) -> Work[Backup]:
    """The game in a link's `continued`, as the only entry of a backup."""
    replay, _, squeezed = replay_link.without_checksum(code).rpartition(".")
    try:
        text = zlib.decompressobj().decompress(replay_link.from_base64(squeezed), _LONGEST_DETAILS)
        details = envelope.parsed(text.decode())
    except (zlib.error, ValueError):
        raise ReadError(Cause.LINK_DAMAGED) from None
    history, _ = yield from replay_link.decoded(replay)
    _only_game(details).pop("review", None)
    _only_game(details)["turns"] = game_json.turns_text(history.packed())
    found = yield from backup.read(json.dumps(details))
    if not found.is_one_game:
        raise ReadError(Cause.LINK_DAMAGED)
    mode = found.entries[0].info.mode
    if not mode.stands_alone:  # Share makes no such link of a replay or an exercise
        raise ReadError(Cause.LINK_DAMAGED)
    return found


def _only_game(details: envelope.Fields) -> envelope.Fields:
    match details.get("games"):
        case [dict() as game]:
            return game
    raise ReadError(Cause.LINK_DAMAGED)
