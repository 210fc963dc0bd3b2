"""Reads what Pyodide has stored, in any version so far. It writes nothing, and mends nothing."""

from __future__ import annotations

import json
from binascii import crc32
from typing import TYPE_CHECKING

from game.core.switching import Places
from game.core.version_1 import journal_of_games, navigation_with_way_back
from game.quick_start import NeedsPyodide
from game.quick_start.early_game import EarlyGame
from game.quick_start.stored_turns import StoredTurns

if TYPE_CHECKING:
    from collections.abc import Callable

    from game.core.protocols import Fields

VERSIONS = {
    "table": 2,
    "game": 2,
    "page": 2,
    "settings": 2,
    "picture": 2,
    "journal": 2,
    "best": 1,
    "reset": 1,
    "progress": 1,
    "rival": 1,
}
"""The newest of each that is understood here. A test holds them to formats/migrations.py."""


class SavedGames:
    def __init__(self, text: Callable[[str], str], names: list[str]) -> None:
        """`text` gives a value of localStorage, or nothing. `names` are its keys, without our prefix."""
        self._text, self._names = text, names
        self._games: dict[str, EarlyGame | None] = {"": None}

    def read(self, name: str) -> Fields:
        """A stored value's fields, or {} if there is no such value."""
        text = self._text(name)
        if not text:
            return {}
        header, _, body = text.partition('",')
        for version in range(VERSIONS[name.partition(":")[0]], 0, -1):
            if header == _header(version, body):
                fields: Fields = json.loads(text)
                return fields
        raise NeedsPyodide

    def places(self) -> Places:
        fields, places = self.read("table"), Places()
        if not fields and any(name.startswith("game:") for name in self._names):
            raise NeedsPyodide
        if fields.get("version") == 1:
            fields = navigation_with_way_back(fields)
        places.current, places.slots = fields.get("current", ""), fields.get("slots", {})
        places.home, places.left = fields.get("home", "4x4"), fields.get("left", "")
        places.trail = [(step["id"], step["by_new_game"]) for step in fields.get("trail", [])]
        places.undone = [(step["id"], step["by_new_game"]) for step in fields.get("undone", [])]
        return places

    def journals(self) -> list[Fields]:
        """What earlier visits did that Pyodide has yet to take."""
        found = [self.read(name) for name in sorted(self._names) if name.startswith("journal:")]
        return [journal_of_games(fields) if fields["version"] == 1 else fields for fields in found if fields]

    def get(self, game_id: str) -> EarlyGame | None:
        if game_id not in self._games:
            self._games[game_id] = self._loaded(game_id)
        return self._games[game_id]

    def put(self, record: EarlyGame) -> None:
        self._games[record.id] = record

    def _loaded(self, game_id: str) -> EarlyGame | None:
        name = f"game:{game_id}"
        head = self.read(name)
        if not head:
            if f"page:{game_id}:0" in self._names:
                raise NeedsPyodide  # Pyodide would rescue it
            return None
        game = EarlyGame(head["facts"], int(head["seed"]), head["start"], StoredTurns(self.read, head))
        if "beat" in head and (rival := self.read(f"rival:{game_id}")):
            game.rival = rival["score"], rival["scores"]
        # The picture saves replaying up to a page of turns, if it was drawn of this very head.
        picture = self._picture()
        if self._text(name).partition('",')[0] == picture.get("seals", {}).get(name):
            cells = tuple(len(bin(int(face))) - 3 for face in picture["faces"])
            game.positions[game.moves] = cells, int(picture["score"][0])
        return game

    def _picture(self) -> Fields:
        try:
            return self.read("picture")
        except NeedsPyodide:
            return {}


class SavedProgress:
    """The player's progress. What is added stays in memory: Pyodide adds it again, from the journal."""

    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved
        self._topics: dict[str, Fields] = {}

    def read(self, topic: str) -> Fields:
        if topic not in self._topics:
            try:
                self._topics[topic] = self._saved.read(f"progress:{topic}").get("marks", {})
            except NeedsPyodide:
                self._topics[topic] = {}  # as Pyodide will find it
        return self._topics[topic]

    def keep(self, topic: str, key: str, rank: int | None) -> None:
        if rank is None:
            del self.read(topic)[key]
        else:
            self.read(topic)[key] = rank, ""


def journal_text(fields: Fields) -> str:
    """The journal as it is stored, in the form that formats/envelope.py gives every value."""
    body = json.dumps(fields, separators=(",", ":"))[1:]
    return _header(VERSIONS["journal"], body) + '",' + body


def _header(version: int, body: str) -> str:
    return '{"version":' + str(version) + ',"check":"' + f"{crc32(body.encode()):08x}"
