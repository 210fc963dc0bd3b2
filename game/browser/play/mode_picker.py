"""Ways to play: sizes, strict games, the daily game and practice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app import streaks
from game.app.library import Library
from game.app.play.commands import ChooseSize, Command, OpenLink
from game.browser.modal import Modal
from game.browser.page import Page
from game.browser.platform.dom import cloned, field, fill_options
from game.core.page.elements import by_id, data, write
from game.formats.links import Link
from game.rules.board import SIDES, Size
from game.rules.ruleset import Ruleset

if TYPE_CHECKING:
    from js import HTMLElement

_PRESETS = (Size(3, 3), Size(4, 4), Size(5, 5), Size(6, 6), Size(2, 4), Size(3, 4))


class ModePicker:
    def __init__(self, page: Page, library: Library) -> None:
        self._page = page
        self._library = library
        self._modal = Modal("modes", page)
        page.on_change("strict", lambda _: self._list_sizes())
        page.on_pick("sizes", lambda card: self._choose(data(card, "rows"), data(card, "columns")))
        page.on_click("play-custom", self._choose_custom)
        page.on_click("play-daily", lambda: self._play(OpenLink(Link(daily=True))))

    async def open(self) -> None:
        session, say = self._page.session, self._page.say
        size, sides = session.game.board.size, {str(side): str(side) for side in SIDES}
        field("strict").checked = session.mode.strict
        self._list_sizes()
        fill_options("custom-rows", sides, str(size.rows))
        fill_options("custom-columns", sides, str(size.columns))
        write("daily-status", say("modes.daily_about"))
        self._modal.present()
        if days := streaks.streak(session, (await self._library.listing()).games, session.clock.today()):
            write("daily-status", f"{say('modes.daily_about')} {say('modes.streak', count=days)}")

    def _choose_custom(self) -> None:
        self._choose(field("custom-rows").value, field("custom-columns").value)

    def _choose(self, rows: str, columns: str) -> None:
        self._play(ChooseSize(*_ruleset(Size(int(rows), int(columns)))))

    def _play(self, command: Command) -> None:
        self._page.session.apply(command)
        self._page.return_to_board()

    def _list_sizes(self) -> None:
        session, say = self._page.session, self._page.say
        scores, bests = session.in_progress(), session.bests()
        playing = [session.record.ruleset] if session.mode.ordinary else []

        def card(ruleset: Ruleset) -> HTMLElement:
            size, button = ruleset.size, cloned("size-choice")
            button.setAttribute("data-rows", str(size.rows))
            button.setAttribute("data-columns", str(size.columns))
            button.setAttribute("aria-current", str(ruleset in playing).lower())
            button.style.cssText = f"--rows:{size.rows};--columns:{size.columns}"
            button.firstElementChild.textContent = say.size(size)
            if scores.get(ruleset):
                about = say("modes.in_play", score=scores[ruleset])
            elif bests.get(ruleset):
                about = say("modes.best", score=bests[ruleset])
            else:
                about = say("modes.goal", goal=str(size.goal))
            button.lastElementChild.textContent = about
            return button

        in_play = (each for each in (*sorted(scores), *playing) if each == _ruleset(each.size))
        by_id("sizes").replaceChildren(*map(card, dict.fromkeys([*map(_ruleset, _PRESETS), *in_play])))


def _ruleset(size: Size) -> Ruleset:
    return Ruleset(size, field("strict").checked)
