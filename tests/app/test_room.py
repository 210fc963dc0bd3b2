"""Nothing from a link or a file takes the room of the game in play, or stops the interpreter."""

import base64
import json
import zlib

import pytest

from game.app import kept_reviews, rivalries
from game.app.learning import achievements, drill
from game.app.play import splits
from game.app.play.commands import NoteProgress
from game.app.sharing import continue_link
from game.errors import ReadError
from game.formats import envelope, links
from game.formats.game_json import PackedGame
from game.rules.board import STANDARD
from game.rules.record import KeptReview, Rival
from game.storage import backup
from game.storage.navigation import Navigation
from game.storage.progress import ProgressEntry
from game.work import finished
from tests.helpers import Device
from tools.samples import recorded, swirled

TOPICS = [
    splits._TOPIC,
    rivalries.TOPIC,
    drill.TOPIC,
    achievements.LESSONS_DONE,
    achievements.OFFERS_MADE,
    achievements.PUZZLES_TRIED,
    "practice",
    "tiles",
]


def backup_with(record=None, progress=None):
    record = record or recorded(swirled(1, 30, STANDARD))
    profile = backup.Profile({}, {}, progress or {}, Navigation(record.id, {"4x4": record.id}))
    return backup.write([backup.line(PackedGame.of(record))], profile)[0]


def stored(device):
    return sum(map(len, device.store.values.values()))


@pytest.mark.parametrize(
    ("text", "habit"), [("\x01" * 873_000, ""), ("a" * 9000, ""), ("", "a" * 9000)], ids=range(3)
)
def test_a_review_that_is_too_large_for_its_game_is_left_behind(text, habit):
    record, device = recorded(swirled(1, 30, STANDARD)), Device()
    record.review = KeptReview(1, text, 30, None, habit)
    device.merge(backup_with(record))
    assert device.session.game.moves == 30 and stored(device) < 3000


def test_a_link_carries_no_review(monkeypatch):
    record = recorded(swirled(1, 30, STANDARD))
    record.review = KeptReview(1, "small", 30, None, "")
    whole = backup.write([backup.line(PackedGame.of(record))], backup.Profile({}, {}, {}, None))[0]
    monkeypatch.setattr(backup, "of_one_game", lambda _: whole)
    link = links.parse(finished(continue_link.write(record)))
    assert finished(continue_link.read(link.continued)).entries[0].game.review is None


@pytest.mark.parametrize(
    "change",
    [
        lambda record: setattr(record, "rival", Rival(1, (0,) * 30_002)),
        lambda record: setattr(record, "rival", Rival(1, (2**1000,) * 3000)),
        lambda record: record.moves_by_visit.update({"a" * 900_000: 1}),
    ],
)
def test_a_field_that_no_game_could_have_is_refused(change):
    record = recorded(swirled(1, 30, STANDARD))
    change(record)
    with pytest.raises(ReadError):
        Device().merge(backup_with(record))


def test_made_up_progress_takes_little_room_however_often_it_comes_and_real_progress_stays():
    device = Device()
    device.session.apply(NoteProgress("lessons", "corner", ProgressEntry(1)))
    for attempt in range(3):
        junk = {f"{attempt} {key}": ProgressEntry(9, "x" * 1000) for key in range(1200)}
        device.merge(backup_with(progress={"lessons": junk, f"made_up{attempt}": junk}))
    assert stored(device) < 210_000 and "corner" in device.session.progress("lessons")


def test_every_real_topic_is_imported():
    device, progress = Device(), {topic: {"key": ProgressEntry(1, "text")} for topic in TOPICS}
    device.merge(backup_with(progress=progress))
    assert {topic: {"key": device.session.progress(topic)["key"]} for topic in TOPICS} == progress


def test_a_review_that_is_nested_too_deeply_is_dropped_unparsed(monkeypatch):
    record, parsed = recorded(swirled(1, 3, STANDARD)), []
    monkeypatch.setattr(envelope, "_decode", parsed.append)
    monkeypatch.setattr(json, "loads", parsed.append)
    text = "review1." + base64.b64encode(zlib.compress(b"[" * 5000)).decode()
    record.review = KeptReview(1, text, 3, None, "")
    assert kept_reviews.kept(record) is None and parsed == []
