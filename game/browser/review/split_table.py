"""The viewer's table of splits: when each new top tile was made, and how long it took."""

from collections.abc import Mapping, Sequence

from game.app.review import playback
from game.browser.platform.dom import cloned
from game.core.page.elements import by_id, paint_swatch, show
from game.text.language import Language, fine_stopwatch


def draw(say: Language, milestones: Mapping[int, int], times: Sequence[int]) -> None:
    rows = []
    for split in playback.splits(milestones, times):
        row = cloned("replay-split")
        paint_swatch(row.querySelector(".swatch"), split.tile)
        texts = say.number(split.moves), fine_stopwatch(split.milliseconds), fine_stopwatch(split.since_last)
        for cell, text in zip(row.querySelectorAll("td"), texts, strict=True):
            cell.textContent = text
        rows.append(row)
    by_id("replay-split-rows").replaceChildren(*rows)
    show("replay-splits", rows)
