import random
import re
import runpy
from pathlib import Path

import pytest

from game import Game
from game.cli import arena, referee, standings
from game.cli.bots import Bot
from game.cli.command_line import main
from game.replays import read_replay

EXAMPLES = Path(__file__).parents[2] / "examples"


def played(move, moves=10_000, seed=1):
    game = Game(seed)
    while not game.over and game.moves < moves:
        assert game.move(move(game.board))
    return game


def test_the_arena_measures_a_bot_and_stops_one_that_hangs(tmp_path, capsys):
    (tmp_path / "stuck.py").write_text("import time\ndef move(board):\n    time.sleep(600)\n")
    bots = [str(tmp_path / "stuck.py"), str(EXAMPLES / "corner.py")]
    assert main(["arena", *bots, "--games", "2", "--timeout", "1", "--out", str(tmp_path)]) == 1
    out, err = capsys.readouterr()
    assert err == f"error: {bots[0]}: gave no answer in 1 s, and was stopped (seed 1)\n{Game(1).board}\n"
    move = runpy.run_path(bots[1])["move"]
    games = [played(move, seed=seed) for seed in (1, 2)]
    rows = dict(re.findall(r"^(\w+) +([\d,]+) \+/- ", out, re.MULTILINE))
    assert rows.keys() == {"corner", "random", "greedy"}
    assert rows["corner"] == f"{(games[0].score + games[1].score) / 2:,.0f}"
    best = max(games, key=lambda game: game.score)
    assert read_replay((tmp_path / "corner.vrs").read_bytes()).board == best.board
    assert read_replay(re.search(r"http://\S+", out)[0]).board == best.board


def test_what_a_bot_prints_is_kept_and_its_lots_repeat(tmp_path, capfd, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    bot = tmp_path / "bot.py"
    bot.write_text("import random, time\nprint(random.random())\ndef move(board):\n    time.sleep(600)\n")
    assert main(["arena", str(bot), "--games", "1", "--timeout", "1"]) == 1
    assert capfd.readouterr().out.startswith(f"{random.Random(0).random()}\n")


def test_a_later_run_keeps_the_games_of_earlier_ones(tmp_path):
    games = [played(lambda board: board.legal_moves[0], moves) for moves in (30, 10, 30, 20)]
    for game in games:
        arena._keep(Bot("mine", tmp_path / "mine.py"), game, tmp_path, "")
    kept = {path.name: read_replay(path.read_bytes()).moves for path in tmp_path.iterdir()}
    assert kept == {"mine.vrs": 30, "mine.2.vrs": 10, "mine.3.vrs": 20}


def test_one_step_plays_the_same_under_every_python():
    bot = runpy.run_path(str(EXAMPLES / "one_step.py"))
    assert type(bot["worth"](Game(1).board)) is int
    assert played(bot["move"]).score == 14_432


def test_no_two_bots_share_a_name(tmp_path):
    paths = [tmp_path / f"{name}.py" for name in ("a", "a", "a-2", "random")]
    for path in paths:
        path.touch()
    assert [bot.name for bot in arena._named(paths)] == ["a", "a-2", "a-2-2", "random-2"]


@pytest.mark.parametrize(
    ("body", "what", "line"),
    [
        ("def move(board):\n    pass\n    1 / 0", "raised ZeroDivisionError: division by zero", 4),
        ("def move(board):\n    raise SystemExit(3)", "raised SystemExit: 3", 3),
        ("def move(board):\n    board.slide('up')", "raised ValueError", 3),
        ("def move(board):\n    if board:\n        return Direction.UP\n    pass", "UP, which is blocked", 4),
        ("def move(board):\n    return 'left'", "'left', which is not a Direction", 3),
        ("def move(board):\n    raise ValueError('x' * 9999)", "x… (cut at the limit of 500", 3),
        ("def move(board)", "SyntaxError", 2),
        ("move = 3", "defines no function move", None),
    ],
)
def test_a_fault_is_told_with_its_line_seed_and_board(body, what, line, tmp_path, monkeypatch):
    monkeypatch.setattr(referee, "_questions", (referee.Question * 2)(), raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "bot.py").write_text(f"from game import Direction\n{body}\n")
    fault = referee.play(Bot("bot", tmp_path / "bot.py"), 2)
    assert what in fault.what and (fault.line, fault.seed) == (line, 2)
    assert (fault.board is not None) == ("(board):" in body)


@pytest.mark.parametrize("name", ["corner", "one_step", "expectimax"])
def test_each_example_plays_legal_moves(name, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    assert played(runpy.run_path(str(EXAMPLES / f"{name}.py"))["move"], moves=20).moves == 20


def test_the_intervals_match_the_textbook():
    assert standings.margin([0, 2]) == pytest.approx(12.706, abs=0.01)
    assert standings.margin([0] * 5 + [6] * 5) == pytest.approx(2.262, abs=0.01)
    assert standings.share_interval(5, 10) == pytest.approx((0.2366, 0.7634), abs=0.001)
    assert standings.share_interval(10, 10) == pytest.approx((0.7225, 1), abs=0.001)
