"""The page's side and the worker's side together, with no browser between them."""

import asyncio
import json
import sys

import pytest

from game import Game
from game.bots import referee
from game.bots.referee import BotError, Match
from game.workshop.answers import MOST_TEXT, SandboxError
from game.workshop.pace import Pace
from game.workshop.remote_bot import RemoteBot
from game.workshop.runner import Runner

LOTS = "import random\ndef move(board):\n    return random.choice(board.legal_moves)\n"
EMPTY_ANSWER = json.dumps({"printed": "", "moves": ""})


class Sandbox:
    def __init__(self, hear):
        self.is_closed, self.is_stuck, self.forgery = False, False, None
        self.say = lambda text: asyncio.get_running_loop().call_soon(lambda: self.is_closed or hear(text))
        self._runner = Runner(self.say)
        self.say(EMPTY_ANSWER)

    def send(self, request):
        if self.forgery is not None:
            self.say(self.forgery)
        elif not self.is_stuck:
            self._runner.answer(request)

    def close(self):
        self.is_closed = True


@pytest.fixture
def with_bot(monkeypatch):
    """Runs steps that take a RemoteBot, and gives what was printed."""

    def run(source, steps):
        async def main():
            bot = RemoteBot(Sandbox, printed.append)
            await bot.load("mine", source)
            await steps(bot)

        printed = []
        with monkeypatch.context() as patch:
            for stream in ("stdout", "stderr"):
                patch.setattr(sys, stream, getattr(sys, stream))
            asyncio.run(main())
        return printed

    return run


def test_a_bot_plays_the_arenas_games_a_move_at_a_time_or_all_at_once(with_bot):
    watched, measured = Game(2), {}

    async def steps(bot):
        while not watched.over:
            await bot.play(watched, 1)
        await bot.load("mine", LOTS)
        await bot.play_all(range(1, 4), lambda game: measured.update({game.seed: game.board}))

    with_bot(LOTS, steps)
    arena = {seed: Match(referee.load(LOTS, ""), "", seed).play_to_end().board for seed in (1, 2, 3)}
    assert measured == arena and watched.board == arena[2]


def test_an_error_comes_with_the_bots_own_traceback_and_the_moves_before_it(with_bot):
    source = "def move(board):\n    print('hm')\n    assert board.top < 8\n    return board.legal_moves[0]\n"
    game = Game(1)

    async def steps(bot):
        with pytest.raises(BotError) as raised:
            while True:
                await bot.play(game, 99)
        assert raised.value.line == 3 and game.board.top == 8
        assert raised.value.trace.splitlines()[1:3] == [
            '  File "mine.py", line 3, in move',
            "    assert board.top < 8",
        ]

    assert "".join(with_bot(source, steps)) == "hm\n" * (game.moves + 1)


def test_a_flood_of_printing_is_thinned_and_keeps_its_end(with_bot):
    printed = with_bot(
        f"for number in range(20_000):\n    print(number)\n{LOTS}", lambda bot: asyncio.sleep(0)
    )
    assert len(printed) < 1000 and max(map(len, printed)) <= MOST_TEXT and printed[-1].endswith("19999\n")


@pytest.mark.parametrize(
    "forgery",
    [
        "[" * 100_000,
        "null",
        '{"printed": 3}',
        '{"printed": "", "moves": "x"}',
        '{"printed": "", "moves": "l"}',  # blocked
        '{"printed": "", "moves": "urd"}',  # more than was asked for
        '{"printed": "", "moves": "u", "over": true}',
        EMPTY_ANSWER,
    ],
    ids=range(8),
)
def test_a_forged_answer_ends_the_sandbox_and_the_next_run_gets_another(with_bot, forgery):
    async def steps(bot):
        (sandbox := bot.warm_up()).forgery = forgery
        with pytest.raises(SandboxError, match="forged"):
            await bot.play(Game(7), 2)
        assert sandbox.is_closed
        await bot.load("mine", LOTS)
        await bot.play(Game(7), 1)

    with_bot(LOTS, steps)


def test_a_run_reuses_the_sandbox_unless_the_last_bot_is_stuck_or_forgotten(with_bot):
    async def steps(bot):
        first = bot.warm_up()
        await bot.load("mine", LOTS)
        assert bot.warm_up() is first
        first.is_stuck = True
        stuck = asyncio.ensure_future(bot.play(Game(1), 1))
        await asyncio.sleep(0)
        stuck.cancel()
        await bot.load("mine", LOTS)
        second = bot.warm_up()
        assert first.is_closed and not second.is_closed
        bot.forget()
        assert second.is_closed

    with_bot(LOTS, steps)


def test_a_paused_run_makes_one_move_for_each_step():
    async def main():
        pace = Pace(4)
        pace.begin(paused=True)
        pace.step()
        assert [await pace.next_moves(), await pace.next_moves()] == [1, 1]
        waiting = asyncio.ensure_future(pace.next_moves())
        await asyncio.sleep(0)
        assert not waiting.done()
        pace.toggle()
        assert await waiting > 1

    asyncio.run(main())
