"""Nothing is lost: not to a closed tab, a second tab, a full disk, damage or a later version."""

import json
from dataclasses import replace
from functools import cache
from itertools import count

import pytest

from game import Direction
from game.app.play import events
from game.app.play.commands import CatchUp, ChangeSettings, ChooseSize, DismissDamage, Move, NewGame, Undo
from game.app.play.session import Session
from game.formats.migrations import GAME, SETTINGS
from game.rules.board import Size
from game.rules.ruleset import Ruleset
from game.rules.timeline import PAGE
from game.storage.picture import Picture
from game.storage.store import Trouble
from tests.helpers import follow, heard, play, reloaded, state, undo
from tools.samples import MemoryStore, SteadyClock, saved, swirled

LARGE = Size(8, 8)


def opened(values):
    store = MemoryStore(values)
    return Session(store, SteadyClock()), store


@cache
def _long_save(moves):
    return saved(swirled(5, moves, LARGE))


def long_save(moves=2 * PAGE + 40):
    return dict(_long_save(moves))


def key_of(values, part):
    current = json.loads(values["py2048:table"])["current"]
    return f"py2048:game:{current}" if part == "head" else f"py2048:page:{current}:{part}"


@pytest.mark.parametrize(
    ("moves", "undone", "command"),
    [
        (20, 0, lambda session: session.apply(Move(Direction.UP))),
        (PAGE - 1, 0, lambda session: session.apply(Move(Direction.UP))),
        (2 * PAGE + 3, PAGE + 4, lambda session: session.apply(Move(Direction.LEFT))),
        (2 * PAGE + 3, 10, lambda session: session.apply(Move(Direction.LEFT))),
        (PAGE, 0, undo),
        (20, 0, lambda session: follow(session, "#size=3x3&seed=9&beat=50")),
    ],
)
def test_stopping_at_any_write_leaves_the_state_before_or_after(moves, undone, command):
    session, store = opened(long_save(moves))
    undo(session, undone)
    values, before = dict(store.values), state(session)
    for writes in count():
        session, store = opened(values)
        store.writes_left = writes
        command(session)
        survivor = reloaded(store)
        assert state(survivor) in (before, state(session))
        assert not survivor.troubles
        if not session.troubles:
            assert writes > 0 and state(survivor) == state(session) != before
            break


def test_a_move_writes_no_more_for_a_long_history():
    written = []
    for moves in (PAGE + 5, 10 * PAGE + 5):
        session, store = opened(long_save(moves))
        play(session, PAGE)
        written.append(store.written)
    assert written[1] < written[0] * 1.03


@pytest.mark.parametrize("fault", [{"blocked": True}, {"writes_left": 0}])
def test_play_goes_on_says_so_once_and_saving_resumes(fault):
    store = MemoryStore()
    vars(store).update(fault)
    session = Session(store, SteadyClock())
    told = heard(session)
    session.apply(ChooseSize(LARGE))
    play(session, PAGE + 9)
    session.apply(NewGame())
    session.apply(Undo())
    assert session.game.moves == PAGE + 9
    assert session.troubles == {Trouble.NOT_SAVING}
    store.blocked, store.writes_left = False, None
    play(session, 1)
    assert state(reloaded(store)) == state(session)
    assert not session.troubles
    vars(store).update(fault)
    play(session, 3)
    assert told.count(events.TroublesChanged()) == 2
    assert session.troubles == {Trouble.NOT_SAVING}


def test_a_stale_tab_plays_on_from_the_newer_state(session, store, clock):
    stale = Session(store, clock)
    play(session, 10)
    newer = list(session.game.history.turns())
    stale.apply(Move(session.game.board.legal_moves[0]))
    assert list(reloaded(store).game.history.turns())[:-1] == newer


def test_unsaved_play_in_one_tab_and_newer_play_in_another_are_both_kept(session, store, clock):
    follow(session, "#size=8x8&seed=1")
    other = Session(store, clock)
    store.writes_left = 0
    play(session, 7)
    store.writes_left = None
    other.apply(Move(Direction.UP))
    play(other, 11)
    undo(session)
    assert {record.game.moves for record in reloaded(store).saves.games.records()} >= {7, 11}


def test_cleared_storage_is_filled_again_from_memory():
    session, store = opened(long_save())
    store.values.clear()
    play(session, 1)
    assert state(reloaded(store)) == state(session)


JUNK = ["", "null", "{", "[]", '{"version":1}', '{"version":"2"}', "NaN", "\x00\ud800", "[" * 100_000]


@pytest.mark.parametrize("junk", JUNK, ids=range(len(JUNK)))
@pytest.mark.parametrize("key", ["py2048:table", "py2048:best:8x8", "py2048:settings"])
def test_a_damaged_value_costs_only_itself(key, junk):
    whole, _ = opened(long_save())
    session, store = opened(long_save() | {key: junk})
    assert state(session) == state(whole)
    assert session.troubles == {Trouble.DAMAGED}
    assert [text for name, text in store.values.items() if ":damaged:" in name] == [junk]
    assert not reloaded(store).troubles


@pytest.mark.parametrize(
    ("part", "damage", "kept"),
    [
        ("head", lambda text: "junk", 2 * PAGE),
        ("head", lambda text: None, 2 * PAGE),
        ("head", lambda text: text[:-42], 2 * PAGE + 30),
        ("head", lambda text: text.replace('"peak":', '"peak":9'), 2 * PAGE + 40),
        (1, lambda text: "junk", PAGE),
        (1, lambda text: None, PAGE),
        (1, lambda text: text[:-402], 2 * PAGE - 100),
        (0, lambda text: "junk", 0),
    ],
)
def test_a_damaged_game_keeps_its_valid_start(part, damage, kept):
    values = long_save()
    whole, _ = opened(values)
    key = key_of(values, part)
    if (damaged := damage(values.pop(key))) is not None:
        values[key] = damaged
    session, store = opened(values)
    assert (session.game.moves, session.game.board) == (kept, whole.game.history.position(kept).board)
    assert session.best == whole.best
    assert session.troubles == {Trouble.DAMAGED}
    assert not damaged or damaged in store.values.values()
    assert state(reloaded(store)) == state(session)
    assert not reloaded(store).troubles


def test_a_short_game_that_is_all_junk_is_set_aside_and_a_new_one_starts():
    values = long_save(20)
    session, store = opened(values | {key_of(values, "head"): "junk"})
    assert session.game.moves == 0 < session.bests()[Ruleset(LARGE)]
    assert "junk" in store.values.values()
    assert not reloaded(store).troubles


def test_damage_that_cannot_be_set_aside_is_not_overwritten():
    class NoRoomForNewKeys(MemoryStore):
        def set(self, key, text):
            self.writes_left = None if key in self.values else 0
            super().set(key, text)

    store = NoRoomForNewKeys(long_save(20) | {"py2048:best:8x8": "junk"})
    play(Session(store, SteadyClock()), 20)
    assert store.values["py2048:best:8x8"] == "junk"


@pytest.mark.parametrize("part", ["py2048:table", "py2048:best:8x8", "head", 1])
def test_a_newer_save_is_never_overwritten(part):
    values = long_save()
    key = part if part in values else key_of(values, part)
    values[key] = values[key].replace('"version":', '"version":9')
    session, store = opened(values)
    play(session, 5)
    session.apply(NewGame())
    play(session, 5)
    assert session.game.moves == 5
    assert store.values == values
    assert session.troubles == {Trouble.NEWER}


def test_reading_never_writes():
    values = long_save()
    session, store = opened(values)
    store.values |= {key_of(values, "head"): "junk", "py2048:game:abc": "junk", "py2048:best:3x3": "junk"}
    before = dict(store.values)
    assert session.bests() and session.in_progress() and session.saves.games.records()
    assert store.values == before
    session.apply(CatchUp())
    assert sorted(":damaged:" in key for key, text in store.values.items() if text == "junk") == [True] * 3
    session.apply(DismissDamage())
    assert not session.troubles


def test_a_stored_fact_that_cannot_be_true_costs_no_move():
    values = long_save(20)
    fields = json.loads(values[key_of(values, "head")])
    del fields["version"], fields["check"]
    fields["facts"]["peak"] = 10**400
    session, _ = opened(values | {key_of(values, "head"): GAME.dumps(fields)})
    assert (session.game.moves, session.record.info.peak, session.troubles) == (20, 0, {Trouble.DAMAGED})


def test_a_setting_that_is_not_understood_costs_only_itself_and_is_kept():
    stored = {"theme": "sepia", "language": "es-419", "animation": "bouncy", "future": "on", "buttons": "off"}
    session, store = opened({"py2048:settings": SETTINGS.dumps({"settings": stored | {"sound": 7}})})
    expected = replace(type(session.settings)(), theme="sepia", language="es-419", buttons=False)
    assert (session.settings, session.troubles) == (expected, set())
    session.apply(ChangeSettings(session.settings.with_text("palette", "warm").with_text("clock", "maybe")))
    assert json.loads(store.values["py2048:settings"])["settings"] == stored | {"palette": "warm"}


def test_the_picture_is_written_only_when_it_changes_and_the_game_is_saved(session, store):
    picture = Picture(session.game.board, 4536, "4,536", 0, "0", "4 × 4")
    session.keep_picture(picture)
    assert json.loads(store.values["py2048:picture"])["score"] == ["4536", "4,536"]
    written = store.written
    session.keep_picture(picture)
    store.writes_left = 0
    play(session, 1)
    store.writes_left = None
    session.keep_picture(picture._replace(score=1))
    assert store.written == written


def test_a_blocked_store_is_said_before_a_move_is_made_on_what_may_be_stale(session, store):
    for store.blocked, troubles in ((True, {Trouble.NOT_SAVING}), (False, set())):
        session.apply(CatchUp())
        assert session.troubles == troubles
