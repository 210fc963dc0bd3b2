"""The handover where tabs, storage or links get in its way. tests/quick_start has the plain cases."""

import json
from pathlib import Path

import pytest

from game import Direction, Game
from game.app.play import splits
from game.app.play.commands import ChangeSettings, Move, NewGame, Race
from game.app.play.handover import take_over
from game.app.play.scenes import scene_of
from game.app.play.session import Session
from game.core.presses import SINGLE
from game.quick_start import early_session
from game.rules import move_time
from game.rules.board import Size
from game.rules.record import Rival
from game.storage.settings import Settings
from game.storage.store import Trouble
from game.work import finished
from tests.helpers import Device, follow, go_another_way, play, state, undo
from tests.quick_start import visits
from tools.samples import SWIRL, MemoryStore, SteadyClock, swirled

SAMPLES = Path(__file__).parents[2] / "samples"


def opened(store, fragment="", name="1"):
    return visits.opened(visits.Tab(store.values, fragment, name))


def moved(early, intents):
    for intent in intents:
        early.play(getattr(intent, "value", intent), SINGLE, 200)
    return early


def started(store, early=None):
    session = Session(store, SteadyClock())
    take_over(session, early.journal() if early else "")
    return session


def shows(session, early):
    ours, theirs = (visits.plain(scene) for scene in (scene_of(session), early.scene()))
    assert [ours[name] == theirs[name] for name in ("board", "score", "moves")] == [True] * 3


@pytest.fixture
def returning(session):
    follow(session, "#seed=1")
    play(session, 12)
    return session


def test_the_pauses_and_the_splits_of_early_moves_are_kept(store, returning):
    returning.apply(ChangeSettings(Settings(clock=True)))
    session = started(store, moved(opened(store, "#seed=7"), SWIRL * 12))
    assert session.game.history.turn(1).pause == move_time.code(200)
    assert [split.tile for split in splits.of_game(session)][:2] == [16, 32]


@pytest.mark.parametrize(
    "fragment",
    [
        *("#seed=x", f"#seed={2**64}", "#seed=1&seed=1", "#size=9x9", "#daily&size=4x4", "#beat=4", "#seed="),
        *("#daily=2026-02-30", "#daily=2026-00-01", "#daily=0001-01-01", "#daily=2026x03x14", "#daily=1"),
        *(
            "#board=11",
            "#board=" + "0" * 16,
            "#strict&board=" + "1" * 16,
            "#lesson=1",
            "#puzzle",
            "#replay=a",
        ),
        *("#continue=a", "#seed=1&rival=a", "#Seed=1", "#seed=%37", "#seed=٣"),
    ],
)
def test_any_other_link_waits_for_pyodide(store, fragment):
    assert opened(store, fragment) is None


@pytest.mark.parametrize("moves", [(), SWIRL])
def test_a_first_deal_becomes_the_only_game(store, moves):
    early = moved(opened(store), moves)
    session = started(store, early)
    shows(session, early)
    assert session.saves.games.ids() == {session.record.info.id} and session.switcher.way_back is None


@pytest.mark.parametrize("name", ["table", "game:", "settings", "best:4x4"])
@pytest.mark.parametrize(
    "harm", [lambda text: text[:-9], lambda text: text.replace('"version":', '"version":9')]
)
def test_what_is_damaged_or_newer_is_left_to_pyodide(store, returning, name, harm):
    returning.apply(ChangeSettings(Settings(clock=True)))
    assert opened(store)
    store.values |= {
        key: harm(text) for key, text in store.values.items() if key.startswith(f"py2048:{name}")
    }
    assert opened(store) is None


def test_a_full_journal_ends_the_quick_start(store, monkeypatch):
    monkeypatch.setattr(early_session, "MOST_STEPS", 3)
    early = moved(opened(store, "#seed=7"), SWIRL)
    assert early.is_full and opened(store) is None
    shows(started(store), early)


def test_moves_survive_reloads_and_count_once_however_often_they_are_taken(store, returning):
    moved(opened(store), SWIRL)
    early = moved(opened(store, name="2"), SWIRL)
    assert early.game.moves > 16
    shows(started(store), early)
    moved(early, [*SWIRL, "undo"])
    shows(started(store, early), early)
    session = started(store, early)
    shows(session, early)
    play(session, 2)
    assert started(store, early).game.moves == session.game.moves


def test_where_another_tab_went_another_way_both_games_are_kept(store, returning):
    ours, theirs = returning.game.board.legal_moves[:2]
    early = moved(opened(store), [ours, *SWIRL])
    returning.apply(Move(theirs))
    games = started(store).saves.games.ids()
    session = started(store, early)
    shows(session, early)
    assert session.saves.games.ids() == games and session.record.info.id != returning.record.info.id
    assert session.saves.games.get(returning.record.info.id).game.board == returning.game.board


def test_moves_never_land_in_the_game_that_another_tab_turned_to(store, returning):
    early = moved(opened(store), SWIRL)
    returning.apply(NewGame())
    session = started(store, early)
    shows(session, early)
    assert session.saves.games.get(returning.record.info.id).game.moves == 0


def test_where_the_start_is_gone_the_board_that_was_reached_stays(store, returning):
    early = moved(opened(store), SWIRL)
    undo(returning, 12)
    returning.apply(Move(Direction.UP))
    assert started(store, early).game.board.cells == early.game.board.cells


def test_two_first_visits_at_once_keep_both_games(store):
    first, second = (visits.Tab(store.values, name=name) for name in "12")
    first, second = moved(visits.opened(first), SWIRL), moved(visits.opened(second), SWIRL * 2)
    shows(started(store, second), second)
    session = started(store, first)
    shows(session, first)
    assert sum(record.touched for record in session.saves.games.records()) == 2


def test_a_journal_stays_until_its_moves_are_saved_and_a_damaged_one_is_set_aside(store):
    early = moved(opened(store), SWIRL)
    store.writes_left = 0
    shows(started(store, early), early)
    store.writes_left = None
    store.values["py2048:journal:2"] = early.journal()[:-9]
    session = started(store)
    shows(session, early)
    assert Trouble.DAMAGED in session.troubles
    assert [key.split(":")[1] for key in store.values if "journal" in key] == ["damaged"]


def test_the_sample_of_version_2_opens():
    session = started(MemoryStore(json.loads((SAMPLES / "v3/opening.json").read_bytes())))
    assert session.mode.strict and session.game.board.rows == ((2, 0, 2), (0, 0, 4), (0, 0, 2))
    follow(session, "#seed=7")
    assert (session.game.moves, session.record.length, session.record.rival.score) == (6, 7, 99)


def test_the_sample_of_version_1_opens():
    values = json.loads((SAMPLES / "v2/opening.json").read_bytes())
    session, game = started(MemoryStore(values)), Game(7)
    for direction in SWIRL * 2:
        game.move(direction)
    assert (session.game.board, session.game.moves) == (game.board, game.moves)


@pytest.mark.parametrize("rounds", [0, 1, 100])
def test_a_challenge_is_played_at_once_and_its_game_is_checked_afterwards(store, rounds):
    theirs = swirled(7, 4, Size(2, 2))
    early = moved(opened(store, f"#size=2x2&seed=7&beat={theirs.score}&rival=a"), SWIRL * rounds)
    session = Session(store, SteadyClock())
    assert take_over(session, early.journal()) is None
    shows(session, early)
    assert not session.record.rival.checked and session.record.over == (rounds == 100)
    session.apply(Race(theirs.history.start, 7, finished(Rival.of(theirs))))
    shows(session, early)
    assert session.record.rival.checked


def test_a_challenge_that_the_player_has_left_does_not_take_them_back(store):
    link = "#seed=7&beat=40&rival=a"
    moved(opened(store, link), [*SWIRL, "new-game"])
    reloaded = opened(store, link, "2")
    assert reloaded.game.mode.ordinary
    assert take_over(Session(store, SteadyClock()), reloaded.journal()) == link


def test_an_embed_that_is_only_loaded_stores_nothing(store):
    tab = visits.Tab(store.values, "#embed&seed=7")
    assert visits.opened(tab).game.seed == 7 and (store.values, tab.link) == ({}, "#embed&seed=7")


SINCE_TAKEN = [
    lambda tab: None,
    lambda tab: undo(tab.session, 2),
    lambda tab: (go_another_way(tab.session), play(tab.session, 5)),
    lambda tab: (tab.session.apply(NewGame()), play(tab.session, 7)),
    lambda tab: tab.set_deleted(tab.session.record.id),
    lambda tab: (tab.set_deleted(tab.session.record.id), tab.sweep()),
]


@pytest.mark.parametrize("link", ["", "#seed=7"])
@pytest.mark.parametrize("since", SINCE_TAKEN)
def test_a_slow_tab_takes_back_nothing_that_the_tab_which_took_its_journal_has_done(since, link):
    quick = Device()
    play(quick.session, 12)
    early = moved(opened(quick.store, link), SWIRL)
    take_over(quick.session, "")
    since(quick)
    expected, slow = (state(quick.session), quick.lengths()), quick.tab()
    take_over(slow.session, early.journal(), was_taken=True)
    assert (state(slow.session), slow.lengths()) == expected


@pytest.mark.parametrize("last", [SWIRL, ["undo"]])
def test_steps_that_were_made_while_another_tab_took_the_journal_count(store, returning, last):
    early = moved(opened(store), SWIRL)
    started(store)
    taken = dict(store.values)
    moved(early, last)
    session = Session(MemoryStore(taken), SteadyClock())
    take_over(session, early.journal(), was_taken=True)
    shows(session, early)


def test_an_embed_leaves_the_main_page_on_the_game_that_was_begun_early(store, returning):
    early = moved(opened(store), ["new-game", *SWIRL])
    take_over(Session(store, returning.clock, embedded=True), "")
    shows(started(store), early)


@pytest.mark.parametrize("main_link", ["", "#size=5x5"])
def test_the_main_page_keeps_an_embeds_early_moves_and_each_stays_on_its_game(store, returning, main_link):
    before = dict(store.values)
    main = moved(opened(store, main_link), SWIRL * bool(main_link))
    embed = moved(visits.opened(visits.Tab(before, "#embed&seed=7", "2")), SWIRL * 2)
    store.values |= before
    session = started(store, main)
    shows(session, main)
    assert session.saves.games.get(embed.game.id).moves == embed.game.moves
    play(session, 3)
    embedded = Session(store, SteadyClock(), embedded=True)
    take_over(embedded, embed.journal(), was_taken=True)
    shows(embedded, embed)
    assert started(store).record.id == session.record.id
