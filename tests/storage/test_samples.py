"""What each released version stored, taken from a real browser. A sample is never edited or remade."""

import asyncio
import json
from pathlib import Path

import pytest

from game import Game
from game.app import backup_merge, open_file
from game.replays import read_replay
from game.rules.board import Size
from game.work import finished
from tests.helpers import Device
from tools.samples import swirled

V1 = Path(__file__).parents[1] / "samples" / "v1"
V1_GAMES = [
    ("classic", "5x5", 4536, 300),
    *(("classic", "3x3", score, 12) for score in (32, 56, 24, 32, 52)),
    ("imported", "2x4", 200, 32),
    ("daily", "4x4", 16, 8),
    ("practice", "4x4", 2048, 1),
    ("classic", "3x3", 504, 61),
]


def from_storage():
    device = Device(json.loads((V1 / "localStorage.json").read_bytes()))
    stores = json.loads((V1 / "indexedDB.json").read_bytes())
    device.archive.rows = {key: (text, stores["games"][key]) for key, text in stores["summaries"].items()}
    return device


def from_backup():
    device = Device()
    asyncio.run(
        backup_merge.merge(device.library, finished(open_file.read((V1 / "backup.json").read_bytes())))
    )
    return device


@pytest.mark.parametrize("opened", [from_storage, from_backup])
def test_version_1_saves_open_whole(opened):
    device = opened()
    session, summaries = device.session, device.summaries()
    assert [(game.facts.kind, str(game.size), game.score, game.moves) for game in summaries] == V1_GAMES
    for summary in summaries:
        assert asyncio.run(device.library.record(summary.facts.id)).game.score == summary.score
    assert (session.game.score, session.best, session.record.facts.undos) == (4536, 4560, 3)
    assert session.record.facts.hinted
    assert session.saves.bests.all() == {Size(3, 3): 504, Size(4, 4): 16, Size(5, 5): 4560}
    assert session.saves.settings.chosen == {"theme": "dark", "animation": "fast"}
    assert all(session.redo() for _ in range(3))
    assert session.game.board == swirled(9, 303, Size(5, 5)).board
    assert session.undo(303) and session.game.board == Game(9, 5, 5).board
    assert session.saves.vault.take_notices() == []


@pytest.mark.parametrize(
    ("name", "score", "moves"),
    [
        ("replay.vrs", 504, 61),
        ("replay-link.txt", 504, 61),
        ("replay-link-no-seed.txt", 504, 61),
        ("practice.json", 2048, 1),
    ],
)
def test_version_1_exports_and_links_open(name, score, moves):
    game = read_replay((V1 / name).read_bytes())
    assert (game.score, game.moves) == (score, moves)
