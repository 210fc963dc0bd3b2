"""Ways to play: sizes, the daily game and practice."""

from game.app import stats
from game.browser.dialogs.dialog import Dialog
from game.browser.platform.dom import Element, by_id, cloned, fill_options, write
from game.formats.game_json import parse_size
from game.rules.board import SIDES, Size
from game.rules.record import CLASSIC

_PRESETS = (Size(3, 3), Size(4, 4), Size(5, 5), Size(6, 6), Size(2, 4), Size(3, 4))


class Modes(Dialog):
    name = "modes"

    async def open(self) -> None:
        size, sides = self.session.game.board.size, {str(side): str(side) for side in SIDES}
        by_id("sizes").replaceChildren(*map(self._choice, _PRESETS))
        fill_options(by_id("custom-rows"), sides, str(size.rows))
        fill_options(by_id("custom-columns"), sides, str(size.columns))
        write("daily-status", self.say("modes.daily_about"))
        self.present()
        if days := stats.streak(await self.app.library.summaries(), self.session.clock.today()):
            write("daily-status", f"{self.say('modes.daily_about')} {self.say('modes.streak', count=days)}")

    def size(self, text: str) -> None:
        self.session.choose_size(parse_size(text))
        self.app.switched()

    def custom(self) -> None:
        self.size(f"{by_id('custom-rows').value}x{by_id('custom-columns').value}")

    def daily(self) -> None:
        self.session.play_daily()
        self.app.switched()

    def _choice(self, size: Size) -> Element:
        button, best = cloned("size-choice"), self.session.saves.bests[size]
        current = self.session.record.facts.kind == CLASSIC and self.session.game.board.size == size
        button.setAttribute("data-command", f"modes.size:{size}")
        button.setAttribute("aria-current", str(current).lower())
        button.firstElementChild.textContent = self.say.size(size)
        goal = self.say("modes.goal", goal=str(size.goal))
        button.lastElementChild.textContent = self.say("modes.best", score=best) if best else goal
        return button
