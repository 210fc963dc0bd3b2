"""A backup is checked whole, and what cannot be true is refused."""

import json
import tracemalloc

import pytest

from game.errors import ReadError
from game.formats.envelope import LARGEST
from game.rules.record import KeptReview
from game.storage import backup
from game.work import finished
from tests.helpers import Device, follow, play, reloaded, undo


@pytest.fixture
def fields():
    device = Device()
    device.finish_games(2)
    follow(device.session, "#daily")
    play(device.session, 10)
    return json.loads(device.export())


def read(fields, **layout):
    return finished(backup.read(json.dumps(fields, **layout)))


def test_a_backup_reads_however_its_json_is_laid_out(fields):
    assert read(fields, indent=2, sort_keys=True) == read(fields)
    assert len(read(fields).entries) == 3


def test_brackets_and_quotes_in_a_text_stay_text():
    device, text = Device(), '"games":[' + "[{" * 500 + '\\"'
    play(device.session, 3)
    device.session.record.review = KeptReview(1, text, 3, None, "")
    assert finished(backup.read(device.export().decode())).entries[0].game.review.text == text


def test_one_bad_move_refuses_the_whole_backup_by_game_and_move(fields):
    fields["games"][2]["turns"] = fields["games"][2]["turns"][:16] + "AAH4"
    with pytest.raises(ReadError, match="Game 3 of the backup: Move 5 is impossible"):
        read(fields)


@pytest.mark.parametrize(
    "info",
    [
        *({"kind": "daily", "day": day} for day in ("2026-02-31", "2100-02-29", "")),
        *({"peak": peak} for peak in (10**400, 10**9, -1, 1.5)),
        *({"top": top} for top in (10**400, 2**20, 1000)),
        {"clean_peak": 10**6},
        {"updated": 10**400},
        {"kind": "mystery"},
        *({"origin": "puzzle:x"}, {"goal": 8}, {"move_limit": 3}, {"strict": True, "allows_undo": True}),
        {"kind": "classic", "day": "2026-03-14"},
        {"id": "<b>"},
        {"hinted": 1},
    ],
    ids=lambda info: str(info)[:40],
)
def test_an_impossible_fact_is_refused(fields, info):
    fields["games"][1]["facts"] |= info
    with pytest.raises(ReadError, match="Game 2 of the backup: This saved game is damaged"):
        read(fields)


@pytest.mark.parametrize("start", [{"score": 10**20}, {"cells": [60, 60] + [0] * 14}])
def test_only_practice_may_start_beyond_any_record(fields, start):
    game = fields["games"][1]
    game |= {"moves": 0, "turns": "", "start": game["start"] | start}
    with pytest.raises(ReadError, match="Game 2 of the backup"):
        read(fields)
    game["facts"] |= {"kind": "practice", "day": ""}
    assert len(read(fields).entries) == 3


def test_a_game_that_arrives_with_the_highest_counts_is_still_saved_after_play(fields):
    for game in fields["games"]:
        game["facts"] |= {"played": LARGEST, "undos": LARGEST}
        game["sittings"] = {"a": LARGEST}
    device = Device()
    device.merge(json.dumps(fields).encode())
    undo(device.session)
    play(device.session, 2)
    assert device.session.record.info.undos > 1 and not reloaded(device.store).troubles
    assert Device().merge(device.export()).added == 3


@pytest.mark.parametrize("best", [10**400, 10**9])
def test_an_impossible_best_is_refused(fields, best):
    with pytest.raises(ReadError, match="cut off or damaged"):
        read(fields | {"bests": {"4x4": best}})


def test_a_missing_fact_gets_its_default_and_a_leap_day_is_a_day(fields):
    fields["games"][0]["facts"] = {"id": "a", "kind": "daily", "day": "2028-02-29"}
    info = read(fields).entries[0].info
    assert (info.mode.day, info.seeded, info.undos) == ("2028-02-29", True, 0)


def test_a_setting_that_is_not_understood_costs_only_itself(fields):
    device = Device()
    fields["settings"] = {"language": "es-419", "animation": "bouncy", "future": 3, "sound": "on"}
    assert device.merge(json.dumps(fields).encode()).added == 3
    assert device.session.saves.settings.chosen == {"language": "es-419", "sound": "on"}


@pytest.mark.parametrize(
    "part", [lambda fields: fields, lambda fields: fields["games"][0], lambda fields: fields["table"]]
)
def test_a_newer_part_is_refused_as_newer(fields, part):
    part(fields)["version"] += 1
    with pytest.raises(ReadError, match="newer version"):
        read(fields)


def test_a_backup_that_is_cut_off_anywhere_is_refused(fields):
    text = json.dumps(fields)
    for length in range(30, len(text), 7):
        with pytest.raises(ReadError, match="cut off or damaged"):
            finished(backup.read(text[:length]))


@pytest.mark.parametrize("junk", ["{},", "0,", "[", '{"a":'])
@pytest.mark.parametrize("field", ["games", "other"])
def test_millions_of_empty_games_are_refused_without_being_built(junk, field):
    text = f'{{"format":"py2048-backup","version":1,"{field}":[{junk * 4_000_000}{{}}]}}'
    tracemalloc.start()
    try:
        with pytest.raises(ReadError, match="cut off or damaged"):
            finished(backup.read(text))
        assert tracemalloc.get_traced_memory()[1] < len(text) / 10
    finally:
        tracemalloc.stop()
