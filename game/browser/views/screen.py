"""The board, the scores, the buttons and the tip: makes them show what the session holds."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from game.app import captions
from game.app.events import Blocked, Event, Moved, Redone, Undone
from game.browser.page import Page
from game.browser.platform.dom import by_id, enable, set_attribute, show, write
from game.browser.views.board_reader import BoardReader
from game.browser.views.board_view import BoardView

if TYPE_CHECKING:
    from js import HTMLElement

T = TypeVar("T")


class Screen:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.board = BoardView(by_id("board"))
        self.reader = BoardReader()
        self._shown: dict[object, object] = {}
        self._gains = 0
        self._score, self._best, self._gain = by_id("score"), by_id("best"), by_id("gain")
        page.on_event(self._hear)
        page.on_wording(self._reword)

    def draw(self) -> None:
        session, say = self._page.session, self._page.say
        board, rival = session.game.board, session.record.rival
        self.board.show(board)
        self.reader.show(board, say)
        self._update(self._draw_score, session.game.score)
        self._update(self._draw_best, session.best)
        self._update(self._draw_target, rival.score if rival else None)
        self._update(self._draw_undo, (session.can_undo, session.undo_changes_game))
        self._update(_draw_redo, session.can_redo)
        self._update(_draw_help, session.mode.allows_help and not session.record.over)
        self._update(_draw_analysis, captions.offers_analysis(session))
        self._update(_draw_label, captions.situation(say, session))
        self._update(_draw_tip, captions.tip(say, session))
        self._update(_draw_way_back, captions.way_back(say, session))

    def _hear(self, event: Event) -> None:
        game = self._page.session.game
        # An animation starts from the board before it, which a stale tab has not drawn yet.
        match event:
            case Moved() | Redone():
                self.board.show(game.history.position(game.moves - 1).board)
                self.board.advance(event.slide, game.board, event.turn.cell)
                self._float_points(event.slide.points)
            case Undone() if event.slide:
                self.board.show(game.history.position(game.moves + 1).board)
                self.board.retreat(event.slide, game.board)
            case Blocked():
                self.board.nudge(event.direction)
        self.draw()

    def _reword(self) -> None:
        self._shown.clear()
        self.draw()

    def _update(self, draw: Callable[[T], None], value: T) -> None:
        """Each call into the page has a price, so draw only what changed."""
        if draw not in self._shown or self._shown[draw] != value:
            self._shown[draw] = value
            draw(value)

    def _float_points(self, points: int) -> None:
        if points:
            self._gains += 1
            self._gain.textContent = f"+{points}"
            self._gain.setAttribute("data-beat", str(self._gains % 2))

    def _draw_score(self, score: int) -> None:
        _draw_number(self._score, score, self._page.say.number(score))

    def _draw_best(self, best: int) -> None:
        _draw_number(self._best, best, self._page.say.number(best))

    def _draw_target(self, target: int | None) -> None:
        show("target-box", target is not None)
        by_id("masthead").toggleAttribute("data-racing", target is not None)
        if target is None:
            by_id("target").removeAttribute("data-value")
        else:
            _draw_number(by_id("target"), target, self._page.say.number(target))

    def _draw_undo(self, state: tuple[bool, bool]) -> None:
        possible, changes_game = state
        enable("undo", possible)
        write("undo-label", self._page.say("page.last_game" if changes_game else "page.undo"))


def _draw_number(element: HTMLElement, number: int, text: str) -> None:
    element.textContent = text
    set_attribute(element, "data-value", str(number))
    set_attribute(element, "style", f"--digits:{len(text)}")


def _draw_redo(possible: bool) -> None:
    enable("redo", possible)


def _draw_help(possible: bool) -> None:
    enable("hint", possible)
    enable("autoplay", possible)


def _draw_analysis(offered: bool) -> None:
    show("analysis", offered)


def _draw_label(text: str) -> None:
    write("mode", text)


def _draw_tip(text: str) -> None:
    write("tip-text", text)


def _draw_way_back(text: str) -> None:
    write("leave", text)
    show("leave", text)
