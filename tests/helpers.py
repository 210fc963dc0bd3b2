import asyncio
from itertools import cycle

from hypothesis import strategies as st

from game import Board, Direction, Game
from game.app.library import Library
from game.app.session import Session
from game.storage.store import StoreError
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


def play(session, moves):
    """Make this many more moves, or fewer if the game ends."""
    target, ways = session.game.moves + moves, cycle(SWIRL)
    while session.game.moves < target and not session.game.over:
        session.move(next(ways))


def state(session):
    """All that a player can see of a session, and all the moves behind it."""
    game = session.game
    turns = [turn[:3] for turn in game.history.turns()]
    return game.board, game.score, game.moves, turns, session.best, session.can_undo, session.can_redo


def reloaded(store):
    """What a new tab would open, without touching the store."""
    return Session(MemoryStore(store.values), SteadyClock())


class MemoryArchive:
    def __init__(self):
        self.rows = {}
        self.broken = False

    async def summaries(self):
        self._check()
        return {game_id: summary for game_id, (summary, _) in self.rows.items()}

    async def game(self, game_id):
        self._check()
        return self.rows.get(game_id, (None, None))[1]

    async def put(self, texts):
        self._check()
        self.rows |= {game_id: (summary, game) for game_id, summary, game in texts}

    async def remove(self, game_id):
        self._check()
        self.rows.pop(game_id, None)

    def _check(self):
        if self.broken:
            raise StoreError("no archive")


class Device:
    """One player's browser, without the page."""

    def __init__(self, values=None):
        self.store, self.clock, self.archive = MemoryStore(values), SteadyClock(), MemoryArchive()
        self.session = Session(self.store, self.clock)
        self.library = Library(self.session, self.archive)

    def summaries(self):
        return asyncio.run(self.library.summaries())

    def finish_games(self, count, moves=10):
        for _ in range(count):
            play(self.session, moves)
            self.session.new_game()
        asyncio.run(self.library.sweep())
