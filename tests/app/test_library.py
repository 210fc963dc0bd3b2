import asyncio
import json

import pytest

from game.app.archiver import BATCH
from game.app.play.commands import DismissDamage, NewGame, Practise, Resume
from game.core import modes
from game.errors import ReadError
from game.formats import game_json, replay_link, verse
from game.rules.board import STANDARD
from game.rules.record import KeptReview
from game.storage.archive import Row
from game.storage.store import Trouble
from game.work import finished
from tests.helpers import Device, follow, go_another_way, play, undo
from tools.samples import recorded, swirled

DAY = 86_400_000
REVIEW = KeptReview(1, '{"moments": [[3]]}', 10, 0.75, "corner")


def by_link(record):
    return finished(replay_link.read(finished(replay_link.write(record)).removeprefix("#replay=")))


def by_file(record):
    return finished(verse.read(finished(verse.write(record.game)).decode("latin-1")))


def add(device, record, name=""):
    return asyncio.run(device.library.add_replay(record, name))


def test_every_played_game_is_kept_and_old_ones_leave_local_storage():
    device = Device()
    device.finish_games(12)
    assert device.lengths() == [10] * 12
    assert len(device.archive.stored) == 7
    assert sum(":game:" in key for key in device.store.values) == 6
    assert not device.session.needs_sweep


def test_empty_games_and_exercises_add_no_rows():
    device = Device()
    start = swirled(1, 9, STANDARD).history.position(9)
    for seed in range(8):
        follow(device.session, f"#seed={seed}")
        follow(device.session, f"#board=1{seed}02")
        device.session.apply(Practise(start, mode=modes.exercise(f"lesson:{seed}")))
        play(device.session, 2)
    assert device.summaries() == []
    device.sweep()
    assert device.archive.stored == {} and json.loads(device.export())["games"] == []


def test_a_failing_archive_is_said_and_never_read_as_no_games():
    device = Device()
    device.finish_games(10)
    archived = next(iter(device.archive.stored))
    device.archive.broken = True
    device.finish_games(3)
    listing = asyncio.run(device.library.listing())
    assert (len(listing.games), listing.whole, device.session.troubles) == (8, False, {Trouble.ARCHIVE})
    for ask in (device.record, device.set_deleted):
        with pytest.raises(ReadError, match="won’t load"):
            ask(archived)
    device.archive.broken = False
    device.sweep()
    listing = asyncio.run(device.library.listing())
    assert (len(listing.games), listing.whole, device.session.troubles) == (13, True, set())


def test_a_burst_of_games_takes_no_more_transactions_than_games():
    device = Device()

    async def burst():
        sweeps = []
        for _ in range(100):
            play(device.session, 1)
            device.session.apply(NewGame())
            sweeps.append(asyncio.create_task(device.library.sweep()))
            await asyncio.sleep(0)
        await asyncio.gather(*sweeps)

    asyncio.run(burst())
    assert len(device.archive.stored) == 95 >= device.archive.transactions


def test_an_archived_game_resumes_with_its_undo_history():
    device = Device()
    device.finish_games(8)
    oldest = device.summaries()[-1]
    asyncio.run(device.library.resume(oldest.info.id))
    assert device.session.game.score == oldest.score
    go_another_way(device.session)
    device.finish_games(7, moves=1)
    assert device.lengths() == [1] * 6 + [10] * 7 + [11]


@pytest.mark.parametrize("saving", [True, False])
def test_a_tab_that_was_frozen_does_not_overwrite_the_longer_game(saving):
    frozen = Device()
    follow(frozen.session, "#size=8x8")
    play(frozen.session, 10)
    if not saving:
        frozen.store.writes_left = 0
        undo(frozen.session)
        frozen.store.writes_left = None
    busy = frozen.tab()
    play(busy.session, 79)
    busy.finish_games(7, moves=1)
    frozen.session.apply(NewGame())
    for _ in range(2):
        assert frozen.lengths() == [1] * 6 + [90]
        frozen.sweep()
    assert max(game["moves"] for game in json.loads(frozen.export())["games"]) == 90


def test_a_sweep_that_is_overtaken_looks_again():
    slow = Device()
    follow(slow.session, "#size=8x8")
    game_id, write = slow.session.record.info.id, slow.archive.write

    async def overtaken(changes):
        slow.archive.write = write
        fast = slow.tab()
        await fast.library.resume(game_id)
        for moves in (80, 1, 1, 1, 1, 1, 1):
            play(fast.session, moves)
            fast.session.apply(NewGame())
        await fast.library.sweep()
        return await write(changes)

    slow.archive.write = overtaken
    slow.finish_games(6)
    assert slow.lengths() == [1] * 6 + [10] * 5 + [90]


@pytest.mark.parametrize("index", [0, 3, -1], ids=["on the screen", "open", "archived"])
def test_deleting_can_be_taken_back(index):
    device = Device()
    device.finish_games(8)
    play(device.session, 5)
    before, best, game_id = device.lengths(), device.session.best, device.summaries()[index].info.id
    device.set_deleted(game_id)
    device.sweep()
    assert (len(device.lengths()), device.session.best) == (8, best)
    assert game_id not in device.session.saves.navigation.held()
    device.set_deleted(game_id, False)
    assert device.lengths() == before


@pytest.mark.parametrize("swept", [False, True])
@pytest.mark.parametrize("index", [0, 3, -1], ids=["on the screen", "open", "archived"])
def test_a_deleted_game_has_one_state_in_both_tabs(index, swept):
    here = Device()
    here.finish_games(8)
    play(here.session, 5)
    there = here.tab()
    game_id = there.summaries()[index].info.id
    stale = there.record(game_id)
    here.set_deleted(game_id)
    if swept:
        here.sweep()
    assert there.record(game_id).info.deleted
    there.sweep()
    assert len(here.lengths()) == len(there.lengths()) == 8
    there.session.apply(Resume(stale))
    play(there.session, 1)
    assert len(here.lengths()) == len(there.lengths()) == 9
    there.finish_games(7, moves=1)
    assert not here.record(game_id).info.deleted


def test_only_games_deleted_a_month_ago_are_dropped():
    device = Device()
    device.finish_games(8)
    for index in (0, -1):
        device.set_deleted(device.summaries()[index].info.id)
    for days, left in ((29, 8), (2, 6), (0, 6)):
        device.clock.time += days * DAY
        assert len(device.summaries()) == left


def test_a_deleted_game_goes_however_seldom_history_is_opened():
    device = Device()
    device.finish_games(8)
    device.set_deleted(device.summaries()[-1].info.id)
    device.clock.time += 100 * DAY
    assert len(device.summaries()) == 7


def test_emptying_the_bin_spares_a_game_that_was_restored_meanwhile():
    device = Device()
    device.finish_games(8)
    ids = [game.info.id for game in device.summaries()]
    for index in (0, 3, -1):
        device.set_deleted(ids[index])
    shown = device.summaries()
    device.tab().set_deleted(ids[3], False)
    asyncio.run(device.library.empty_bin(shown))
    assert {game.info.id for game in device.summaries()} == set(ids[1:-1])


@pytest.mark.parametrize(("days", "slow_in_play"), [(365, False), (365, True), (60, False)])
def test_a_game_deleted_while_the_clock_is_slow_can_be_restored(days, slow_in_play):
    device = Device()
    right = device.clock.time
    device.clock.time -= days * DAY * slow_in_play
    device.finish_games(8)
    device.clock.time = right - days * DAY
    game_id = device.summaries()[-1].info.id
    device.set_deleted(game_id)
    for later in (1, 29):
        device.clock.time = right + later * DAY
        assert len(device.summaries()) == 8
    device.set_deleted(game_id, False)
    assert device.lengths() == [10] * 8


@pytest.mark.parametrize("index", [0, -1], ids=["open", "archived"])
def test_deleting_replays_no_move(monkeypatch, index):
    device = Device()
    device.finish_games(8)
    game = device.summaries()[index]
    with monkeypatch.context() as patch:
        patch.delattr(game_json, "extend")
        device.set_deleted(game.info.id)
    record = device.record(game.info.id)
    assert record.info.deleted and record.game.score == game.score
    assert not device.session.troubles


def test_a_damaged_row_keeps_its_valid_start_and_its_text():
    device = Device()
    device.finish_games(6)
    [(game_id, row)] = device.archive.stored.items()
    damaged = device.archive.stored[game_id] = Row("junk", row.game[:-14])
    assert device.lengths() == [7, 10, 10, 10, 10, 10]
    assert device.session.troubles == {Trouble.DAMAGED}
    device.session.apply(DismissDamage())
    assert len(json.loads(device.export())["games"]) == 6
    assert device.archive.stored[game_id] == damaged and not device.session.troubles
    device.set_deleted(game_id)
    assert len(device.summaries()) == 6
    assert damaged.game in [row.game for row in device.archive.stored.values()]


def test_a_newer_row_is_never_overwritten():
    device = Device()
    device.finish_games(6)
    data = device.export()
    [(game_id, row)] = device.archive.stored.items()
    newer = device.archive.stored[game_id] = Row(*(text.replace('"version":', '"version":9') for text in row))
    assert device.merge(data).failed == 1
    assert not asyncio.run(device.library.listing()).whole
    assert (device.archive.stored, device.session.troubles) == ({game_id: newer}, {Trouble.NEWER})


def test_a_lost_best_comes_back_from_the_archive():
    device = Device()
    device.finish_games(1, moves=60)
    device.finish_games(6, moves=1)
    device.store.values["py2048:best:4x4"] = "junk"
    later = device.tab()
    later.summaries()
    assert later.session.best == device.session.best


@pytest.mark.parametrize("ways", [(by_link, by_file, by_link), (by_file, by_link, by_file)])
def test_one_replay_is_listed_once_with_all_that_is_known_of_it(ways):
    device, original = Device(), recorded(swirled(3, 50, STANDARD))
    [game_id] = {add(device, way(original), "best.vrs" if way is by_file else "") for way in ways}
    asyncio.run(device.library.set_mine(game_id, mine=True))
    [listed], kept = device.summaries(), device.record(game_id)
    assert (listed.info.name, listed.info.mine, device.session.best) == ("best.vrs", True, 0)
    assert (kept.game.seed, kept.game.history.packed()) == (3, original.game.history.packed())


@pytest.mark.parametrize("way", [by_link, by_file])
def test_a_replay_of_the_players_own_game_is_not_listed_again(way):
    device = Device()
    play(device.session, 8)
    own = device.session.record
    shared = way(own)
    for later_games in (0, 7):
        device.finish_games(later_games, moves=2)
        before = device.summaries()
        assert add(device, shared) == own.info.id
        assert device.summaries() == before


def test_two_replays_of_one_seed_are_two_games():
    device = Device()
    games = [swirled(3, 20, STANDARD) for _ in range(2)]
    games[1].undo()
    games[1].move(
        next(way for way in games[1].board.legal_moves if way != games[0].history.turn(19).direction)
    )
    assert len({add(device, by_link(recorded(game))) for game in games}) == len(device.summaries()) == 2


@pytest.mark.parametrize("index", [0, -1], ids=["open", "archived"])
def test_a_review_is_kept_until_the_moves_change(index):
    device, other = Device(), Device()
    device.finish_games(8)
    game_id = device.summaries()[index].info.id
    asyncio.run(device.library.keep_review(device.record(game_id), REVIEW))
    other.merge(device.export())
    for player in (device.tab(), other):
        assert (player.summaries()[index].accuracy, player.summaries()[index].habit) == (0.75, "corner")
        asyncio.run(player.library.resume(game_id))
        undo(player.session)
        assert player.tab().session.record.review == REVIEW
        play(player.session, 1)
        assert player.tab().session.record.review is None
        assert not [key for key in player.store.values if ":review:" in key]


def test_a_large_archive_shows_its_newest_games_first_and_a_sweep_meanwhile_hides_none():
    device, previews = Device(), []
    device.finish_games(3 * BATCH, moves=1)
    device.archive.stored = dict(sorted(device.archive.stored.items()))
    for _ in range(10):
        play(device.session, 1)
        device.session.apply(NewGame())

    async def listed():
        listing, _ = await asyncio.gather(device.library.listing(previews.append), device.library.sweep())
        return listing.games

    everything = asyncio.run(listed())
    [preview] = previews
    assert len(preview) < len(everything) == 3 * BATCH + 10
    assert preview == everything[: len(preview)]
