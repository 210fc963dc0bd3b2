"""Statistics for one size at a time."""

from game.app import stats
from game.browser.dialogs.chart import Chart
from game.browser.dialogs.dialog import Dialog
from game.browser.platform.dom import Element, by_id, cloned, fill_options, paint_swatch, show, write
from game.formats.game_json import parse_size
from game.formats.summary import Summary

_MOST_DOTS = 40


class Statistics(Dialog):
    name = "stats"

    async def open(self) -> None:
        self._summaries = await self.app.library.summaries()
        current = self.session.game.board.size
        sizes = {current, *self.session.saves.bests.all(), *(game.size for game in self._summaries)}
        fill_options(
            by_id("stats-size"), {str(size): self.say.size(size) for size in sorted(sizes)}, str(current)
        )
        self.show()
        self.present()

    def show(self) -> None:
        say, size = self.say, parse_size(by_id("stats-size").value)
        figures = stats.for_size(self._summaries, size)
        games = figures.games
        write("stats-games", say.number(len(games)))
        write("stats-wins", say.number(figures.wins))
        write("stats-best", say.number(self.session.saves.bests[size]))
        write("stats-clean", say.number(figures.best_without_undo))
        show("stats-details", games)
        if games:
            bars = (self._bar(tile, count, len(games)) for tile, count in figures.reached.items())
            by_id("stats-tiles").replaceChildren(*bars)
            self._chart(games)

    def _bar(self, tile: int, count: int, games: int) -> Element:
        item = cloned("tile-bar")
        swatch, bar, label = item.children
        paint_swatch(swatch, tile)
        bar.style.cssText = f"--share:{count / games:.1%}"
        label.textContent = f"{self.say.number(count)} ({self.say.percent(count / games)})"
        return item

    def _chart(self, games: list[Summary]) -> None:
        scores, chart = [game.facts.peak for game in games], Chart(by_id("stats-chart"))
        dots = range(len(scores)) if len(scores) <= _MOST_DOTS else [scores.index(max(scores))]
        chart.draw(scores.__getitem__, len(scores), len(scores), dots)
        caption = self.say(
            "stats.chart",
            count=len(scores),
            first=self.say.date(games[0].facts.updated),
            mean=round(sum(scores) / len(scores)),
            highest=max(scores),
            latest=scores[-1],
        )
        chart.describe(self.say.number(max(scores)), caption)
