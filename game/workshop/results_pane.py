"""The table that Measure fills, and the links to the best and the worst game."""

from urllib.parse import quote

from game.bots.results import Results
from game.core.page.elements import by_id, paint_swatch, show, write
from game.replays import write_link
from game.workshop.bridge import Words, added, on_click
from game.workshop.comparison import SEEDS, Row, Scores, compared
from game.workshop.drafts import Shelf

_LAST_RUN = "bot-measured"


class ResultsPane:
    def __init__(self, words: Words, device: Shelf, baselines: list[Scores]) -> None:
        self._words, self._device, self._baselines = words, device, baselines
        self._last_run: Scores | None = None
        on_click("results-close", lambda: show("results", False))

    def begin(self) -> None:
        self._last_run = Scores.from_text(self._device.get(_LAST_RUN)) or self._last_run
        show("results", True)
        show("kept-games", False)
        by_id("results-head").replaceChildren()
        by_id("results-rows").replaceChildren()
        self._show_progress(0)

    def draw(self, name: str, results: Results) -> None:
        others = list(self._baselines)
        if last := self._last_run:
            others.append(last._replace(name=self._words("results.last_run", name=last.name)))
        tiles, rows = compared(Scores(name, results.scores, results.tops), others)
        head = by_id("results-head")
        head.replaceChildren()
        for key in ("results.bot", "results.mean"):
            added(head, "th", self._words(key), scope="col")
        for tile in tiles:
            cell = added(head, "th", scope="col", aria_label=self._words("results.reached", tile=str(tile)))
            paint_swatch(added(cell, "span", class_="swatch"), tile)
        by_id("results-rows").replaceChildren()
        for row in rows:
            self._add_row(row, len(results), scale=max(each.mean + each.margin for each in rows) or 1)
        self._show_progress(len(results))

    def finish(self, name: str, results: Results) -> None:
        """Also after Stop, for the games that were played."""
        show("results", len(results))
        if not results:
            return
        self.draw(name, results)
        for kind, game in (("best", results.best), ("worst", results.worst)):
            link = by_id(f"{kind}-game")
            link.textContent = self._words(f"results.{kind}", score=game.score, seed=str(game.seed))
            link.setAttribute("href", f"{write_link(game, './')}&from={quote(name)}")
        show("kept-games", True)
        self._last_run = Scores(name, results.scores, results.tops)
        self._device.set(_LAST_RUN, self._last_run.as_text())

    def _show_progress(self, games: int) -> None:
        by_id("measure-progress").setAttribute("value", str(games / len(SEEDS)))
        write("measure-count", self._words("results.games", done=games, total=len(SEEDS)))

    def _add_row(self, row: Row, games: int, scale: float) -> None:
        words = self._words
        line = added(by_id("results-rows"), "tr", data_verdict=row.verdict)
        name = added(line, "th", scope="row")
        added(name, "bdi", row.name)
        verdict = words(f"verdict.{row.verdict}")
        added(
            name,
            "small",
            verdict if row.games == games else words("verdict.fewer", verdict=verdict, games=row.games),
        )
        mean = added(line, "td")
        added(mean, "b", words.number(round(row.mean)))
        added(mean, "small", f" ± {words.number(round(row.margin))}" if row.games > 1 else "")
        bar = f"--mean:{row.mean / scale:.2%};--margin:{min(row.margin, row.mean) / scale:.2%}"
        added(mean, "div", class_="bar", style=bar)
        for share in row.shares:
            added(line, "td", words.percent(share))
