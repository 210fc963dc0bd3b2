"""No copy of a game overwrites a longer one, merging converges, and its counts are true."""

import asyncio
import json
from dataclasses import replace

import pytest

from game.app.history import backup_merge
from game.app.history.backup_merge import Merged
from game.app.play.commands import ChangeSettings, ChooseSize, GoBack, NewGame, NoteHint, NoteProgress
from game.formats.game_json import PackedGame
from game.rules.board import STANDARD, Size
from game.rules.record import VISITS_KEPT
from game.rules.ruleset import Ruleset
from game.rules.timeline import UNTIMED
from game.storage import backup
from game.storage.progress import ProgressEntry
from game.storage.store import Trouble
from game.work import finished
from tests.app.test_library import add, by_file, by_link
from tests.helpers import Device, follow, go_another_way, play, redo, undo
from tools.samples import backup_of, recorded, swirled


def two_devices(moves):
    """Both are playing one game."""
    home, away = Device(), Device()
    follow(home.session, "#size=8x8")
    play(home.session, moves)
    away.merge(home.export())
    return home, away


def many_games(count, first_seed=0):
    return backup_of([recorded(swirled(first_seed + index, 3, STANDARD)) for index in range(count)])


def test_a_backup_moves_everything_to_a_new_device():
    home, away = Device(), Device()
    home.finish_games(8)
    play(home.session, 9)
    for link in ("#strict", "#daily", "#seed=7&beat=99", "#size=3x3"):
        follow(home.session, link)
        play(home.session, 6)
    undo(home.session)
    home.session.apply(ChangeSettings(replace(home.session.settings, theme="dark")))
    home.session.apply(NoteProgress("lessons", "1", ProgressEntry(1, "done")))
    assert away.merge(home.export()) == Merged(added=13)
    assert (away.summaries(), away.session.settings) == (home.summaries(), home.session.settings)
    assert (away.session.game.board, away.session.switcher.can_redo) == (home.session.game.board, True)
    assert away.session.progress("lessons") == {"1": ProgressEntry(1, "done")}
    for link in ("#size=4x4", "#strict", "#daily", "#seed=7"):
        for device in (home, away):
            follow(device.session, link)
        assert PackedGame.of(away.session.record) == PackedGame.of(home.session.record)
        assert away.session.best == home.session.best


def test_import_merges_and_a_second_one_changes_nothing():
    home, away = Device(), Device()
    home.finish_games(3, moves=5)
    play(home.session, 3)
    away.finish_games(8, moves=40)
    play(away.session, 4)
    expected, best, board = (
        sorted(home.lengths() + away.lengths()),
        away.session.best,
        away.session.game.board,
    )
    away.merge(home.export())
    assert (away.lengths(), away.session.best, away.session.game.board) == (expected, best, board)
    once = (dict(away.store.values), dict(away.archive.stored))
    assert away.merge(home.export()) == Merged()
    assert (away.store.values, away.archive.stored) == once


@pytest.mark.parametrize("on_screen", [False, True])
def test_the_days_of_an_old_backup_do_not_push_todays_game_aside(on_screen):
    old, device = Device(), Device()
    for day in range(1, 6):
        old.clock.day = f"2026-03-0{day}"
        follow(old.session, "#daily")
        play(old.session, 1)
    device.clock.time = old.clock.time
    follow(device.session, "#daily")
    play(device.session, 9)
    if not on_screen:
        device.session.apply(GoBack())
    assert device.merge(old.export()) == Merged(added=5)
    follow(device.session, "#daily")
    assert device.session.game.moves == 9


def test_a_size_leads_to_the_same_game_on_the_new_device():
    home, away = Device(), Device()
    play(home.session, 12)
    follow(home.session, "#daily")
    home.session.apply(NewGame())
    play(home.session, 3)
    away.merge(home.export())
    away.session.apply(ChooseSize(STANDARD))
    assert (away.session.game.moves, away.lengths()) == (3, [3, 12])


def test_later_play_arrives_even_after_an_undo_and_a_redo_here():
    home, away = two_devices(60)
    old = home.export()
    play(home.session, 60)
    away.clock.time = home.clock.time
    undo(away.session)
    redo(away.session)
    assert (away.merge(home.export()), away.merge(old)) == (Merged(extended=1), Merged())
    assert (away.session.game.moves, away.lengths()) == (120, [120])


@pytest.mark.parametrize("undo_each_time", [False, True])
def test_a_game_that_is_taken_back_and_played_on_stays_one_game(undo_each_time):
    home, away = two_devices(20)
    for time in range(4):
        if undo_each_time or not time:
            go_another_way(home.session)
        play(home.session, 5)
        assert away.merge(home.export()) == Merged(extended=1)
    assert home.merge(away.export()) == Merged()
    assert home.lengths() == away.lengths() == [40]


def test_a_game_whose_past_is_forgotten_leaves_one_branch():
    home, away = two_devices(20)
    go_another_way(home.session)
    for _ in range(3):
        for _ in range(VISITS_KEPT):
            home = home.tab()
            play(home.session, 1)
        away.merge(home.export())
    home.merge(away.export())
    assert home.lengths() == away.lengths() == [20, 20 + 3 * VISITS_KEPT]


def test_a_long_line_that_was_undone_is_kept_on_the_other_device_too():
    home, away = two_devices(60)
    undo(home.session, 40)
    go_another_way(home.session)
    assert away.merge(home.export()) == Merged(added=1)
    assert away.lengths() == [20, 60]


def test_a_game_that_went_two_ways_is_kept_both_ways_once():
    home, away = two_devices(15)
    go_another_way(away.session)
    for _ in range(3):
        play(home.session, 5)
        play(away.session, 2)
        away.merge(home.export())
        home.merge(away.export())
    assert home.lengths() == away.lengths() == [21, 30]
    assert (home.session.game.moves, away.session.game.moves) == (30, 21)


def test_an_import_moves_a_game_to_where_it_was_last_left():
    home, away = Device(), Device()
    play(home.session, 20)
    undo(home.session, 10)
    away.merge(home.export())
    redo(home.session, 10)
    assert (away.merge(home.export()), away.session.game.moves) == (Merged(extended=1), 20)
    play(home.session, 5)
    undo(home.session, 22)
    away.session.apply(NoteHint())
    assert (away.merge(home.export()), away.merge(home.export())) == (Merged(extended=1), Merged())
    game, info = away.session.game, away.session.record.info
    assert (game.moves, len(game.history), info.hinted, info.undos) == (3, 25, True, 32)
    away.clock.time = home.clock.time
    undo(away.session)
    assert (away.merge(home.export()), away.session.game.moves) == (Merged(), 2)


def test_a_backup_brings_a_deleted_game_back_and_says_so():
    home, away = two_devices(5)
    away.set_deleted(away.session.record.info.id)
    assert (away.merge(home.export()), away.lengths()) == (Merged(restored=1), [5])


def test_a_replay_that_both_devices_opened_is_one_game():
    home, away, original = Device(), Device(), recorded(swirled(3, 50, STANDARD))
    add(home, by_link(original))
    add(away, by_file(original))
    assert (away.merge(home.export()), away.lengths()) == (Merged(), [50])


def test_a_backup_made_without_the_archive_says_that_it_is_partial():
    device = Device()
    device.finish_games(10)
    device.archive.broken = True
    exported = asyncio.run(backup_merge.export(device.library))
    assert (exported.games, exported.whole, device.session.troubles) == (5, False, {Trouble.ARCHIVE})
    assert json.loads(exported.files[0])["partial"]


def test_an_old_backup_imported_without_the_archive_hides_no_longer_game():
    device = Device()
    follow(device.session, "#size=8x8")
    play(device.session, 8)
    old = device.export()
    play(device.session, 58)
    device.finish_games(7, moves=1)
    device.archive.broken = True
    device.merge(old)
    device.archive.broken = False
    assert device.lengths() == [1] * 6 + [67]


def test_a_full_archive_gives_a_true_count_and_leaves_the_live_game_its_room():
    device, data = Device(), many_games(130)
    play(device.session, 5)
    keys, device.archive.room = set(device.store.values), 70
    merged = device.merge(data)
    assert merged.added + merged.failed == 130 and 0 < merged.added == len(device.tab().lengths()) - 1
    assert set(device.store.values) - keys <= {"py2048:best:4x4"}
    assert device.session.troubles == {Trouble.ARCHIVE}
    device.archive.room = None
    assert device.merge(data) == Merged(added=merged.failed)
    assert not device.session.troubles


def test_imports_at_the_same_time_all_finish():
    device = Device()
    first, second = (finished(backup.read(many_games(60, seed).decode())) for seed in (0, 100))

    async def together():
        return await asyncio.gather(
            *(backup_merge.merge(device.library, one) for one in (first, second, first))
        )

    assert sum(merged.added for merged in asyncio.run(together())) == len(device.lengths()) == 120


def test_an_export_reports_progress_and_is_split_rather_than_too_large_to_read(monkeypatch):
    home, away, shares = Device(), Device(), []
    home.merge(many_games(130))
    monkeypatch.setattr(backup, "MAX_MEGABYTES", 0.02)
    files = asyncio.run(backup_merge.export(home.library, shares.append)).files
    assert len(shares) > 1 and shares == sorted(shares)
    assert len(files) > 1 and max(map(len, files)) <= 20_000
    assert sum(away.merge(data).added for data in files) == 130


@pytest.mark.parametrize("broken", [False, True])
def test_a_game_continues_on_another_device_as_the_players_own(broken):
    home, away = Device(), Device()
    play(away.session, 2)
    away.archive.broken = broken
    follow(home.session, "#size=8x8")

    def hand_over(giver, taker):
        play(giver.session, 20)
        game = PackedGame.of(giver.session.record)
        untimed = b"".join(
            turn._replace(pause=UNTIMED).packed() for turn in giver.session.game.history.turns()
        )
        record = finished(game._replace(turns=untimed).replayed())
        return asyncio.run(backup_merge.continue_here(taker.library, record))

    assert hand_over(home, away) == Merged(added=1)
    assert (away.session.game.board, away.session.best) == (home.session.game.board, home.session.best)
    timed = home.session.game.history.packed()
    assert hand_over(away, home) == Merged(extended=1)
    assert (home.lengths(), home.session.game.history.packed(0, 20)) == ([40], timed)
    away.session.apply(ChooseSize(STANDARD))
    assert (away.session.game.moves, set(away.session.in_progress())) == (
        2,
        {Ruleset(STANDARD), Ruleset(Size(8, 8))},
    )
