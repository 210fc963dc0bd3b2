"""Nothing is lost: not to a closed tab, a second tab, a full disk, damage or a later version."""

import json
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from game import Direction
from game.app.session import Session
from game.rules.board import Size
from game.rules.timeline import PAGE
from tests.helpers import directions, play, reloaded, state
from tools.samples import MemoryStore, SteadyClock, saved, swirled

LARGE = Size(8, 8)


def opened(values):
    store = MemoryStore(values)
    return Session(store, SteadyClock()), store


def long_save(moves=2 * PAGE + 40):
    return saved(swirled(5, moves, LARGE))


def key_of(values, part):
    current = json.loads(values["py2048:table"])["current"]
    return f"py2048:game:{current}" if part == "head" else f"py2048:page:{current}:{part}"


@pytest.mark.parametrize(
    ("moves", "undone", "command"),
    [
        (20, 0, lambda session: session.move(Direction.UP)),
        (PAGE - 1, 0, lambda session: session.move(Direction.UP)),
        (2 * PAGE + 3, PAGE + 4, lambda session: session.move(Direction.LEFT)),
        (2 * PAGE + 3, 10, lambda session: session.move(Direction.LEFT)),
        (PAGE, 0, lambda session: session.undo()),
        (20, 0, lambda session: session.play_seed(Size(3, 3), 9)),
    ],
)
def test_stopping_at_any_write_leaves_the_state_before_or_after(moves, undone, command):
    session, store = opened(long_save(moves))
    session.undo(undone, past_start=False)
    values, before = dict(store.values), state(session)
    for writes in count():
        session, store = opened(values)
        store.writes_left = writes
        command(session)
        survivor = reloaded(store)
        assert state(survivor) in (before, state(session))
        assert survivor.saves.vault.take_notices() == []
        if session.saves.saving:
            assert writes > 0 and state(survivor) == state(session) != before
            break


def test_a_move_writes_no_more_for_a_long_history():
    written = []
    for moves in (PAGE + 5, 30 * PAGE + 5):
        session, store = opened(long_save(moves))
        play(session, PAGE)
        written.append(store.written)
    assert written[1] < written[0] * 1.1


@pytest.mark.parametrize("fault", [{"blocked": True}, {"writes_left": 0}])
def test_play_goes_on_says_so_once_and_saving_resumes(fault):
    store = MemoryStore()
    vars(store).update(fault)
    session = Session(store, SteadyClock())
    session.choose_size(LARGE)
    play(session, PAGE + 9)
    session.new_game()
    assert session.undo() and session.game.moves == PAGE + 9
    assert session.saves.vault.take_notices() == ["not_saving"]
    store.blocked, store.writes_left = False, None
    play(session, 1)
    assert state(reloaded(store)) == state(session)
    vars(store).update(fault)
    play(session, 3)
    assert session.saves.vault.take_notices() == ["not_saving"]


def test_a_stale_tab_plays_on_from_the_newer_state(session, store, clock):
    stale = Session(store, clock)
    play(session, 10)
    newer = list(session.game.history.turns())
    assert any(stale.move(direction) for direction in Direction)
    assert list(reloaded(store).game.history.turns())[:-1] == newer


def test_unsaved_play_in_one_tab_and_newer_play_in_another_are_both_kept(session, store, clock):
    session.play_seed(LARGE, 1)
    other = Session(store, clock)
    store.writes_left = 0
    play(session, 7)
    store.writes_left = None
    play(other, 12)
    session.undo()
    assert {record.game.moves for record in reloaded(store).saves.shelf.records()} >= {7, 11}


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
    assert session.saves.vault.take_notices() == ["damaged"]
    assert [text for name, text in store.values.items() if ":damaged:" in name] == [junk]
    assert reloaded(store).saves.vault.take_notices() == []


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
    assert session.saves.vault.take_notices() == ["damaged"]
    assert not damaged or damaged in store.values.values()
    assert state(reloaded(store)) == state(session)
    assert reloaded(store).saves.vault.take_notices() == []


def test_a_short_game_that_is_all_junk_is_set_aside_and_a_new_one_starts():
    values = long_save(20)
    session, store = opened(values | {key_of(values, "head"): "junk"})
    assert session.game.moves == 0 < session.saves.bests[LARGE]
    assert "junk" in store.values.values()
    assert reloaded(store).saves.vault.take_notices() == []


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
    values[key] = values[key].replace('"version":1', '"version":2')
    session, store = opened(values)
    play(session, 5)
    session.new_game()
    play(session, 5)
    assert session.game.moves == 5
    assert store.values == values
    assert session.saves.vault.take_notices() == ["newer"]


class TwoTabs(RuleBasedStateMachine):
    """Whatever happens, a reload shows what the last tab to save showed, and the best score never falls."""

    tabs = st.integers(0, 1)

    def __init__(self):
        super().__init__()
        self.store, self.clock = MemoryStore(long_save(PAGE - 3)), SteadyClock()
        self.sessions = [Session(self.store, self.clock) for _ in range(2)]
        self.best = 0

    def act(self, tab, command):
        session = self.sessions[tab]
        command(session)
        if session.saves.saving:
            assert state(reloaded(self.store)) == state(session)

    @rule(tab=tabs, direction=directions)
    def move(self, tab, direction):
        self.act(tab, lambda session: session.move(direction))

    @rule(tab=tabs, moves=st.integers(1, 5))
    def undo(self, tab, moves):
        self.act(tab, lambda session: session.undo(moves))

    @rule(tab=tabs)
    def redo(self, tab):
        self.act(tab, Session.redo)

    @rule(tab=tabs, seed=st.integers(0, 3))
    def new_game(self, tab, seed):
        self.act(tab, lambda session: session.play_seed(LARGE, seed))

    @rule(tab=tabs)
    def reload(self, tab):
        self.sessions[tab] = Session(self.store, self.clock)

    @rule(writes=st.integers(0, 3))
    def fill_up(self, writes):
        self.store.writes_left = writes

    @rule()
    def block(self):
        self.store.blocked = True

    @precondition(lambda self: self.store.blocked or self.store.writes_left is not None)
    @rule()
    def recover(self):
        self.store.blocked, self.store.writes_left = False, None

    @invariant()
    def the_store_is_whole(self):
        visitor = reloaded(self.store)
        assert any(record.game.history.start == self.first for record in visitor.saves.shelf.records())
        assert visitor.saves.vault.take_notices() == []
        assert visitor.best >= self.best
        self.best = visitor.best

    first = swirled(5, 0, LARGE).history.start


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=40, stateful_step_count=30)
