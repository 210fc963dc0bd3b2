"""Joins the workshop's panes. web/page.js calls `start` once Python is up."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import parse_qs

from pyodide.ffi import create_proxy

from game.workshop.bridge import Bridge, Words, field, on
from game.workshop.code_pane import CodePane
from game.workshop.comparison import Scores
from game.workshop.drafts import STARTER, Drafts
from game.workshop.output_pane import OutputPane
from game.workshop.play_pane import PlayPane
from game.workshop.remote_bot import RemoteBot
from game.workshop.results_pane import ResultsPane
from game.workshop.runner import EXAMPLES

if TYPE_CHECKING:
    from js import KeyboardEvent

_HERE = Path(__file__).parent


def start(bridge: Bridge) -> None:
    words = Words(bridge.language, json.loads(bridge.catalogues))
    baselines = json.loads((_HERE / "baselines.json").read_text())
    weakest_first = sorted(baselines.keys() - {"random"}, key=lambda name: sum(baselines[name]["scores"]))
    files = [_HERE / f"{STARTER}.py", *(Path(EXAMPLES, f"{name}.py") for name in weakest_first)]
    drafts = Drafts(bridge.device, bridge.tab, {path.stem: path.read_text() for path in files})
    output = OutputPane()
    bot = RemoteBot(lambda hear: bridge.openSandbox(create_proxy(hear)), output.print)
    results = ResultsPane(words, bridge.device, [Scores(name, **games) for name, games in baselines.items()])
    play = PlayPane(bridge, words, drafts, bot, output, results, lambda line: code.mark_line(line))

    def switch_bot() -> None:
        play.reset()
        bot.forget()

    def open_link() -> None:
        if seeds := parse_qs(bridge.fragment()).get("seed"):
            field("bot-seed").value = seeds[0]
        play.reset()

    def run_on_shortcut(event: KeyboardEvent) -> None:
        if getattr(event, "key", "") == "Enter" and (event.ctrlKey or event.metaKey):
            event.preventDefault()
            play.run()

    code = CodePane(bridge, words, drafts, on_edit=bot.warm_up, on_switch=switch_bot)
    on(bridge.window, "hashchange", lambda _: open_link())
    on(bridge.window, "keydown", run_on_shortcut, first=True)
    open_link()
