"""Run, Measure and Stop, and the board on which the bot plays."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from js import document, py2048

from game.bots.referee import BotError
from game.bots.results import Results
from game.core.page.board_view import BoardView
from game.core.page.elements import announce, by_id, write
from game.core.tiles import SEEDS as ALL_SEEDS
from game.errors import ReadError
from game.rules.chance import parse_seed
from game.rules.game import Game
from game.workshop.answers import SandboxError
from game.workshop.bridge import Bridge, Words, enable, field, on, on_change, on_click
from game.workshop.comparison import SEEDS
from game.workshop.drafts import Drafts
from game.workshop.output_pane import OutputPane
from game.workshop.pace import Pace
from game.workshop.remote_bot import RemoteBot
from game.workshop.results_pane import ResultsPane

_SLOW_SECONDS = 3
_DRAW_SECONDS = 0.5


class PlayPane:
    def __init__(
        self,
        bridge: Bridge,
        words: Words,
        drafts: Drafts,
        bot: RemoteBot,
        output: OutputPane,
        results: ResultsPane,
        mark_line: Callable[[int | None], object],
    ) -> None:
        self._bridge, self._words, self._drafts, self._bot = bridge, words, drafts, bot
        self._output, self._results, self._mark_line = output, results, mark_line
        self._board, self._pace = BoardView(by_id("board")), Pace(int(field("bot-speed").value))
        self._job: asyncio.Task[None] | None = None
        self._activity = ""
        self._slow_notice: asyncio.TimerHandle | None = None
        self._game, self._moves_shown = Game(SEEDS[0]), 0
        on_click("bot-run", self.run)
        on_click("bot-measure", lambda: self._start("measuring", self._measure))
        on_click("bot-stop", self.stop)
        on_click("bot-pause", self._toggle_pause)
        on_click("bot-step", self._step)
        on_change("bot-seed", lambda: None if self._job else self.reset())
        on(by_id("bot-speed"), "input", lambda event: self._pace.set_speed(int(event.target.value)))

    def run(self, *, paused: bool = False) -> None:
        if (seed := self._seed()) is not None:
            self._pace.begin(paused=paused)
            self._start("running", lambda name: self._watch(seed))

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
            self._end(self._words("status.stopped"))

    def reset(self) -> None:
        """Stop, and show the start of the seed's game."""
        self.stop()
        self._output.clear()
        if (seed := self._seed()) is not None:
            self._show(Game(seed))
            self._tell(self._words("status.ready"))

    def _seed(self) -> int | None:
        try:
            return parse_seed(field("bot-seed").value.strip())
        except ReadError:
            self._tell(self._words("status.bad_seed", limit=str(ALL_SEEDS - 1)), is_problem=True)
            return None

    def _step(self) -> None:
        if self._job:
            self._pace.step()
            self._draw_buttons()
            self._tell(self._words("status.paused"))
        else:
            self.run(paused=True)

    def _toggle_pause(self) -> None:
        self._pace.toggle()
        self._draw_buttons()
        self._tell_activity()

    def _start(self, activity: str, play: Callable[[str], Awaitable[str]]) -> None:
        self.stop()
        self._activity, self._job = activity, asyncio.ensure_future(self._referee(play))
        self._mark_line(None)
        self._output.clear()
        self._draw_buttons()
        self._tell(self._words("status.starting"))

    async def _referee(self, play: Callable[[str], Awaitable[str]]) -> None:
        """Load the bot in the editor, let it play, and say how that ended."""
        name, source, is_loaded = self._drafts.name, self._drafts.source, False
        self._bridge.reveal(by_id("play"))
        try:
            await self._bot.prepare(source)
            self._output.clear()  # of what the last run printed as it ended
            self._tell_activity()
            self._expect_answer()
            await self._bot.load(name, source)
            is_loaded = True
            self._end(await play(name))
        except BotError as error:
            self._report(error, name, is_loaded)
            if self._drafts.source == source:
                self._mark_line(error.line)
        except SandboxError as error:
            self._output.show_error(self._words(str(error)))
            self._end(self._words("status.stopped"), is_problem=True)
            announce(self._words(str(error)))

    async def _watch(self, seed: int) -> str:
        game = Game(seed)
        self._show(game)
        while not game.over:
            self._stop_expecting()
            most = await self._pace.next_moves()
            self._expect_answer()
            try:
                await self._bot.play(game, most)
            except BotError:
                self._show(game)  # the moves before the error
                raise
            self._show(game)
            if self._pace.is_paused:
                announce(f"{self._words('status.paused')} {self._describe(game)}")
        return self._words("status.over", score=game.score, tile=str(game.board.top))

    async def _measure(self, name: str) -> str:
        results, latest, drawn_at = Results(), Game(SEEDS[0]), 0.0

        def note(game: Game) -> None:
            nonlocal latest, drawn_at
            latest = game
            self._expect_answer()
            if game.over:
                results.add(game)
            # Drawing every answer would take the processor from the bot.
            if monotonic() - drawn_at > _DRAW_SECONDS:
                self._show(game)
                if results:
                    self._results.draw(name, results)
                drawn_at = monotonic()

        self._results.begin()
        self._bridge.reveal(by_id("results"))
        try:
            await self._bot.play_all(SEEDS, note)
            self._show(latest)
        except BotError:
            self._show(latest)
            raise
        finally:
            self._results.finish(name, results)
        self._bridge.reveal(by_id("results"))
        return self._words(
            "status.measured", games=len(results), mean=round(sum(results.scores) / len(results))
        )

    def _report(self, error: BotError, name: str, on_board: bool) -> None:
        words, game = self._words, self._game
        place = words("error.line", name=name, line=str(error.line)) if error.line else f"{name}.py"
        parts = [error.trace.rstrip() or f"{place}: {error}"]
        if on_board:
            parts.insert(
                0, f"{words('error.board', move=game.moves + 1, seed=str(game.seed))}\n{game.board}\n"
            )
        self._output.show_error("\n".join(parts))
        self._end(words("status.error", place=place), is_problem=True)
        self._bridge.reveal(by_id("bot-output"))

    def _end(self, status: str, *, is_problem: bool = False) -> None:
        self._job, self._activity = None, ""
        self._bot.release()
        self._stop_expecting()
        self._output.draw()
        self._draw_buttons()
        self._tell(status, is_problem=is_problem)

    def _expect_answer(self) -> None:
        self._stop_expecting()
        self._slow_notice = asyncio.get_running_loop().call_later(_SLOW_SECONDS, self._tell_slow)

    def _stop_expecting(self) -> None:
        if self._slow_notice:
            self._slow_notice.cancel()
        elif self._activity and by_id("bot-status").textContent == self._words("status.slow"):
            self._tell_activity()
        self._slow_notice = None

    def _tell_slow(self) -> None:
        self._slow_notice = None
        self._tell(self._words("status.slow"))

    def _tell_activity(self) -> None:
        is_paused = self._activity == "running" and self._pace.is_paused
        self._tell(self._words("status.paused" if is_paused else f"status.{self._activity}"))

    def _tell(self, status: str, *, is_problem: bool = False) -> None:
        write("bot-status", status)
        by_id("bot-status").toggleAttribute("data-problem", is_problem)
        announce(status)

    def _draw_buttons(self) -> None:
        is_watching = self._activity == "running"
        document.documentElement.setAttribute("data-bot", self._activity or "idle")
        by_id("bot-pause").setAttribute("aria-pressed", str(is_watching and self._pace.is_paused).lower())
        enable("bot-stop", bool(self._activity))
        enable("bot-pause", is_watching)
        enable("bot-step", self._activity != "measuring")

    def _show(self, game: Game) -> None:
        if game is self._game and game.moves == self._moves_shown + 1:
            last = game.moves - 1
            self._board.advance(game.history.slide(last), game.board, game.history.turn(last).cell)
        else:
            self._board.show(game.board)
        self._game, self._moves_shown = game, game.moves
        py2048.drawNumber("score", str(game.score), self._words.number(game.score))
        py2048.drawNumber("moves", str(game.moves), self._words.number(game.moves))
        by_id("board").setAttribute("aria-label", self._describe(game))

    def _describe(self, game: Game) -> str:
        rows = "; ".join(" ".join(map(str, row)) for row in game.board.rows)
        return self._words("page.board", rows=rows)
