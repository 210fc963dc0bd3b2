import asyncio

from game.app.history import backup_merge, game_lists
from game.app.history.importing import Importer
from game.replays import write_replay
from game.rules.board import STANDARD
from game.storage.archive import Row
from game.storage.copies import Entry
from game.text.language import Language
from tests.helpers import Device, play
from tools.samples import recorded, swirled

SAY = Language()


def take(device, **files):
    def source(name):
        async def read():
            return files[name]

        return name, read

    return asyncio.run(Importer(device.library).take([source(name) for name in files]))


def backup_of(device):
    return asyncio.run(backup_merge.export(device.library)).files[0]


def test_each_of_several_files_finishes_or_is_named_as_failed_and_history_shows_their_names():
    device, (first, second) = Device(), (write_replay(swirled(seed, 30, STANDARD)) for seed in (1, 2))
    imported = take(device, first=first, cut=first[:-1], second=second)
    assert imported.news(SAY) == "2 replays are in History."
    assert [error(SAY) for error in imported.errors] == ["cut: The replay is cut off at move 30."]
    rows = [game_lists.row(SAY, game, on_screen=False).lines[2] for game in device.summaries()]
    assert sorted(row.split("\xa0· ")[0] for row in rows) == ["first", "second"]


def test_replays_are_counted_as_history_lists_them():
    device = Device()
    empty, first, second = (write_replay(swirled(moves, moves, STANDARD)) for moves in (0, 5, 6))
    imported = take(device, empty=empty, first=first, copy=first)
    assert (imported.news(SAY), imported.errors) == ("1 replay is in History.", [])
    device.archive.room = 1
    imported = take(device, first=first, second=second)
    assert imported.news(SAY) == "1 replay is in History."
    assert [SAY("transfer.not_kept", count=1) in error(SAY) for error in imported.errors] == [True]


def test_an_import_says_what_happened():
    home, away = Device(), Device()
    play(home.session, 10)
    assert take(away, backup=backup_of(home)).news(SAY) == "1 game added."
    assert "already had" in take(away, backup=backup_of(home)).news(SAY)
    play(home.session, 10)
    assert take(away, backup=backup_of(home)).news(SAY) == SAY("transfer.extended", count=1)


def test_history_prints_the_date_that_it_sorts_by():
    device = Device()
    play(device.session, 3)
    device.clock.time += 3 * 86_400_000
    play(device.session, 1)
    assert "2026-03-17" in game_lists.row(SAY, device.summaries()[0], on_screen=True).lines[2]


def test_ten_thousand_games_come_back_from_the_backup_that_the_game_wrote():
    home, away, game = Device(), Device(), Entry.of(recorded(swirled(1, 2, STANDARD)))
    home.archive.stored = {name: Row.of(game.with_id(name)) for name in map(str, range(10_000))}
    imported = take(away, backup=home.export())
    assert imported.news(SAY) == "10,000 games added." and not imported.errors
    assert away.archive.stored == home.archive.stored


def test_a_files_name_cannot_reverse_the_words_beside_it():
    device, replay = Device(), write_replay(swirled(1, 30, STANDARD))
    imported = take(device, **{"a\u202eb": replay, "c\u202ed": b""})
    assert game_lists.row(SAY, device.summaries()[0], on_screen=False).lines[2].startswith("ab\xa0· ")
    assert imported.errors[0](SAY).startswith("cd: ")
