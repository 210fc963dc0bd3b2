"""A game that goes only forwards, and the journal from which Pyodide makes the real one."""

from __future__ import annotations

import json
from binascii import crc32

from game.core.sliding import lines, slide_line
from game.core.tiles import new_tile

TYPE_CHECKING = False  # MicroPython has no typing
if TYPE_CHECKING:
    from typing import Any

    Fields = dict[str, Any]
    Motions = list[tuple[int, int, bool]]

JOURNAL_VERSION = 1


class Sketch:
    def __init__(self, journal: Fields) -> None:
        """Plays the moves that the journal holds already. docs/formats.md lists its fields."""
        self.journal = journal
        start, made = journal["start"], journal["moves"]
        self.rows, self.columns = map(int, start["size"].split("x"))
        self.cells: tuple[int, ...] = tuple(start["cells"])
        self.score: int = start["score"]
        journal["moves"] = []
        for way, pause in made:
            self.move(way, pause)

    def move(self, way: str, pause: int) -> tuple[Motions, int] | None:
        """Each tile's (source, target, merged), and the new tile's cell. None if the way is blocked."""
        cells, motions, gained = list(self.cells), [], 0
        for line in lines(self.rows, self.columns, way):
            packed, points, moved = slide_line(tuple(self.cells[cell] for cell in line))
            for place, cell in enumerate(line):
                cells[cell] = packed[place]
            motions += [(line[source], line[target], merged) for source, target, merged in moved]
            gained += points
        if tuple(cells) == self.cells:
            return None
        journal = self.journal
        cell, power = new_tile(tuple(cells), int(journal["seed"]), journal["turn"] + len(journal["moves"]))
        cells[cell] = power
        self.cells, self.score = tuple(cells), self.score + gained
        journal["moves"].append([way, pause])
        return motions, cell

    def text(self) -> str:
        """The journal, sealed as formats/envelope.py seals every stored value."""
        self.journal["end"] = {
            "size": self.journal["start"]["size"],
            "cells": self.cells,
            "score": self.score,
        }
        body = json.dumps(self.journal)[1:]
        return '{"version":' + str(JOURNAL_VERSION) + ',"check":"' + _checksum(body) + '",' + body


def unsealed(text: str, version: int) -> Fields:
    """A stored value, or {} unless it is whole and of this very version."""
    opening, _, body = text.partition('",')
    if opening != '{"version":' + str(version) + ',"check":"' + _checksum(body):
        return {}
    fields: Fields = json.loads("{" + body)
    return fields


def _checksum(text: str) -> str:
    return f"{crc32(text.encode()):08x}"
