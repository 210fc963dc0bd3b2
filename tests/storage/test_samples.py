"""What each released version stored. A sample is never edited or remade."""

import json
from pathlib import Path

import pytest

from game import Game
from game.app.history import stats
from game.app.play.commands import GoBack
from game.formats import migrations
from game.formats.envelope import Format
from game.replays import read_replay
from game.rules.board import Size
from game.storage.archive import Row
from game.storage.progress import ProgressEntry
from tests.helpers import Device, follow, redo, undo
from tools.samples import swirled

V1 = Path(__file__).parents[1] / "samples" / "v1"
V2 = V1.with_name("v2")
V1_GAMES = [
    ("classic", "5x5", 4536, 300),
    *(("classic", "3x3", score, 12) for score in (32, 56, 24, 32, 52)),
    ("imported", "2x4", 200, 32),
    ("daily", "4x4", 16, 8),
    ("practice", "4x4", 2048, 1),
    ("classic", "3x3", 504, 61),
]
V2_GAMES = [
    ("linked", "4x4", 44, 14),
    ("classic", "6x6", 4588, 300),
    ("practice", "4x4", 2048, 1),
    ("daily", "4x4", 28, 8),
    ("classic", "4x4", 96, 20),
    ("imported", "2x4", 200, 30),
    ("classic", "3x3", 16, 5),
    ("classic", "3x3", 12, 5),
    ("classic", "3x3", 396, 50),
]


def from_storage(folder):
    device = Device(json.loads((folder / "localStorage.json").read_bytes()))
    stores = json.loads((folder / "indexedDB.json").read_bytes())
    device.archive.stored = {
        key: Row(text, stores["games"][key]) for key, text in stores["summaries"].items()
    }
    return device


def from_backup(folder):
    device = Device()
    device.merge((folder / "backup.json").read_bytes())
    return device


def listed(device):
    summaries = device.summaries()
    for summary in summaries:
        assert device.record(summary.info.id).game.score == summary.score
    return [(game.mode.kind, str(game.size), game.score, game.moves) for game in summaries]


@pytest.mark.parametrize("opened", [from_storage, from_backup])
def test_version_1_saves_open_whole(opened):
    device = opened(V1)
    session = device.session
    assert listed(device) == V1_GAMES
    assert (session.game.score, session.best, session.record.info.undos) == (4536, 4560, 3)
    assert session.record.info.hinted and session.switcher.way_back is None
    assert {str(each): best for each, best in session.bests().items()} == {"3x3": 504, "4x4": 16, "5x5": 4560}
    assert session.saves.settings.chosen == {"theme": "dark", "animation": "fast"}
    assert len(stats.for_size(device.summaries(), Size(3, 3)).games) == 1
    redo(session, 3)
    assert session.game.board == swirled(9, 303, Size(5, 5)).board
    undo(session, 303)
    assert session.game.board == Game(9, 5, 5).board
    device.clock.day = "2026-12-25"
    follow(session, "#daily")
    assert (session.game.moves, session.switcher.way_back.size) == (8, (5, 5))
    assert not session.troubles


def test_version_1_saves_and_their_own_backup_are_the_same_games():
    device = from_storage(V1)
    assert device.merge((V1 / "backup.json").read_bytes()) == (0, 0, 0, 0)
    assert listed(device) == V1_GAMES


@pytest.mark.parametrize("kind", ["practice", "imported"])
@pytest.mark.parametrize("place", ["open", "archive", "backup"])
def test_a_position_that_version_1_listed_without_a_move_is_still_listed_and_backed_up(place, kind):
    file = json.loads((V1 / "backup.json").read_bytes())
    game = next(game for game in file["games"] if game["facts"]["kind"] == "practice")
    game |= {"moves": 0, "turns": "", "facts": game["facts"] | {"id": "idle", "kind": kind}}
    summary = {"facts": game["facts"], "size": "4x4", "score": 0, "top": 1024, "moves": 0, "over": False}
    device, dumps = Device(), Format().dumps
    if place == "open":
        device.store.values["py2048:game:idle"] = dumps(game | {"pages": 0})
    elif place == "archive":
        device.archive.stored["idle"] = Row(dumps(summary), dumps(game))
    else:
        device.merge(json.dumps(file | {"games": [game]}).encode())
    device.sweep()
    elsewhere = Device()
    elsewhere.merge(device.export())
    assert listed(device) == listed(elsewhere) == [(kind, "4x4", 0, 0)]
    assert not device.session.troubles


def test_opening_version_1_saves_at_once_stops_that_releases_tabs():
    """Such a tab reads this key before every change, and writes nothing once it finds a later version."""
    assert json.loads(from_storage(V1).store.values["py2048:table"])["version"] > 1


@pytest.mark.parametrize("opened", [from_storage, from_backup])
def test_version_2_saves_open_whole(opened):
    device = opened(V2)
    session, summaries = device.session, device.summaries()
    assert listed(device) == V2_GAMES
    assert (session.record.rival.scores[30], session.record.autoplay_run) == (196, 4)
    assert {each.size: best for each, best in session.bests().items() if each.strict} == {Size(4, 4): 96}
    assert (session.settings.palette.value, session.settings.sound) == ("warm", True)
    assert session.progress("lessons") == {"1": ProgressEntry(1, "done")}
    assert [(game.info.name, game.info.mine) for game in summaries if game.info.name] == [("best.vrs", True)]
    reviews = [device.record(game.info.id).review.text for game in summaries if game.accuracy == 0.75]
    assert reviews == ["the coach's text"] * 2
    session.apply(GoBack())
    assert session.game.board == swirled(session.game.seed, 300, Size(6, 6)).board
    assert not session.troubles


def test_an_exercise_of_version_2_resumes():
    device = from_storage(V2)
    exercise = device.session.switcher.holder("origin:lesson:2")
    assert (exercise.goal, exercise.moves_left, exercise.mode.allows_undo) == (64, 8, False)


def test_a_best_that_was_reset_stays_so():
    device = Device(json.loads((V2.parent / "v3/reset.json").read_bytes()))
    assert (device.lengths(), device.session.best) == ([30], 0)


def test_every_format_has_a_sample_of_its_latest_version():
    stores = json.loads((V2 / "indexedDB.json").read_bytes())
    values = json.loads((V2 / "localStorage.json").read_bytes())
    values |= json.loads((V2 / "opening.json").read_bytes())
    values |= json.loads((V2.parent / "v3/opening.json").read_bytes())
    values |= json.loads((V2.parent / "v3/reset.json").read_bytes())
    texts = {key.split(":")[1].upper(): text for key, text in values.items()}
    texts |= {"NAVIGATION": texts["TABLE"], "SUMMARY": next(iter(stores["summaries"].values()))}
    texts["BACKUP"] = (V2 / "backup.json").read_text()
    versions = {name: form.version for name, form in vars(migrations).items() if isinstance(form, Format)}
    assert versions == {name: json.loads(texts[name])["version"] for name in versions}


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
