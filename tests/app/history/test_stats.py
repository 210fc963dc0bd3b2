"""Records are true."""

import asyncio

import pytest

from game.app import streaks
from game.app.history import stats
from game.app.play.commands import Move, NewGame, NoteHint, Race
from game.rules.board import STANDARD, Size
from game.rules.record import Rival
from game.work import finished
from tests.app.test_library import add, by_file
from tests.helpers import Device, follow, go_another_way, play, undo
from tools.samples import recorded, swirled

SMALL = Size(2, 2)
TO_THE_END = 10_000


def figures(device, size=STANDARD, strict=False, **which):
    return stats.for_size(device.summaries(), size, strict, **which)


def won_by_hand():
    """A 2x2 game that has just been won, and can go on."""
    seed = next(seed for seed in range(99) if (game := swirled(seed, 99, SMALL)).won)
    device = Device()
    follow(device.session, f"#size=2x2&seed={seed}")
    for turn in game.history.turns(0, game.history.first_with(SMALL.goal)):
        device.session.apply(Move(turn.direction))
    assert not device.session.game.over
    return device


def test_only_finished_games_are_results_and_the_rest_of_history_is_accounted_for():
    device = Device()
    session = device.session
    follow(session, "#seed=1")
    play(session, TO_THE_END)
    result = session.game
    session.apply(NewGame())
    play(session, 2)
    for link in ("#board=1200000000000003", "#strict&seed=2", "#size=3x3"):
        follow(session, link)
        play(session, TO_THE_END)
    add(device, by_file(recorded(swirled(3, 50, STANDARD))))
    found = figures(device)
    assert ([game.earned for game in found.games], found.unfinished, found.uncounted) == (
        [result.score],
        1,
        3,
    )
    assert (found.wins, found.reached[result.board.top]) == (0, 1)
    assert len(figures(device, strict=True).games) == 1


def test_what_was_earned_by_hand_outlasts_autoplay_and_undo():
    device = won_by_hand()
    before = figures(device, SMALL)
    play(device.session, TO_THE_END, by_coach=True)
    assert before.wins == 1 and figures(device, SMALL)[1:] == before[1:]
    undo(device.session, 99)
    assert figures(device, SMALL)[1:] == before[1:]


def test_autoplay_earns_no_result():
    device = Device()
    play(device.session, 5)
    play(device.session, TO_THE_END, by_coach=True)
    assert (figures(device).games, figures(device).unfinished) == ([], 1)


def test_the_best_without_undo_stops_at_an_undo_or_a_hint():
    device = Device()
    session = device.session
    follow(session, "#seed=2")
    play(session, 20)
    clean = session.game.score
    undo(session)
    play(session, 30)
    assert figures(device).best_without_undo == clean
    follow(session, "#seed=1")
    play(session, 60)
    before_hint = session.game.score
    session.apply(NoteHint())
    play(session, 20)
    assert clean < figures(device).best_without_undo == before_hint < session.game.score


def test_a_game_that_went_two_ways_is_one_result():
    home, away = Device(), Device()
    follow(home.session, "#seed=1")
    play(home.session, 10)
    away.merge(home.export())
    go_another_way(away.session)
    for device in (home, away):
        play(device.session, TO_THE_END)
    home.merge(away.export())
    assert [game.earned for game in figures(home).games] == [home.session.best]
    assert figures(home).uncounted == 1


def test_replays_count_only_apart_and_once_marked_as_the_players_own():
    device, game = Device(), swirled(3, TO_THE_END, STANDARD)
    game_id = add(device, by_file(recorded(game)))
    assert figures(device, replays=True).games == []
    asyncio.run(device.library.set_mine(game_id, mine=True))
    assert [result.earned for result in figures(device, replays=True).games] == [game.score]
    assert figures(device).games == []


def test_the_streak_counts_days_in_a_row():
    device = Device()
    for device.clock.day in ("2026-02-25", "2026-02-27", "2026-02-28", "2026-03-01"):
        follow(device.session, "#daily")
        play(device.session, 1)
    days = ("2026-03-01", "2026-03-02", "2026-03-03")
    assert [streaks.streak(device.session, device.summaries(), today) for today in days] == [3, 3, 0]
    device.set_deleted(device.summaries()[1].info.id)
    assert streaks.streak(device.session, device.summaries(), "2026-03-01") == 1


def test_neither_an_undone_move_nor_autoplay_earns_a_streak():
    device = Device()
    follow(device.session, "#daily")
    play(device.session, 1)
    undo(device.session)
    assert streaks.streak(device.session, device.summaries(), device.clock.day) == 0
    play(device.session, 5, by_coach=True)
    assert streaks.streak(device.session, device.summaries(), device.clock.day) == 0


@pytest.mark.parametrize("link", ["#daily=2026-03-14", "#seed=20260314", "#seed=20260314&beat=99", "race"])
def test_the_marathon_counts_by_whichever_link_it_was_opened(link):
    device, theirs = Device(), swirled(20260314, 20, STANDARD)
    session = device.session
    if link == "race":
        session.apply(Race(theirs.history.start, theirs.seed, finished(Rival.of(theirs))))
    else:
        follow(session, link)
    play(session, 3)
    assert streaks.streak(device.session, device.summaries(), "2026-03-14") == 1
    follow(session, "#daily")
    assert session.game.moves == 3
    device.clock.day = "2026-03-15"
    for later in ("#daily=2026-03-14", "#seed=20260314"):
        follow(session, "#size=3x3")
        follow(session, later)
        assert session.game.moves == 3


@pytest.mark.parametrize("day", ["2026-03-13", "2026-03-15"])
def test_another_days_marathon_has_its_tiles_and_adds_nothing_to_the_streak(day):
    device, seed = Device(), int(day.replace("-", ""))
    session = device.session
    follow(session, f"#daily={day}")
    play(session, 3)
    assert (session.mode.day, session.game.board) == (day, swirled(seed, 3, STANDARD).board)
    assert streaks.streak(device.session, device.summaries(), day) == 0
    follow(session, f"#seed={seed}")
    assert session.game.moves == 3


def test_a_seed_deals_a_finished_marathon_anew_and_leaves_it_whole():
    session = Device().session
    follow(session, "#daily")
    play(session, TO_THE_END)
    for link in ("#seed=20260314", "#seed=20260314&strict", "#seed=20260314&size=3x3"):
        follow(session, link)
        assert (session.game.moves, session.mode.day) == (0, "")
    follow(session, "#daily=2026-03-14")
    assert session.record.over
