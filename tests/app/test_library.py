import asyncio
import json

import pytest

from game import Direction
from game.app import backup_merge, open_file, stats
from game.app.library import BATCH
from game.errors import ReadError
from game.formats import game_json
from game.replays import write_replay
from game.rules.board import STANDARD, Size
from game.rules.timeline import Position
from game.work import finished
from tests.helpers import Device, play
from tools.samples import swirled


def exported(device):
    return asyncio.run(backup_merge.export(device.library))


def merge(device, data):
    return asyncio.run(backup_merge.merge(device.library, finished(open_file.read(data))))


def scores(device):
    return sorted(game.score for game in device.summaries() if not game.facts.deleted)


def test_every_played_game_is_kept_and_old_ones_leave_local_storage():
    device = Device()
    device.finish_games(12)
    assert [game.moves for game in device.summaries()] == [10] * 12
    assert len(device.archive.rows) == 7
    assert sum(":game:" in key for key in device.store.values) == 6


def test_without_an_archive_games_stay_on_the_shelf():
    device = Device()
    device.archive.broken = True
    device.finish_games(12)
    assert len(Device(device.store.values).summaries()) == 12


def test_an_archived_game_resumes_with_its_undo_history():
    device = Device()
    device.finish_games(8)
    oldest = device.summaries()[-1]
    device.session.resume(asyncio.run(device.library.record(oldest.facts.id)))
    assert device.session.game.score == oldest.score
    assert device.session.undo(10) and device.session.game.score == 0
    assert len(device.summaries()) == 8


@pytest.mark.parametrize("index", [0, 3, -1], ids=["on the screen", "on the shelf", "archived"])
def test_deleting_can_be_taken_back(index):
    device = Device()
    device.finish_games(8)
    play(device.session, 5)
    before, best, game_id = scores(device), device.session.best, device.summaries()[index].facts.id
    asyncio.run(device.library.set_deleted(game_id, deleted=True))
    asyncio.run(device.library.sweep())
    assert (len(scores(device)), device.session.best) == (8, best)
    assert game_id not in device.session.saves.table.held()
    asyncio.run(device.library.set_deleted(game_id, deleted=False))
    assert scores(device) == before


def test_only_games_deleted_a_month_ago_are_dropped():
    device = Device()
    device.finish_games(8)
    asyncio.run(device.library.set_deleted(device.summaries()[-1].facts.id, deleted=True))
    for days, left in ((29, 8), (2, 7)):
        device.clock.time += days * 86_400_000
        asyncio.run(device.library.empty_bin(device.summaries()))
        assert len(device.summaries()) == left


def test_a_damaged_archive_row_keeps_its_valid_start_and_its_text():
    device = Device()
    device.finish_games(6)
    ((game_id, (_, game)),) = device.archive.rows.items()
    device.archive.rows[game_id] = ("junk", game[:-14])
    assert sorted(summary.moves for summary in device.summaries()) == [7, 10, 10, 10, 10, 10]
    assert device.session.saves.vault.take_notices() == ["damaged"]
    assert len(json.loads(exported(device))["games"]) == 7
    assert device.archive.rows[game_id] == ("junk", game[:-14])


def test_a_lost_best_comes_back_from_the_archive():
    device = Device()
    device.finish_games(1, moves=60)
    device.finish_games(6, moves=1)
    later = Device(device.store.values | {"py2048:best:4x4": "junk"})
    later.archive.rows = device.archive.rows
    later.summaries()
    assert later.session.best == device.session.best


def test_a_backup_moves_everything_to_a_new_device():
    home, away = Device(), Device()
    home.finish_games(8)
    play(home.session, 9)
    home.session.choose_size(Size(3, 3))
    play(home.session, 6)
    home.session.undo()
    home.session.saves.settings.choose("theme", "dark")
    assert merge(away, exported(home)) == 10
    assert (scores(away), away.session.saves.settings["theme"]) == (scores(home), "dark")
    assert (away.session.game.board, away.session.can_redo) == (home.session.game.board, True)
    for device in (home, away):
        device.session.choose_size(STANDARD)
    assert (away.session.game.board, away.session.best) == (home.session.game.board, home.session.best)


def test_import_merges_and_a_second_one_changes_nothing():
    home, away = Device(), Device()
    home.finish_games(3, moves=5)
    play(home.session, 3)
    away.finish_games(8, moves=40)
    play(away.session, 4)
    expected, best, board = sorted(scores(home) + scores(away)), away.session.best, away.session.game.board
    merge(away, exported(home))
    assert (scores(away), away.session.best, away.session.game.board) == (expected, best, board)
    once = (dict(away.store.values), dict(away.archive.rows))
    assert merge(away, exported(home)) == 0
    assert (away.store.values, away.archive.rows) == once


def test_one_game_on_two_devices_is_extended_or_kept_both_ways():
    home, away = Device(), Device()
    home.session.play_seed(STANDARD, 7)
    play(home.session, 10)
    old = exported(home)
    merge(away, old)
    play(home.session, 5)
    assert (merge(away, exported(home)), merge(away, old), away.session.game.moves) == (1, 0, 15)
    play(home.session, 5)
    away.session.move(Direction.UP)
    away.session.move(Direction.RIGHT)
    assert (merge(away, exported(home)), merge(away, exported(home))) == (1, 0)
    assert sorted(game.moves for game in away.summaries()) == [17, 20]


def test_one_bad_move_refuses_the_whole_backup_by_game_and_move():
    home = Device()
    home.finish_games(3)
    backup = json.loads(exported(home))
    backup["games"][2]["turns"] = backup["games"][2]["turns"][:16] + "AAH4"
    with pytest.raises(ReadError, match="Game 3 of the backup: Move 5 is illegal"):
        finished(open_file.read(json.dumps(backup)))


def test_statistics_count_only_real_games_of_one_size():
    device = Device()
    session = device.session
    session.play_seed(STANDARD, 1)
    play(session, 20)
    session.play_seed(STANDARD, 2)
    play(session, 40)
    clean = session.game.score
    session.undo()
    play(session, 30)
    top = session.game.board.top
    session.practise(Position(swirled(1, 150, STANDARD).board))
    session.choose_size(Size(3, 3))
    play(session, 5)
    for _ in range(2):
        asyncio.run(
            device.library.add_replay(finished(open_file.read(write_replay(swirled(1, 150, STANDARD)))))
        )
    figures = stats.for_size(device.summaries(), STANDARD)
    assert len(device.summaries()) == 5
    assert ([game.moves for game in figures.games], figures.wins, figures.best_without_undo) == (
        [20, 69],
        0,
        clean,
    )
    assert (figures.reached[top], figures.reached[4]) == (1, 2)


def test_the_streak_counts_days_in_a_row():
    device = Device()
    for device.clock.day in ("2026-02-25", "2026-02-27", "2026-02-28", "2026-03-01"):
        device.session.play_daily()
        play(device.session, 1)
    days = ("2026-03-01", "2026-03-02", "2026-03-03")
    assert [stats.streak(device.summaries(), today) for today in days] == [3, 3, 0]
    asyncio.run(device.library.set_deleted(device.summaries()[1].facts.id, deleted=True))
    assert stats.streak(device.summaries(), "2026-03-01") == 1


def test_undo_lowers_no_statistic():
    device, size = Device(), Size(2, 2)
    for seed in range(20):
        device.session.play_seed(size, seed)
        play(device.session, 100)
        if device.session.game.won:
            break
    before = stats.for_size(device.summaries(), size)[1:]
    device.session.undo(device.session.game.moves)
    assert before[0] == 1 and stats.for_size(device.summaries(), size)[1:] == before


def test_an_import_moves_a_game_forward_but_never_back():
    home, away = Device(), Device()
    home.session.play_seed(STANDARD, 7)
    play(home.session, 20)
    home.session.undo(10)
    merge(away, exported(home))
    for _ in range(10):
        home.session.redo()
    assert (merge(away, exported(home)), away.session.game.moves) == (1, 20)
    play(home.session, 5)
    home.session.undo(22)
    away.session.mark("hinted")
    assert (merge(away, exported(home)), merge(away, exported(home))) == (1, 0)
    game, facts = away.session.game, away.session.record.facts
    assert (game.moves, len(game.history), facts.hinted, facts.undos) == (20, 25, True, 32)
    away.clock.time = home.clock.time
    away.session.undo(18)
    assert (merge(away, exported(home)), away.session.game.moves) == (0, 2)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_restored_game_is_in_progress_again(elsewhere):
    device = Device()
    play(device.session, 9)
    game_id = device.session.record.facts.id
    if elsewhere:
        device.session.choose_size(Size(3, 3))
    asyncio.run(device.library.set_deleted(game_id, deleted=True))
    asyncio.run(device.library.sweep())
    asyncio.run(device.library.set_deleted(game_id, deleted=False))
    assert device.session.game.moves == (0 if elsewhere else 9)
    device.session.choose_size(STANDARD)
    assert (device.session.game.moves, device.session.record.facts.deleted) == (9, 0)


def test_deleting_the_daily_game_returns_to_the_ordinary_one():
    device = Device()
    play(device.session, 9)
    device.session.play_daily()
    play(device.session, 2)
    asyncio.run(device.library.set_deleted(device.session.record.facts.id, deleted=True))
    assert device.session.game.moves == 9


@pytest.mark.parametrize("index", [0, -1], ids=["on the shelf", "archived"])
def test_deleting_replays_no_move(monkeypatch, index):
    device = Device()
    device.finish_games(8)
    game = device.summaries()[index]
    with monkeypatch.context() as patch:
        patch.delattr(game_json, "extend")
        asyncio.run(device.library.set_deleted(game.facts.id, deleted=True))
    record = asyncio.run(device.library.record(game.facts.id))
    assert record.facts.deleted and record.game.score == game.score
    assert device.session.saves.vault.take_notices() == []


def test_a_large_archive_shows_its_newest_games_first_and_a_sweep_meanwhile_hides_none():
    device, previews = Device(), []
    device.finish_games(3 * BATCH, moves=1)
    device.archive.rows = dict(sorted(device.archive.rows.items()))
    for _ in range(10):
        play(device.session, 1)
        device.session.new_game()

    async def listed():
        listing, _ = await asyncio.gather(device.library.summaries(previews.append), device.library.sweep())
        return listing

    everything = asyncio.run(listed())
    [preview] = previews
    assert len(preview) < len(everything) == 3 * BATCH + 10
    assert preview == everything[: len(preview)]
