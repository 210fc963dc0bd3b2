"""The coach on the main screen: hints, autoplay, and its word on a second try."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine
from time import perf_counter
from typing import TYPE_CHECKING, Any

from game.browser.platform.coach_engine import Engine, think
from game.browser.platform.dom import by_id, show, write
from game.coach.evaluator import Evaluator
from game.coach.review import Verdict, judge
from game.rules.board import Board, Direction
from game.rules.timeline import Position
from game.text import commentary, narration
from game.work import sliced

if TYPE_CHECKING:
    from game.browser.main import App

_HINT_SECONDS = 0.03
_AUTOPLAY_SECONDS = {"1": 0.8, "2": 0.25, "3": 0.08, "4": 0.004}
"""The time for each move, by the `autoplay` setting."""


class CoachPanel:
    def __init__(self, app: App) -> None:
        self._app = app
        self._session = app.session
        self.engine = Engine()
        self._thinking: asyncio.Task[None] | None = None
        self._subject: tuple[Board, str] | None = None
        self._autoplay: asyncio.Task[None] | None = None
        self._autoplayed = 0
        self._first_try: tuple[str, Verdict] | None = None

    def hint(self) -> None:
        self._consider(self._hint())

    def autoplay(self) -> None:
        if self._autoplay:
            self.stop_autoplay()
        else:
            self._clear()
            self._autoplayed = 0
            self._autoplay = self._app.spawn(self._play())
            by_id("autoplay").setAttribute("aria-pressed", "true")

    def stop_autoplay(self) -> None:
        if self._autoplay is None:
            return
        task, self._autoplay = self._autoplay, None
        if task is not asyncio.current_task():
            task.cancel()
        by_id("autoplay").setAttribute("aria-pressed", "false")
        show("autoplay-bar", False)
        self._clear()
        if self._autoplayed:
            say = self._app.say
            text = say("coach.autoplayed", count=self._autoplayed)
            self._tell(text, "coach.take_back", spoken=f"{text} {self._app.screen.message(say)}")

    def take_back(self) -> None:
        self._session.undo(self._autoplayed, past_start=False)
        self._app.render()
        self._app.notices.announce(self._app.say("say.undone", score=self._session.game.score))
        by_id("board").focus()

    def set_speed(self) -> None:
        self._session.saves.settings.choose("autoplay", by_id("autoplay-speed").value)
        self._session.saves.save()

    def try_again(self, position: Position, first: Verdict) -> None:
        self._session.practise(position)
        self._first_try = (self._session.record.facts.id, first)
        self._app.switched()
        self._tell(self._app.say("retry.prompt", played=self._app.say(f"way.{first.played.value}")))

    def moved(self, direction: Direction) -> None:
        if (
            self._first_try
            and self._first_try[0] == self._session.record.facts.id
            and self._session.game.moves == 1
        ):
            self._consider(self._compare(self._first_try[1], direction))

    def drop_stale_advice(self) -> None:
        if self._subject and self._subject != self._situation():
            self._clear()

    def _situation(self) -> tuple[Board, str]:
        """Advice holds for one board, in one language."""
        return self._session.game.board, self._app.say.code

    def _consider(self, job: Coroutine[Any, Any, None]) -> None:
        self._clear()
        self._subject = self._situation()
        self._thinking = self._app.spawn(job)

    async def _hint(self) -> None:
        board, say = self._session.game.board, self._app.say
        if board.stuck:
            self._app.notices.announce(say("reason.no_move"))
            return
        evaluator = await self._evaluator()
        advice = await think(board, evaluator, _HINT_SECONDS)
        self._session.mark("hinted")
        labels = commentary.comparison(say, advice, evaluator)
        self._app.screen.board.mark(labels, advice.best)
        text = commentary.hint(say, board, advice) + ("" if evaluator.learned else " " + say("coach.rough"))
        compared = say("say.comma").join(
            f"{narration.direction(say, way)} {label}" for way, label in labels.items()
        )
        self._tell(text, spoken=f"{text} {compared}")

    async def _play(self) -> None:
        app, session = self._app, self._session
        try:
            evaluator = await self._evaluator()
            by_id("autoplay-speed").value = session.saves.settings["autoplay"]
            show("autoplay-bar", True)
            app.notices.announce(app.say("coach.autoplay_on"))
            while True:
                began, board = perf_counter(), session.game.board
                period = _AUTOPLAY_SECONDS[session.saves.settings["autoplay"]]
                advice = await think(board, evaluator, min(period, _HINT_SECONDS))
                session.catch_up()
                if advice.best is None or session.game.board != board:
                    break
                self._autoplayed += session.move(advice.best, by_coach=True)
                app.render()
                await asyncio.sleep(max(began + period - perf_counter(), 0))
        finally:
            if self._autoplay is asyncio.current_task():
                self.stop_autoplay()

    async def _compare(self, first: Verdict, direction: Direction) -> None:
        second = await sliced(
            judge(self._session.game.history.start.board, direction, await self._evaluator())
        )
        self._tell(commentary.second_try(self._app.say, first, second), "game.undo")

    async def _evaluator(self) -> Evaluator:
        def report(share: float) -> None:
            write("advice-text", self._app.say("coach.loading", percent=self._app.say.percent(share)))
            show("advice", True)

        try:
            return await self.engine.evaluator(self._session.game.board.size, report)
        finally:
            if asyncio.current_task() in (self._thinking, self._autoplay):
                show("advice", False)

    def _tell(self, text: str, action: str = "", spoken: str = "") -> None:
        """Say something about the board as it stands; it goes when the board changes."""
        self._subject = self._situation()
        self._place_advice(on_board=self._session.game.over)
        write("advice-text", text)
        if action:
            by_id("advice-action").setAttribute("data-command", action)
            write("advice-action", self._app.say("coach.take_back"))
        show("advice-action", action)
        show("advice", True)
        self._app.notices.announce(spoken or text)

    def _place_advice(self, *, on_board: bool) -> None:
        """The end of a game keeps the note to itself, but has no more need of the board."""
        advice, successor = by_id("advice"), by_id("confetti" if on_board else "tip")
        if advice.nextElementSibling != successor:
            successor.before(advice)

    def _clear(self) -> None:
        if self._thinking:
            self._thinking.cancel()
        self._thinking = self._subject = None
        self._app.screen.board.mark({})
        show("advice", False)
        show("advice-action", False)
        self._place_advice(on_board=False)
