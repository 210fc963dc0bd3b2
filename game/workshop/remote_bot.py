"""The page's side of the sandbox: a bot that is asked for moves, and replaced if it does not answer."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from typing import Protocol

from game.rules.game import Game
from game.workshop import answers
from game.workshop.answers import MOST_MOVES, Answer, SandboxError

_GRACE_SECONDS = 0.3
_USES_COACH = re.compile(r"\bgame\.coach\b|\bimport\b.*\bcoach\b")


class Sandbox(Protocol):
    """From web/sandbox.js. It answers once when it has started, and once for each request."""

    def send(self, request: str) -> None: ...
    def addCoach(self) -> Awaitable[bool]: ...
    def close(self) -> None: ...


class RemoteBot:
    """One sandbox serves run after run, which spares each of them the start of Python."""

    def __init__(
        self, open_sandbox: Callable[[Callable[[str], None]], Sandbox], on_print: Callable[[str], object]
    ) -> None:
        self._open_sandbox, self._on_print = open_sandbox, on_print
        self._sandbox: Sandbox | None = None
        self._is_used = False
        self._started = self._answer = asyncio.Future[Answer | SandboxError]()

    def warm_up(self) -> Sandbox:
        if self._sandbox is None:
            self._started = self._answer = asyncio.Future()
            self._sandbox, self._is_used = self._open_sandbox(self._hear), False
        return self._sandbox

    def forget(self) -> None:
        """Leave nothing of the bots that have run."""
        if self._is_used:
            self._close()
            self.warm_up()

    def release(self) -> None:
        """Nobody waits for the bot any more. Unless it answers soon, it is ended."""
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._end_if_still_owing, self._answer)

    def _end_if_still_owing(self, answer: asyncio.Future[Answer | SandboxError]) -> None:
        if answer is self._answer and not answer.done():
            self.forget()

    async def prepare(self, source: str) -> None:
        """Wait for a sandbox that is free, and has what this bot imports."""
        if self._is_used and not (answer := self._answer).done():
            await asyncio.wait([answer], timeout=_GRACE_SECONDS)
            self._end_if_still_owing(answer)
        self.warm_up()
        await _awaited(self._started)
        if _USES_COACH.search(source) and not await self.warm_up().addCoach():
            raise SandboxError("stopped.no_coach")

    async def load(self, name: str, source: str) -> None:
        await self.prepare(source)
        self._is_used = True
        if error := (await _awaited(self._ask(name=name, source=source))).error:
            raise error

    async def play(self, game: Game, most: int) -> None:
        """Add at least one move to the game, and at most this many."""
        self._replay(await _awaited(self._ask(seed=game.seed, most=most)), game, most)

    async def play_all(self, seeds: range, on_moves: Callable[[Game], object]) -> None:
        asked = self._ask(seed=seeds[0], most=MOST_MOVES)
        for seed in seeds:
            game = Game(seed)
            while not game.over:
                answer = await _awaited(asked)
                # The bot plays on while the page checks its last moves.
                if not answer.error and seed + answer.over in seeds:
                    asked = self._ask(seed=seed + answer.over, most=MOST_MOVES)
                try:
                    self._replay(answer, game, MOST_MOVES)
                finally:
                    on_moves(game)

    def _replay(self, answer: Answer, game: Game, most: int) -> None:
        try:
            answers.replay(answer, game, most)
        except SandboxError:
            self._close()
            raise

    def _ask(self, **request: object) -> asyncio.Future[Answer | SandboxError]:
        # A sandbox that was closed between two requests has left its reason as the last answer.
        if self._sandbox:
            self._answer = asyncio.Future()
            self._sandbox.send(json.dumps(request))
        return self._answer

    def _hear(self, message: str) -> None:
        try:
            answer = answers.read(message)
            if answer.printed:
                self._on_print(answer.printed)
            if answer.moves is not None:
                if self._answer.done():
                    raise SandboxError("stopped.forged")
                self._answer.set_result(answer)
        except SandboxError as error:
            self._close()
            if self._answer.done():
                self._answer = asyncio.Future()
            self._answer.set_result(error)

    def _close(self) -> None:
        if self._sandbox:
            self._sandbox.close()
        self._sandbox, self._is_used = None, False


async def _awaited(future: asyncio.Future[Answer | SandboxError]) -> Answer:
    """An error travels as a result, as nobody may be waiting for it. Cancelling leaves the future pending."""
    outcome = await asyncio.shield(future)
    if isinstance(outcome, SandboxError):
        raise outcome
    return outcome
