"""Two tabs on one device, and a second device, do anything in any order. No tab hears of the other's play."""

from contextlib import suppress
from random import Random
from unittest.mock import patch

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from game.app.history.backup_merge import Merged
from game.app.play.commands import CatchUp, GoBack, Move, NewGame, Redo, Undo
from game.errors import ReadError
from game.rules.board import Size
from game.rules.timeline import PAGE
from game.storage.store import Trouble
from tests.helpers import Device, directions, follow, reloaded, run, state
from tools.samples import saved, swirled

STARTS = {moves: saved(swirled(5, moves, Size(5, 8))) for moves in (1, 4, 9, PAGE + 1)}
tabs = st.integers(0, 2)


def line(record):
    """A game's deal and its moves, as text, so that an opening of it is a prefix."""
    moves = bytes(last & 3 for last in record.game.history.packed()[2::3]).hex()
    return f"{record.size}:{record.game.seed}:{moves}"


class TabsAndDevices(RuleBasedStateMachine):
    """Laws: a reload shows what the last tab to save showed; no move is lost; repeated exchange settles."""

    @initialize(moves=st.sampled_from(list(STARTS)))
    def begin(self, moves):
        self.chance = patch("os.urandom", Random(1).randbytes)  # for the same ids and deals in every run
        self.chance.start()
        home = Device(STARTS[moves])
        self.tabs = [home, home.tab(), Device(STARTS[moves])]
        self.backups = [home.export()]
        self.lines = {line(home.session.record)}  # all that were played, less those taken back and replaced
        self.bests = {}

    def act(self, tab, command):
        session = self.tabs[tab].session
        session.apply(command)
        if not session.troubles & {Trouble.NOT_SAVING}:
            visitor = reloaded(self.tabs[tab].store)
            assert state(visitor) == state(session) and not visitor.troubles
            key = (tab == 2, session.record.ruleset)
            assert visitor.best >= self.bests.get(key, 0)
            self.bests[key] = visitor.best

    @rule(tab=tabs, undos=st.integers(0, 3), ways=st.lists(directions, min_size=1, max_size=3))
    def play(self, tab, undos, ways):
        session = self.tabs[tab].session
        for _ in range(undos):
            session.apply(Undo())
        session.apply(CatchUp())
        record = session.record
        before = line(record)
        for way in ways:
            session.apply(Move(way))
        self.act(tab, CatchUp())
        if line(record) != before:
            self.lines = {old for old in self.lines if not before.startswith(old)} | {line(record)}

    @rule(tab=tabs, command=st.sampled_from([Undo(), Redo(), NewGame(), GoBack()]))
    def press(self, tab, command):
        self.act(tab, command)

    @rule(tab=tabs, link=st.sampled_from(["#daily", "#seed=1", "#size=5x8"]))
    def open_link(self, tab, link):
        follow(self.tabs[tab].session, link)

    @rule(tab=tabs)
    def move_on(self, tab):
        """Far enough that the game goes to the archive."""
        session = self.tabs[tab].session
        for _ in range(6):
            session.apply(NewGame())
            session.apply(Move(session.game.board.legal_moves[0]))
            self.lines.add(line(session.record))
        self.tabs[tab].sweep()

    @rule(tab=tabs, verb=st.sampled_from(["resume", "delete", "restore"]), index=st.integers(-2, 1))
    def use_history(self, tab, verb, index):
        device = self.tabs[tab]
        if games := device.summaries():
            game_id = games[index % len(games)].info.id
            with suppress(ReadError):
                if verb == "resume":
                    run(device.library.resume(game_id))
                else:
                    device.set_deleted(game_id, verb == "delete")
            device.sweep()

    @rule(giver=tabs, taker=tabs)
    def back_up_into(self, giver, taker):
        self.backups.append(self.tabs[giver].export())
        self.tabs[taker].merge(self.backups[-1])

    @rule(tab=tabs, age=st.integers(0, 9))
    def import_an_old_backup(self, tab, age):
        self.tabs[tab].merge(self.backups[age % len(self.backups)])

    @rule(tab=tabs)
    def reload(self, tab):
        if Trouble.NOT_SAVING not in self.tabs[tab].session.troubles:  # else the player was warned
            self.tabs[tab] = self.tabs[tab].tab()

    @rule(fault=st.sampled_from(["blocked", "no archive", 0, 1, 2, 3]))
    def fail(self, fault):
        home = self.tabs[0]
        if fault == "blocked":
            home.store.blocked = True
        elif fault == "no archive":
            home.archive.broken = True
        else:
            home.store.writes_left = fault

    @rule()
    def recover(self):
        home = self.tabs[0]
        home.store.blocked, home.store.writes_left, home.archive.broken = False, None, False

    def teardown(self):
        if hasattr(self, "chance"):
            try:
                self.exchange_settles_and_no_move_is_lost()
            finally:
                self.chance.stop()

    def exchange_settles_and_no_move_is_lost(self):
        self.recover()
        for tab in range(3):
            self.act(tab, CatchUp())
            self.tabs[tab].sweep()
        home, away = self.tabs[0].tab(), self.tabs[2].tab()
        assert not home.session.troubles
        for _ in range(2):  # a deleted game that the first round restores travels in the second
            away.merge(home.export())
            home.merge(away.export())
        assert away.merge(home.export()) == home.merge(away.export()) == Merged()
        kept = [line(device.record(game.info.id)) for device in (home, away) for game in device.summaries()]
        assert not [old for old in self.lines if not any(new.startswith(old) for new in kept)]


TestTabsAndDevices = TabsAndDevices.TestCase
# Shrinking a failure takes minutes, and twenty steps can be read as they are.
TestTabsAndDevices.settings = settings(max_examples=25, stateful_step_count=20, phases=[Phase.generate])
