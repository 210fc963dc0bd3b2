"""The bot workshop. Each visit starts Python twice, so each test has many steps."""

import re

from playwright.sync_api import expect

from game import Game
from game.bots import referee
from game.bots.referee import Match
from game.site import npm, sources
from tests.browser import hostile_bots

SHORT_GAMES = """import random
from corner import PREFERENCE

def move(board):
    return random.choices(PREFERENCE, [way in board.legal_moves for way in PREFERENCE])[0]
"""
ASKS_THE_COACH = "from game.coach import hint\ndef move(board):\n    print(hint(board).goal)\n"
STARTING_MS = 120_000
"""Stock Pyodide compiles its library at every start."""
AXE = "axe.run({ exclude: [['iframe']] }).then(({ violations }) => violations.map(({ id }) => id))"
KEPT = "caches.match(location.pathname).then((page) => page && navigator.serviceWorker.ready).then(Boolean)"


def write(player, source):
    player[".cm-content"].focus()
    player.press("Control+a")
    player.page.keyboard.insert_text(source)


def in_the_arena(source, seed):
    return Match(referee.load(source, ""), "", seed).play_to_end()


def test_write_run_measure_and_come_back_offline(visitor, host, monkeypatch):
    monkeypatch.syspath_prepend(sources.ROOT / "examples")
    player = visitor()
    player.page.set_default_timeout(STARTING_MS)
    player.open("bots.html#seed=7").shows(Game(7))
    status, output, editor = player["#bot-status"], player["#bot-output"], player[".cm-content"]

    # A file waits for Run.
    source = f"print('loaded')\n{SHORT_GAMES}"
    player["#bot-file"].set_input_files(
        {"name": "mine.py", "mimeType": "text/plain", "buffer": source.encode()}
    )
    expect(editor).to_contain_text("PREFERENCE")
    assert player["iframe"].count() == 0
    assert player.download("#bot-download").decode() == source

    player["#bot-step"].dblclick()
    expect(player["#moves"]).to_have_text("2", timeout=STARTING_MS)
    player["#bot-speed"].fill("4")
    player["#bot-run"].dblclick()
    expect(status).to_contain_text("Game over")
    player.shows(in_the_arena(source, 7))
    expect(output).to_have_text("loaded")

    # Stop keeps the games so far, and the next measurement is compared with them.
    player["#bot-measure"].click()
    expect(player["#measure-count"]).to_have_text(re.compile(r"^([2-9]|\d\d+) of"))
    player.page.evaluate("document.getElementById('bot-stop').click()")
    expect(player["#best-game"]).to_be_visible()
    games = int(player["#measure-count"].inner_text().split()[0])
    scores = [in_the_arena(source, seed).score for seed in range(1, games + 1)]
    expect(player["[data-verdict=own] b"]).to_have_text(f"{round(sum(scores) / games):,}")
    best_game = player["#best-game"].get_attribute("href")
    player["#bot-measure"].click()
    expect(player["[data-verdict=same]"]).to_contain_text("Last run: mine")

    write(player, ASKS_THE_COACH)
    player.press("Control+Enter")
    expect(output).to_contain_text("mine.py, line 3: returned None, which is not a Direction")
    assert output.inner_text().startswith("2048\n") and str(Game(7).board) in output.inner_text()
    expect(player[".error-line"]).to_have_text("print(hint(board).goal)")
    player.page.evaluate(
        sources.text(npm.installed(sources.pinned("devDependencies")) / "axe-core/axe.min.js")
    )
    assert player.page.evaluate(AXE) == []

    player.page.keyboard.type("board.leg")
    expect(player[".cm-tooltip-autocomplete [aria-selected]"]).to_have_text("legal_moves")
    player.press("Escape")
    player["#bot-list"].select_option("corner")
    expect(editor).to_contain_text("Keeps the large tiles")

    other_tab = visitor(player.page.context).open(best_game)
    expect(other_tab["#viewer-title"]).to_have_text("mine", use_inner_text=True)
    assert other_tab.number("replay-score") == max(scores)
    other_tab.page.close()

    assert player.page.evaluate(KEPT)
    host.stop()
    player.reload()["#bot-list"].select_option("mine")
    expect(editor).to_contain_text("board.leg")


def test_no_bot_gets_out(visitor, host):
    player = visitor()
    player.expected_errors = ["Content Security Policy"]
    hostile_bots.none_gets_out(player.page.goto, player.page.evaluate, host)
