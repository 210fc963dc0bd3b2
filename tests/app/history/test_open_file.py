import json
import quopri
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Direction
from game.app.history import backup_merge, open_file
from game.formats import verse
from game.replays import ReadError, read_replay, write_replay
from game.rules import move_time
from game.rules.board import STANDARD
from game.rules.game import Game
from game.rules.timeline import Position, Timeline
from game.work import finished
from tests.helpers import Device, games, run
from tools.samples import recorded, swirled

GAME = swirled(2, 120, STANDARD)
REPLAY = write_replay(GAME).decode("latin-1")
ENCODINGS = ["latin-1", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def turns(game):
    return game.history.start, list(game.history.turns())


def backup_text():
    device = Device()
    device.finish_games(2)
    return device.export().decode()


def test_a_real_players_game(outside_data):
    data = outside_data("human-3x3.vrs").read_bytes()
    game = read_replay(data)
    assert (game.moves, game.score, game.over) == (691, 11_976, True)
    assert game.board.rows == ((2, 4, 2), (128, 64, 8), (1024, 256, 32))
    assert turns(read_replay(write_replay(game))) == turns(game)
    assert write_replay(game)[12:] == data[12:].strip()


@given(games())
def test_replays_round_trip_with_their_times(game):
    assert turns(read_replay(bytearray(write_replay(game)))) == turns(game)
    assert turns(read_replay(write_replay(game))) == turns(game)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: text,
        lambda text: f"\r\n\r\n  {text}\r\n\r\n",
        lambda text: "\r\n".join(textwrap.wrap(text, 71)),
        lambda text: f"```text\r\n{text}\r\n```\r\n",
        lambda text: f"`{text}`",
        lambda text: f"{text}\r\n\r\nSent from my iPhone\r\n",
        lambda text: f"```\n{text}\n```\nThanks,\nZoë",
        lambda text: f"Hi there\n\nLook at this\n{text}\n-- \nZoë",
        lambda text: f"# Zoë's 4x4-best game, #1 of 2026\n\n{text}",
        lambda text: f"Here it is:\n```\n{text}\n```",
        lambda text: text.replace("-1_", "-ranked v2.1_"),
        lambda text: "\n".join(textwrap.wrap(text, 4)),
        lambda text: "".join(f"> {line} \n" for line in textwrap.wrap(text, 70)),
    ],
)
def test_replays_as_people_save_them(mangle, encoding):
    assert turns(read_replay(mangle(REPLAY).encode(encoding))) == turns(GAME)


def test_replays_as_mail_and_clipboards_change_them():
    for data in (quopri.encodestring(REPLAY.encode()), unicodedata.normalize("NFD", REPLAY), REPLAY + "\x1a"):
        assert turns(read_replay(data)) == turns(GAME)


def test_a_replay_of_the_most_moves_is_read_and_a_longer_game_is_written_another_way(monkeypatch):
    assert verse.MAX_MOVES * len("ÿÿÿ".encode()) < open_file.MAX_MEGABYTES * 1_000_000
    for limit, expected in ((GAME.moves, "vrs"), (GAME.moves - 1, "json")):
        monkeypatch.setattr(verse, "MAX_MOVES", limit)
        extension, data = finished(open_file.write(recorded(GAME)))
        assert (extension, turns(read_replay(data))) == (expected, turns(GAME))


def test_only_a_backup_may_be_larger_than_other_files():
    open_file.check_size(256_000_000, b'{"format": "py2048-backup"')
    for size, beginning, limit in ((256_000_001, b"{", "256 MB"), (32_000_001, b"4x4-1_", "32 MB")):
        with pytest.raises(ReadError, match=limit):
            open_file.check_size(size, beginning)


def test_latin_1_that_is_also_valid_utf_8():
    data = b"8x8-1_00000g\xc3\xa43"
    assert data.decode("utf-8") != data.decode("latin-1")
    assert read_replay(data).moves == 1
    assert read_replay(data.decode("latin-1").encode()).moves == 1


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "isn’t a text file"),
        (b"hello", "not a replay"),
        (b'{"a": 1}', "not a replay"),
        (b'{"a":' + b"[" * 100_000, "not a replay"),
        (b"9x9-1_000", "9x9"),
        (b"4x4-1_000", "before its first move"),
        (b"4x4-1_000000", "starting tiles"),
        (REPLAY[:-1].encode("latin-1"), "cut off at move 120"),
        (REPLAY[:40] + "!" + REPLAY[41:], "Move 10 has “!”"),
        ((REPLAY[:40] + "!" + REPLAY[41:]).encode("utf-16"), "Move 10 has “!”"),
        ("4x4-1_00000g000", "Move 1 is impossible: no tile slides"),
        ("4x4-1_00000g031", "Move 1 is impossible: its new tile isn’t on an empty cell"),
        ("4x4-1_00000g071", "Move 1 is impossible: its new tile isn’t on an empty cell"),
        ("4x4-1_00000g009", "isn’t a 2 or a 4"),
        (b"4x4-1_" + b"000" * (verse.MAX_MOVES + 3), "5,000,000 moves"),
        (REPLAY.encode().rpartition(b"\xc3")[0] + b"\xc3", "cut off at move"),
        ((REPLAY[:40] + "!" + REPLAY[41:]).encode("latin-1"), "Move 10 has “!”"),
        (REPLAY[:-1] + "\nSent from my iPhone", "cut off at move 120"),
        ("4x4-1_00000g0" + "\u0301\u0316" * 100_000, "Move 1 has"),
        (b"{" + b" " * 64_000_000 + "🙂".encode(), "64 MB"),
        (b" " * 32_000_001, "32 MB"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_a_bad_file_names_its_cause(data, message):
    with pytest.raises(ReadError, match=message):
        read_replay(data)


@given(
    st.sampled_from([b"", b"4x4-1_", b"2x2-1_00000g", b"{", b"#replay=1.", b"\xff\xfe"]),
    st.binary(max_size=30),
)
def test_any_bytes_round_trip_or_raise_the_named_error(beginning, rest):
    try:
        game = read_replay(beginning + rest)
    except ReadError as error:
        assert str(error).endswith(".")
    else:
        assert turns(read_replay(write_replay(game))) == turns(game)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_backups_as_people_save_them(encoding):
    text = backup_text()
    pretty = json.dumps(json.loads(text), indent=2).replace("\n", "\r\n")
    assert (
        finished(open_file.read(pretty.encode(encoding))).entries
        == finished(open_file.read(text)).entries
        != []
    )


def test_a_cut_off_or_newer_backup_is_named():
    with pytest.raises(ReadError, match="cut off"):
        finished(open_file.read(backup_text()[:-20]))
    with pytest.raises(ReadError, match="newer version"):
        finished(open_file.read(backup_text().replace('"version":', '"version":9', 1)))


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("junk", [None, -1, 1.5, 10**30, "", "<b>", [], [[]], {}, {"a": {}}, True])
def test_a_backup_with_any_field_replaced_merges_or_raises_the_named_error(junk):
    backup, refused = json.loads(backup_text()), 0
    for container, key in list(places(backup)):
        original, container[key] = container[key], junk
        try:
            found, device = finished(open_file.read(json.dumps(backup))), Device()
            run(backup_merge.merge(device.library, found))
            assert not Device(device.store.values).session.troubles
        except ReadError:
            refused += 1
        container[key] = original
    assert refused > 20


def test_a_practice_game_exports_in_our_own_format_and_arrives_as_imported():
    game = Game.resumed(Timeline(Position(GAME.board, 50)), 1, 0)
    game.move(Direction.LEFT)
    extension, data = finished(open_file.write(recorded(game)))
    assert extension == "json" and turns(read_replay(data)) == turns(game)
    assert turns(read_replay(b"My game:\n" + data + b"Have fun")) == turns(game)
    assert not finished(finished(open_file.read(data)).only_game()).mode.sets_records


@given(st.integers(-5, 10**8) | st.integers(260_000, 270_000) | st.integers(0, 5000))
def test_a_pause_gets_the_nearest_time_that_the_format_has(pause):
    nearest = min(abs(move_time.milliseconds(code) - pause) for code in range(0x7FF))
    assert abs(move_time.milliseconds(move_time.code(pause)) - pause) == nearest


def test_a_backup_may_have_words_below_it_but_not_too_many_games(monkeypatch):
    assert len(finished(open_file.read(backup_text() + "\nSent from my iPhone")).entries) == 2
    text = backup_text()
    monkeypatch.setattr("game.storage.backup.MAX_GAMES", 1)
    with pytest.raises(ReadError, match="limit is 1 games"):
        finished(open_file.read(text))
