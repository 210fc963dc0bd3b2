"""The replay viewer."""

from __future__ import annotations

import asyncio
from bisect import bisect_left, bisect_right
from time import perf_counter
from typing import TYPE_CHECKING

from game.browser.dialogs.dialog import Dialog
from game.browser.platform import address_bar
from game.browser.platform.dom import by_id, created, paint_swatch, show, write
from game.browser.views.board_view import BoardView
from game.rules.board import face
from game.rules.game import Game
from game.rules.record import Record
from game.text import narration
from game.work import Work, sliced

if TYPE_CHECKING:
    from game.browser.dialogs.review_panel import ReviewPanel
    from game.browser.main import App

_FIRST_MILESTONE = 3
_FRAME_SECONDS = 1 / 60


class Viewer(Dialog):
    name = "viewer"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.board = BoardView(by_id("replay-board"))
        self.moves = 0
        self._playing: asyncio.Task[None] | None = None
        self._review: ReviewPanel | None = None

    async def view(self, record: Record) -> None:
        milestones = await sliced(_milestones(record.game))
        self._reset()
        self.record, game = record, record.game
        score = by_id("replay-score")
        score.textContent = self.say.number(game.score)
        score.setAttribute("data-value", str(game.score))
        by_id("replay-slider").max = game.moves
        show("start-review", game.moves)
        self._list_milestones(milestones)
        self.present()
        self.seek(0)

    async def review_current(self) -> None:
        await self.view(self.session.record)
        self.seek(self.record.game.moves)
        self.review()

    def closed(self) -> None:
        super().closed()
        self._reset()
        address_bar.forget()

    def seek(self, moves: int) -> None:
        say, game = self.say, self.record.game
        self.moves = min(max(moves, 0), game.moves)
        position = game.history.position(self.moves)
        self.board.follow(game.history, self.moves)
        self.board.element.setAttribute("aria-label", narration.whole_board(say, position.board))
        place = say("viewer.place", move=self.moves, moves=game.moves, score=position.score)
        write("replay-place", place)
        slider = by_id("replay-slider")
        slider.value = self.moves
        slider.setAttribute("aria-valuetext", place)
        if self._review:
            self._review.show_move()

    def go(self, moves: str | int) -> None:
        """Stop at a move, and say where that is."""
        self._pause()
        self.seek(int(moves))
        verdict = by_id("verdict-text").textContent if not by_id("verdict").hidden else ""
        self.app.notices.announce(f"{by_id('replay-place').textContent} {verdict}")

    def visit(self, moves: str) -> None:
        """Go to a move that was chosen far down the dialog, and bring the board into view."""
        self.go(moves)
        if self.board.element.getBoundingClientRect().top < self.element.firstElementChild.offsetHeight:
            self.element.scrollTop = 0

    def slide(self) -> None:
        self._pause()
        self.seek(int(by_id("replay-slider").value))

    def step(self, by: str) -> None:
        self.go(self.moves + int(by))

    def jump(self, where: str) -> None:
        marks = [0, *self._milestones, self.record.game.moves]
        previous, following = max(bisect_left(marks, self.moves) - 1, 0), bisect_right(marks, self.moves)
        self.go(
            marks[
                {"start": 0, "previous": previous, "next": min(following, len(marks) - 1), "end": -1}[where]
            ]
        )

    def play(self) -> None:
        if self._playing:
            self._pause()
        else:
            self._playing = self.app.spawn(self._play())
            by_id("replay-play").setAttribute("aria-pressed", "true")

    def key(self) -> None:
        event = self.app.event
        tag, key = event.target.tagName, event.key
        if (
            event.ctrlKey
            or event.metaKey
            or event.altKey
            or tag == "SELECT"
            or (key == " " and tag == "BUTTON")
        ):
            return
        if command := _KEYS.get(key):
            event.preventDefault()
            self.app.run(f"viewer.{command}")

    def practise(self) -> None:
        self.session.practise(self.record.game.history.position(self.moves))
        self.app.switched()

    async def share(self) -> None:
        self._pause()
        await self.app.part("share").offer(self.record, self.moves)

    async def export(self) -> None:
        await self.app.part("transfer").export_game(self.record)

    def review(self) -> None:
        from game.browser.dialogs.review_panel import ReviewPanel

        self._review = ReviewPanel(self)

    def cancel_review(self) -> None:
        if self._review:
            self._review.cancel()
            by_id("start-review").focus()

    def point(self) -> None:
        if self._review:
            self.go(self._review.chart.index_at(self.app.event.clientX))

    def try_again(self) -> None:
        if self._review:
            position = self.record.game.history.position(self.moves)
            self.app.part("coach").try_again(position, self._review.verdict_at(self.moves))

    async def _play(self) -> None:
        if self.moves == self.record.game.moves:
            self.seek(0)
        owed, last = 0.0, perf_counter()
        while self.moves < self.record.game.moves:
            rate = int(by_id("replay-speed").value)
            await asyncio.sleep(max((1 - owed) / rate, _FRAME_SECONDS))
            now = perf_counter()
            # A slow device, or a fast speed, skips moves rather than falling behind.
            steps, owed = divmod(owed + min(now - last, 0.5) * rate, 1)
            last = now
            self.seek(self.moves + int(steps))
        self._playing = None
        self._pause()

    def _pause(self) -> None:
        if self._playing:
            self._playing.cancel()
        self._playing = None
        by_id("replay-play").setAttribute("aria-pressed", "false")

    def _reset(self) -> None:
        self._pause()
        if self._review:
            self._review.cancel()
        self._review = None
        self.board.mark({})
        show("review-panel", False)
        show("verdict", False)

    def _list_milestones(self, milestones: dict[int, int]) -> None:
        self._milestones, buttons = list(milestones.values()), []
        for tile, moves in milestones.items():
            label = self.say("viewer.milestone", tile=str(tile), move=moves)
            button = created(
                "button", data_command=f"viewer.visit:{moves}", aria_label=label, **{"class": "swatch"}
            )
            buttons.append(paint_swatch(button, tile))
        by_id("milestones").replaceChildren(*buttons)
        show("milestones-title", buttons)


def _milestones(game: Game) -> Work[dict[int, int]]:
    """Each new top tile, and the move that made it."""
    first, last = max(max(game.history.start.board.cells) + 1, _FIRST_MILESTONE), max(game.board.cells)
    found = {}
    for power in range(first, last + 1):
        found[face(power)] = game.history.first_with(face(power)) or 0
        yield power / last
    return found


_KEYS = {
    " ": "play",
    "ArrowLeft": "step:-1",
    "ArrowRight": "step:1",
    "PageUp": "jump:previous",
    "PageDown": "jump:next",
    "Home": "jump:start",
    "End": "jump:end",
}
