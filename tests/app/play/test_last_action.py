"""What the player last did is what they get, on this device and the next."""

import pytest

from game.app.history import backup_merge, stats
from game.app.play import announcements
from game.app.play.commands import CatchUp, ChooseSize, Move, NewGame, Redo, Undo
from game.app.sharing import continue_link
from game.formats import links
from game.rules.board import STANDARD, Size
from game.rules.record import LONG_LINE
from game.rules.timeline import UNTIMED
from game.text.language import Language
from game.work import finished
from tests.helpers import Device, follow, go_another_way, heard, play, redo, run, undo
from tools.samples import saved, swirled

SAY, SMALL = Language(), Size(3, 3)


def by_link(giver, taker):
    code = links.parse(finished(continue_link.write(giver.session.record))).continued
    record = finished(finished(continue_link.read(code)).entries[0].game.replayed())
    run(backup_merge.continue_here(taker.library, record))


def by_backup(giver, taker):
    taker.merge(giver.export())


carriers = pytest.mark.parametrize("carry", [by_link, by_backup])


def at_move(moves):
    return Device(saved(swirled(3, moves, STANDARD)))


def put_away(device):
    for _ in range(7):
        follow(device.session, f"#seed={device.clock.now()}")
        play(device.session, 2)
    device.sweep()


def away_and_back(session):
    size = session.record.size
    session.apply(ChooseSize(Size(5, 5)))
    session.apply(ChooseSize(size))
    return session.record


@pytest.mark.parametrize("same_move", [True, False])
def test_a_finished_game_stays_whole(same_move):
    device = at_move(10_000)
    session, game = device.session, device.session.game
    length, first = game.moves, game.history.turn(0).direction
    undo(session, length)
    session.apply(Move(next(way for way in game.board.legal_moves if (way is first) == same_move)))
    assert device.lengths() == [1, length] and not session.switcher.can_redo
    device.sweep()
    device.merge(device.export())
    assert device.lengths() == [1, length] and device.tab().session.game.moves == 1


@pytest.mark.parametrize(("undone", "kept"), [(LONG_LINE, [70]), (LONG_LINE - 1, [])])
def test_a_long_line_that_was_undone_is_kept_and_a_short_one_is_not(undone, kept):
    device = at_move(70)
    undo(device.session, undone - 1)
    go_another_way(device.session)
    device.sweep()
    assert device.lengths() == [71 - undone, *kept]


@pytest.mark.parametrize("undone", [1, 3])
@pytest.mark.parametrize("swept", [True, False])
def test_an_ending_that_is_played_again_is_listed_once(undone, swept):
    device = at_move(10_000)
    session, turns = device.session, list(device.session.game.history.turns())
    for _ in range(2):
        undo(session, undone)
        for turn in turns[-undone:]:
            session.apply(Move(turn.direction))
        if swept:
            device.sweep()
    assert device.lengths() == [len(turns)]
    device.set_deleted(session.record.id)
    assert device.lengths() == []


def test_autoplay_that_is_taken_back_leaves_no_trace():
    device = at_move(10)
    play(device.session, 30, by_coach=True)
    undo(device.session, 30)
    play(device.session, 1)
    assert device.lengths() == [11]


def test_a_line_that_is_in_the_archive_already_is_kept_once():
    device = at_move(70)
    game_id = device.session.record.id
    device.session.apply(NewGame())
    put_away(device)
    run(device.library.resume(game_id))
    undo(device.session, 30)
    go_another_way(device.session)
    device.sweep()
    device.session.apply(NewGame())
    put_away(device)
    assert [moves for moves in device.lengths() if moves > 2] == [40, 70]


@carriers
@pytest.mark.parametrize("moves", [70, 10_000])
def test_an_undo_and_a_redo_travel_even_from_a_clock_that_is_behind(carry, moves):
    here = at_move(moves)
    there, stale = Device(here.store.values), Device(here.store.values)
    length, here.clock.time = here.session.game.moves, 1000
    undo(here.session, 3)
    carry(here, there)
    carry(stale, there)
    assert there.session.game.moves == length - 3
    redo(there.session)
    carry(there, here)
    assert here.session.game.moves == length - 2


@carriers
@pytest.mark.parametrize(("undone", "kept"), [(3, []), (30, [70])])
def test_another_move_after_undo_takes_the_place_of_the_line_that_was_left(carry, undone, kept):
    here, there = at_move(60), Device()
    play(here.session, 10)
    by_backup(here, there)
    old = there.export()
    undo(here.session, undone - 1)
    go_another_way(here.session)
    carry(here, there)
    there.merge(old)
    assert there.session.game.board == away_and_back(there.session).game.board == here.session.game.board
    assert there.lengths() == [71 - undone, *kept]
    if not kept:
        assert UNTIMED not in [turn.pause for turn in there.session.game.history.turns(60, 67)]


def test_a_size_leads_to_the_carried_game_once_it_is_played():
    here, there = Device(), Device()
    for device in (here, there):
        device.session.apply(ChooseSize(SMALL))
        play(device.session, 5)
    by_link(here, there)
    play(there.session, 1)
    assert away_and_back(there.session).id == here.session.record.id
    assert there.lengths() == [5, 6]


def test_a_size_leads_to_the_game_that_was_begun_in_the_daily():
    device = at_move(30)
    follow(device.session, "#daily")
    device.session.apply(NewGame())
    play(device.session, 4)
    assert away_and_back(device.session).moves == 4
    assert device.lengths() == [4, 30]


def test_a_device_knows_its_own_games_whether_open_or_put_away():
    device = at_move(30)
    knows, game_id = device.library.archiver.knows, device.session.record.id
    assert run(knows(game_id)) and not run(knows(at_move(30).session.record.id))
    device.session.apply(NewGame())
    put_away(device)
    assert run(knows(f"{game_id}-branch"))
    device.set_deleted(game_id)
    assert not run(knows(game_id))


def test_a_best_stays_reset_until_it_is_played_for_and_the_reset_can_be_taken_back():
    device = at_move(70)
    session, other_tab, best = device.session, device.tab(), device.session.best
    take_back = run(device.library.reset_best(session.record.ruleset))
    other_tab.session.apply(CatchUp())
    assert other_tab.lengths() == [70]
    assert session.best == other_tab.session.best == device.tab().session.best == 0
    take_back()
    assert session.best == device.tab().session.best == best
    run(device.library.reset_best(session.record.ruleset))
    session.apply(NewGame())
    play(session, 10)
    device.merge(device.export())
    assert 0 < session.best == session.game.score == device.tab().session.best


def test_a_reset_best_comes_back_by_no_undo_reload_or_backup():
    device = at_move(70)
    session, before = device.session, device.export()
    run(device.library.reset_best(session.record.ruleset))
    device.clock.time += 1000
    undo(session, 40)
    device.merge(before)
    listed, reset_at = run(device.library.listing()).games, session.best_reset_at(session.record.ruleset)
    assert (
        device.tab().session.best
        == stats.for_size(listed, STANDARD, reset_at=reset_at).best_without_undo
        == 0
    )
    go_another_way(session)
    elsewhere = Device()
    elsewhere.merge(device.export())
    run(elsewhere.library.listing())
    assert (
        elsewhere.session.best == device.tab().session.best == session.game.score < session.record.info.peak
    )


def test_a_kept_line_that_is_played_again_and_beyond_is_listed_once():
    device = at_move(70)
    session = device.session
    again = [session.game.history.turn(index).direction for index in range(44, 70)]
    undo(session, 25)
    go_another_way(session)
    device.sweep()
    undo(session, 1)
    for direction in again:
        session.apply(Move(direction))
    play(session, 5)
    assert device.lengths() == [75]


def test_redo_says_when_it_changes_game():
    session = at_move(30).session
    session.apply(NewGame())
    session.apply(Undo())
    assert session.switcher.redo_changes_game
    told = heard(session)
    session.apply(Redo())
    assert announcements.spoken(SAY, session, told[0]).startswith("On to your next game.")


@pytest.mark.parametrize("moves_after", [0, 1])
def test_history_and_statistics_agree_on_a_finished_game_that_was_undone(moves_after):
    device = at_move(10_000)
    session, game = device.session, device.session.game
    ending = game.score, game.moves
    undo(session, 10)
    play(session, moves_after)
    left = [(game.score, game.moves)] * moves_after
    session.apply(NewGame())
    [result] = stats.for_size(device.summaries(), STANDARD).games
    rows = sorted((row.score, row.moves) for row in stats.as_counted(device.summaries()))
    assert rows == [*left, ending] and result.earned == ending[0]
