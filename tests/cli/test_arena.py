import json
import random
import re
import runpy
from pathlib import Path

import pytest

from game import Board, Game
from game.cli import arena, arena_worker
from game.cli.arena_worker import Bot
from game.cli.command_line import main
from game.replays import read_replay
from game.rules.board import STANDARD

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
        arena._keep("mine", game, tmp_path)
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
    monkeypatch.setattr(arena_worker, "_questions", (arena_worker.Question * 2)(), raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "bot.py").write_text(f"from game import Direction\n{body}\n")
    fault = arena_worker.play(Bot("bot", tmp_path / "bot.py"), STANDARD, range(1, 3), 2)
    assert what in fault.what and (fault.line, fault.seed) == (line, 2)
    assert (fault.board is not None) == ("(board):" in body)


@pytest.mark.parametrize("name", ["corner", "one_step", "expectimax"])
def test_each_example_plays_legal_moves(name, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    assert played(runpy.run_path(str(EXAMPLES / f"{name}.py"))["move"], moves=20).moves == 20


def test_json_has_a_line_for_each_bot_on_any_seeds_and_size(tmp_path, capfd):
    (tmp_path / "loud.py").write_text("def move(board):\n    print('hm')\n    return board.legal_moves[0]\n")
    (tmp_path / "wrong.py").write_text("import one_step\ndef move(board):\n    return 3\n")
    options = ["--seed", "7", "--games", "3", "--size", "2x3", "--json", "--out", str(tmp_path)]
    assert main(["arena", str(tmp_path / "loud.py"), str(tmp_path / "wrong.py"), *options]) == 1
    loud, wrong, *built_in = map(json.loads, capfd.readouterr().out.splitlines())
    games = [Game(seed, 2, 3) for seed in (7, 8, 9)]
    assert (wrong["line"], wrong["seed"], Board.from_rows(wrong["board"])) == (3, 7, games[0].board)
    for game in games:
        while not game.over:
            game.move(game.board.legal_moves[0])
    assert loud["scores"] == [game.score for game in games]
    assert read_replay((tmp_path / "loud.worst.vrs").read_bytes()).score == min(loud["scores"])
    assert read_replay(loud["best"]["link"]).score == max(loud["scores"])
    assert [each["bot"] for each in built_in] == ["random", "greedy"]


@pytest.mark.parametrize("option", [["--seed", "-1"], ["--seed", str(2**64)], ["--size", "9x9"]])
def test_a_bad_seed_or_size_is_named(option, capsys):
    with pytest.raises(SystemExit):
        main(["arena", *option])
    assert option[1] in capsys.readouterr().err
