import asyncio
from contextlib import closing
from itertools import cycle

from hypothesis import strategies as st

from game import Board, Direction, Game
from game.app.history import backup_merge
from game.app.library import Library
from game.app.play.commands import Move, NewGame, OpenLink, Redo, Undo
from game.app.play.session import Session
from game.core import presses
from game.formats import links
from game.rules.record import family
from game.storage import backup
from game.storage.archive import Row
from game.storage.store import StoreError
from game.work import finished
from tools.samples import SWIRL, MemoryStore, SteadyClock

sides = st.integers(2, 8)
directions = st.sampled_from(Direction)
seeds = st.integers(0, 2**64 - 1)


@st.composite
def boards(draw):
    rows, columns = draw(sides), draw(sides)
    tiles = st.sampled_from([0, 0, 2, 2, 4, 8, 2**17, 2**35])
    return Board.from_rows(
        draw(st.lists(st.lists(tiles, min_size=columns, max_size=columns), min_size=rows, max_size=rows))
    )


@st.composite
def games(draw):
    game = Game(draw(seeds), draw(sides), draw(sides))
    for direction in draw(st.lists(directions, max_size=40)):
        game.move(direction, pause=draw(st.integers(0, 0x7FF)))
    return game


def run(job):
    """As asyncio.run, which is slow here: it makes the repr of the whole result."""
    with closing(asyncio.new_event_loop()) as loop:
        return loop.run_until_complete(job)


def play(session, moves, *, by_coach=False):
    """Make this many more moves, or fewer if the game ends."""
    target, ways = session.game.moves + moves, cycle(SWIRL)
    while session.game.moves < target and not session.record.over:
        session.apply(Move(next(ways), by_coach))


def undo(session, moves=1):
    for _ in range(moves):
        session.apply(Undo(presses.HELD))


def redo(session, moves=1):
    for _ in range(moves):
        session.apply(Redo(presses.HELD))


def go_another_way(session):
    """Take a move back, and make a different one."""
    undo(session)
    taken = session.game.history.turn(session.game.moves).direction
    session.apply(Move(next(way for way in session.game.board.legal_moves if way is not taken)))


def follow(session, fragment):
    session.apply(OpenLink(links.parse(fragment)))


def heard(session):
    """The list to which the session's events are added from now on."""
    events = []
    session.listen(events.append)
    return events


def state(session):
    """All that a player can see of a session, and all the moves behind it."""
    game = session.game
    turns = [turn[:3] for turn in game.history.turns()]
    buttons = session.switcher.can_undo, session.switcher.can_redo, session.switcher.way_back
    return game.board, game.score, game.moves, turns, session.best, session.mode, buttons


def reloaded(store):
    """What a new tab would open, without touching the store."""
    return Session(MemoryStore(store.values), SteadyClock())


class MemoryArchive:
    """An IndexedDB that can be broken, or have room for only so many games. Every call waits a turn."""

    def __init__(self):
        self.stored = {}
        self.broken = False
        self.room = None
        self.transactions = 0

    async def summaries(self):
        await self._begin()
        return {game_id: row.summary for game_id, row in self.stored.items()}

    async def rows(self, families):
        await self._begin()
        return {game_id: row for game_id, row in self.stored.items() if family(game_id) in families}

    async def write(self, changes):
        await self._begin()
        if any(self.stored.get(change.id, Row(None, None)).game != change.expected for change in changes):
            return False
        changed = self.stored | {change.id: change.row for change in changes}
        if self.room is not None and len(changed) > self.room:
            raise StoreError("full")
        self.stored = {game_id: row for game_id, row in changed.items() if row}
        return True

    async def _begin(self):
        await asyncio.sleep(0)
        self.transactions += 1
        if self.broken:
            raise StoreError("no archive")


class Device:
    """One tab of a player's browser, without the page."""

    def __init__(self, values=None, *, beside=None):
        if beside:
            self.store, self.clock, self.archive = beside.store, beside.clock, beside.archive
        else:
            self.store, self.clock, self.archive = MemoryStore(values), SteadyClock(), MemoryArchive()
        self.session = Session(self.store, self.clock)
        self.library = Library(self.session, self.archive)

    def tab(self):
        return Device(beside=self)

    def summaries(self):
        return run(self.library.listing()).games

    def lengths(self):
        """The moves of each game in History."""
        return sorted(game.moves for game in self.summaries() if not game.info.deleted)

    def record(self, game_id):
        return run(self.library.record(game_id))

    def sweep(self):
        run(self.library.sweep())

    def set_deleted(self, game_id, deleted=True):
        run(self.library.set_deleted(game_id, deleted=deleted))

    def export(self):
        [data] = run(backup_merge.export(self.library)).files
        return data

    def merge(self, data):
        return run(backup_merge.merge(self.library, finished(backup.read(data.decode()))))

    def finish_games(self, count, moves=10):
        for _ in range(count):
            play(self.session, moves)
            self.session.apply(NewGame())
        self.sweep()
