"""A player always finds the way back."""

import pytest

from game.app.play import events
from game.app.play.commands import CatchUp, ChooseSize, GoBack, NewGame, Practise, Redo, Resume, Undo
from game.app.play.session import Session
from game.app.play.switcher import SLOTS_OF_A_KIND
from game.core import modes, presses
from game.core.switching import WAY_BACK_MOVES
from game.rules.board import STANDARD, Size
from game.rules.ruleset import Ruleset
from tests.helpers import Device, follow, heard, play, redo, reloaded, undo
from tools.samples import recorded, swirled


def position(seed):
    return swirled(seed, 20, STANDARD).history.position(20)


def test_new_game_can_be_taken_back_after_a_reload_and_made_again(session, store):
    assert not session.switcher.can_undo
    play(session, 20)
    old = session.game.board
    for _ in range(3):
        session.apply(NewGame())
    new = session.game.board
    session = reloaded(store)
    session.apply(Undo(presses.HELD))
    assert session.game.board == new and session.switcher.undo_changes_game
    session.apply(Undo())
    assert (session.game.board, session.in_progress()) == (old, {Ruleset(STANDARD): session.game.score})
    session.apply(Redo())
    assert (session.game.board, session.switcher.can_redo, session.in_progress()) == (new, False, {})


def test_a_run_of_taps_returns_to_the_earlier_game_and_takes_back_none_of_its_moves(session):
    follow(session, "#size=3x3&seed=1")
    play(session, 1000)
    ending = session.game.board
    session.apply(NewGame())
    play(session, 3)
    told = heard(session)
    for press in [presses.SINGLE] + 7 * [presses.QUICK]:
        session.apply(Undo(press))
    assert told[3:] == [events.Switched(events.SwitchCause.UNDO)]
    assert session.game.over and session.game.board == ending
    session.apply(Undo())
    assert not session.game.over


def test_redo_makes_a_games_own_moves_before_it_changes_game(session):
    follow(session, "#seed=7")
    play(session, 40)
    undo(session, 30)
    for command in (NewGame(), Undo(), Redo()):
        session.apply(command)
    assert session.game.moves == 11
    redo(session, 50)
    assert session.game.moves == 40 and session.switcher.redo_changes_game


@pytest.mark.parametrize("in_another_tab", [False, True])
@pytest.mark.parametrize(
    "detour",
    [
        lambda session: follow(session, "#seed=5"),
        lambda session: (follow(session, "#daily"), session.apply(NewGame())),
        lambda session: (session.apply(Practise(position(1))), session.apply(NewGame())),
        lambda session: session.apply(Resume(recorded(swirled(1, 5, STANDARD)))),
    ],
    ids=["a link", "new game on the daily", "new game in practice", "an old game"],
)
def test_only_a_move_in_an_ordinary_game_of_its_size_replaces_a_game_in_progress(
    session, store, clock, detour, in_another_tab
):
    play(session, 12)
    own = session.game.board
    traveller = Session(store, clock) if in_another_tab else session
    detour(traveller)
    play(traveller, 0 if traveller.mode.ordinary else WAY_BACK_MOVES)
    assert traveller.switcher.way_back.mode == modes.CLASSIC
    returning = reloaded(store)
    returning.apply(GoBack())
    session.apply(ChooseSize(STANDARD))
    assert session.game.board == returning.game.board == own
    assert session.switcher.way_back is None


@pytest.mark.parametrize("link", ["#seed=5", "#size=3x3&seed=5", "#board=1200000000000003", "#daily"])
def test_a_linked_game_resumes_from_its_link(link):
    device = Device()
    follow(device.session, link)
    assert not device.session.mode.ordinary
    play(device.session, 3)
    device.session.apply(GoBack())
    device.finish_games(7, moves=1)
    follow(device.session, link)
    assert device.session.game.moves == 3


def test_the_way_back_follows_what_another_tab_played_there(session, store, clock):
    other = Session(store, clock)
    play(other, 30)
    follow(other, "#daily")
    session.apply(CatchUp())
    other.apply(GoBack())
    play(other, 10)
    follow(other, "#daily")
    assert session.switcher.way_back == other.switcher.way_back


def test_a_link_to_the_players_own_game_resumes_it(session):
    play(session, 3)
    own = session.record
    follow(session, "#daily")
    follow(session, f"#seed={own.game.seed}")
    assert session.record is own


def test_a_link_to_the_game_on_the_screen_resumes_it_although_another_has_its_size(session):
    play(session, 3)
    follow(session, "#daily")
    session.apply(NewGame())
    play(session, 5)
    follow(session, f"#seed={session.game.seed}")
    assert session.game.moves == 5


def test_links_that_were_only_looked_at_push_no_played_one_aside(session):
    follow(session, "#seed=99")
    play(session, 4)
    for seed in (*range(SLOTS_OF_A_KIND + 1), 99):
        follow(session, f"#seed={seed}")
    assert session.game.moves == 4


@pytest.mark.parametrize(("link", "dealt_again"), [("#size=2x2&seed=5", True), ("#daily", False)])
def test_a_finished_link_is_dealt_again_but_not_the_daily(session, link, dealt_again):
    follow(session, link)
    play(session, 10_000)
    follow(session, link)
    assert (session.game.moves == 0) == dealt_again


def test_going_back_leads_to_the_game_that_was_left():
    device = Device()
    session = device.session
    session.apply(ChooseSize(Size(5, 5)))
    play(session, 4)
    follow(session, "#daily")
    play(session, 10_000)
    for seed in range(7):
        session.apply(Practise(position(seed), mode=modes.exercise("retry") if seed == 6 else modes.PRACTICE))
        play(session, 1)
    device.sweep()
    session = device.tab().session
    assert session.switcher.way_back.mode.day == "2026-03-14"
    session.apply(GoBack())
    assert session.game.over and session.switcher.way_back.size == (5, 5)
    session.apply(GoBack())
    assert (session.game.board.size, session.game.moves) == ((5, 5), 4)


def test_a_day_resumes_when_the_clock_is_set_back_to_it(session, clock):
    for clock.day, moves in (("2026-03-14", 3), ("2026-03-15", 8)):
        follow(session, "#daily")
        play(session, moves)
    for clock.day, moves in (("2026-03-14", 3), ("2026-03-15", 8)):
        session.apply(GoBack())
        follow(session, "#daily")
        assert session.game.moves == moves


def test_old_days_and_links_do_not_stay_open_for_ever():
    device = Device()
    for day in range(10, 28):
        device.clock.day = f"2026-03-{day}"
        for link in ("#daily", f"#seed={day}"):
            follow(device.session, link)
            play(device.session, 1)
    device.sweep()
    assert len(device.session.saves.games.ids()) == 11
    assert device.lengths() == [1] * 36


def test_the_way_back_from_a_mistaken_new_game_stays_for_a_while(session, store):
    play(session, 30)
    old = session.game
    session.apply(NewGame())
    play(session, WAY_BACK_MOVES - 1)
    returning = reloaded(store)
    assert returning.switcher.way_back == (modes.CLASSIC, STANDARD, old.score, True)
    returning.apply(GoBack())
    returning.apply(ChooseSize(STANDARD))
    assert returning.game.board == old.board
    play(session, 1)
    assert session.switcher.way_back is None


@pytest.mark.parametrize("link", ["#daily", "#board=1200000000000003"])
def test_taking_back_a_new_game_returns_to_the_detour_and_from_there_home(session, link):
    play(session, 12)
    follow(session, link)
    play(session, 2)
    session.apply(NewGame())
    session.apply(Undo())
    assert session.game.moves == 2
    session.apply(GoBack())
    assert session.game.moves == 12


@pytest.mark.parametrize("link", ["#size=4x4", "#daily", "#seed=5"])
@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_restored_game_is_in_progress_again_even_after_a_reload(link, elsewhere):
    device = Device()
    follow(device.session, link)
    play(device.session, 9)
    game_id = device.session.record.info.id
    if elsewhere:
        device.session.apply(ChooseSize(Size(3, 3)))
    device.set_deleted(game_id)
    device.sweep()
    assert device.session.game.moves == 0
    device = device.tab()
    device.set_deleted(game_id, False)
    assert device.session.game.moves == (9 if link == "#size=4x4" and not elsewhere else 0)
    follow(device.session, link)
    assert (device.session.game.moves, device.session.record.info.deleted) == (9, 0)


def test_deleting_the_daily_game_returns_to_the_ordinary_one():
    device = Device()
    play(device.session, 9)
    follow(device.session, "#daily")
    play(device.session, 2)
    told = heard(device.session)
    device.set_deleted(device.session.record.info.id)
    assert (device.session.game.moves, told) == (9, [events.Refreshed()])
