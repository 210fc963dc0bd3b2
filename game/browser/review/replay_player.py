"""The viewer's board, and all that moves through a game on it: slider, buttons, keys and playing."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING

from game.app.review import playback
from game.app.tasks import SingleJob
from game.browser.page import Page
from game.browser.platform.dom import created, field
from game.browser.play.marked_board import MarkedBoard
from game.browser.review import split_table
from game.core import narration
from game.core.page.elements import by_id, data, paint_swatch, show, write
from game.rules.game import Game
from game.text.language import stopwatch
from game.work import sliced

if TYPE_CHECKING:
    from js import KeyboardEvent

_FRAME_SECONDS = 1 / 60
_LONGEST_FRAME_SECONDS = 0.5
_REAL_PACE = "real"
_USUAL_SPEED = "4"


class ReplayPlayer:
    def __init__(self, page: Page, *, shown: Callable[[], None]) -> None:
        """`shown` is told of each position that is drawn."""
        self.board = MarkedBoard(by_id("replay-board"))
        self.moves = 0
        self.looks_ahead = False
        """Whether a position is named for the move about to be played, as in a review."""
        self._page = page
        self._shown = shown
        self._game = page.session.game
        self._milestones: list[int] = []
        self._times: list[int] = []
        self._playing, self._timing = SingleJob(page.tasks), SingleJob(page.tasks)
        self._keys: dict[str, Callable[[], None]] = {
            " ": self._toggle,
            "ArrowLeft": lambda: self.go(self.moves - 1),
            "ArrowRight": lambda: self.go(self.moves + 1),
            "PageUp": lambda: self.go(playback.stop_before(self._milestones, self.moves)),
            "PageDown": lambda: self.go(playback.stop_after(self._milestones, self.moves, self._game.moves)),
            "Home": lambda: self.go(0),
            "End": lambda: self.go(self._game.moves),
        }
        page.on_click("replay-back", self._keys["ArrowLeft"])
        page.on_click("replay-play", self._toggle)
        page.on_click("replay-forward", self._keys["ArrowRight"])
        page.on_change("replay-slider", lambda slider: self._slide(int(slider.value)), live=True)
        page.on_pick("milestones", lambda button: self.visit(int(data(button, "moves"))))

    @property
    def is_playing(self) -> bool:
        return self._playing.running

    def load(self, game: Game, milestones: dict[int, int]) -> None:
        self.stop()
        self._game, self._times, self.moves = game, [], 0
        self.board.show(game.history.start.board)
        field("replay-slider").max = str(game.moves)
        self._list_milestones(milestones)
        self._offer_real_pace()
        split_table.draw(self._page.say, {}, [])
        self._timing.start(self._time(milestones))

    def stop(self) -> None:
        self.pause()
        self._timing.cancel()

    def pause(self) -> None:
        if self.is_playing:
            self._playing.cancel()
            by_id("replay-play").setAttribute("aria-pressed", "false")

    def seek(self, moves: int) -> None:
        history, before = self._game.history, self.moves
        self.moves = min(max(moves, 0), self._game.moves)
        board = history.position(self.moves).board
        if self.moves == before + 1:
            self.board.advance(history.slide(before), board, history.turn(before).cell)
        elif self.moves == before - 1:
            self.board.retreat(history.slide(self.moves), board)
        else:
            self.board.show(board)
        self.board.element.setAttribute("aria-label", narration.whole_board(self._page.say, board))
        field("replay-slider").value = str(self.moves)
        self._write_place()
        self._shown()

    def go(self, moves: int) -> None:
        """Stop at a position, and say which it is."""
        self._slide(moves)
        self._page.notices.announce(self.description())

    def visit(self, moves: int) -> None:
        """Go to a position that was chosen far down the dialog, and bring the board into view."""
        self.go(moves)
        self.scroll_to_top()

    def scroll_to_top(self) -> None:
        by_id("viewer").scrollTop = by_id("replay-side").scrollTop = 0

    def description(self) -> str:
        verdict = by_id("verdict-text").textContent if self.looks_ahead else ""
        return f"{by_id('replay-place').textContent} {verdict}".strip()

    def key(self, event: KeyboardEvent) -> None:
        target = event.target
        modified = event.ctrlKey or event.metaKey or event.altKey
        presses = event.key == " " and target.tagName in ("BUTTON", "INPUT") and target.id != "replay-slider"
        if event.key in self._keys and not (modified or presses or target.tagName == "SELECT"):
            event.preventDefault()
            self._keys[event.key]()

    def _slide(self, moves: int) -> None:
        self.pause()
        self.seek(moves)

    def _write_place(self) -> None:
        say, moves, last = self._page.say, self.moves, self._game.moves
        score = self._game.history.position(moves).score
        if self.looks_ahead and moves < last:
            place = say("viewer.before", move=moves + 1, moves=last, score=score)
        else:
            place = say("viewer.place", move=moves, moves=last, score=score)
        write("replay-place", place)
        by_id("replay-slider").setAttribute("aria-valuetext", place)
        if self._times:
            write("replay-time", f"{stopwatch(self._times[moves])} / {stopwatch(self._times[last])}")

    def _toggle(self) -> None:
        if self.is_playing:
            self.go(self.moves)
        else:
            self._playing.start(self._play())
            by_id("replay-play").setAttribute("aria-pressed", "true")

    async def _play(self) -> None:
        if self.moves == self._game.moves:
            self.seek(0)
        playhead, last = playback.Playhead(self.moves), perf_counter()
        while self.moves < self._game.moves:
            await asyncio.sleep(_FRAME_SECONDS)
            now, speed = perf_counter(), field("replay-speed").value
            seconds, last = min(now - last, _LONGEST_FRAME_SECONDS), now
            if speed == _REAL_PACE:
                due = playhead.at_real_pace(seconds, self._times)
            else:
                due = playhead.at_rate(seconds, int(speed))
            if due != self.moves:
                self.seek(due)
        self.pause()

    async def _time(self, milestones: dict[int, int]) -> None:
        self._times = await sliced(playback.times(self._game))
        split_table.draw(self._page.say, milestones, self._times)
        self._offer_real_pace()
        self._write_place()

    def _offer_real_pace(self) -> None:
        show("replay-time", self._times)
        show("real-pace", self._times)
        by_id("real-pace").toggleAttribute("disabled", not self._times)  # Safari shows a hidden option
        if not self._times and field("replay-speed").value == _REAL_PACE:
            field("replay-speed").value = _USUAL_SPEED

    def _list_milestones(self, milestones: dict[int, int]) -> None:
        self._milestones, buttons = list(milestones.values()), []
        for tile, moves in milestones.items():
            label = self._page.say("viewer.milestone", tile=str(tile), move=moves)
            button = created("button", data_moves=moves, aria_label=label)
            button.className = "swatch"
            buttons.append(paint_swatch(button, tile))
        by_id("milestones").replaceChildren(*buttons)
        show("milestones-title", buttons)
