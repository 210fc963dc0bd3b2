import io
import json
import re
import sys

import pytest

from game.cli.command_line import main
from game.coach import hint, review_game
from game.replays import read_position, write_link, write_replay
from game.rules.board import STANDARD
from game.site import build
from tools.samples import swirled

GAME = swirled(3, 1000, STANDARD)
SHORT = swirled(3, 12, STANDARD)


@pytest.fixture(autouse=True)
def replays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "any name.txt").write_bytes(write_replay(GAME))
    (tmp_path / "游戏.vrs").write_bytes(write_replay(SHORT))


def test_replay_and_review(capsys):
    assert main(["replay", "any name.txt"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith(f"Size: 4x4\nScore: {GAME.score}\nMoves: {GAME.moves}\n")
    assert printed.split()[-16:] == [str(tile) for row in GAME.board.rows for tile in row]
    assert main(["review", "any name.txt"]) == 0
    assert re.search(
        r"Accuracy \d+%.*Move \d+ · [^\n]*(?i:blunder|mistake)", capsys.readouterr().out, re.DOTALL
    )


def test_several_files_and_standard_input_are_read_past_a_bad_one(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(write_link(SHORT).encode())))
    assert main(["replay", "any name.txt", "absent", "-"]) == 1
    out, err = capsys.readouterr()
    assert re.findall(r"==> (.*) <==\n.*\nScore: (\d+)", out) == [
        ("any name.txt", str(GAME.score)),
        ("-", str(SHORT.score)),
    ]
    assert err == "error: absent: No such file or directory\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"4x4-1_00000g0", "move 1"), (b"#seed=%1b%5b31m%0a%c2%9bx", r"“\x1b[31m\n\x9bx”")],
)
def test_a_bad_replay_gets_one_line_of_plain_text(content, cause, tmp_path, capsys):
    (tmp_path / "game.vrs").write_bytes(content)
    assert main(["replay", "game.vrs"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and line.isprintable()


@pytest.mark.parametrize("encoding", ["cp1251", "cp1252", "ascii"])
@pytest.mark.parametrize("arguments", [["review", "游戏.vrs", "游戏.vrs"], ["build", "游戏"]])
def test_output_can_be_redirected_under_any_code_page(arguments, encoding, monkeypatch):
    monkeypatch.setattr(build, "site", lambda address: {"index.html": b""})
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding, write_through=True))
    assert main(arguments) == 0
    assert rb"\u6e38\u620f" in sys.stdout.buffer.getvalue()


def test_only_a_terminal_is_shown_progress(capsys, monkeypatch):
    assert main(["review", "游戏.vrs"]) == 0
    redirected = capsys.readouterr()
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["review", "游戏.vrs"]) == 0
    watched = capsys.readouterr()
    assert (redirected.err, redirected.out) == ("", watched.out)
    assert re.search(r"\[#+ *\] +\d+%", watched.err) and watched.err.endswith(" \r")


def test_a_review_as_json_has_one_line_for_each_file(capsys):
    assert main(["review", "--json", "absent", "游戏.vrs"]) == 1
    failed, reviewed = map(json.loads, capsys.readouterr().out.splitlines())
    found = review_game(SHORT)
    assert failed == {"file": "absent", "error": "No such file or directory"}
    assert (reviewed["file"], reviewed["score"]) == ("游戏.vrs", SHORT.score)
    assert reviewed["accuracy"] == found.accuracy
    assert [move["grade"] for move in reviewed["verdicts"]] == [move.grade for move in found.moves]


@pytest.mark.parametrize("typed", ["9821531000200001", "512 256 4 2 32 8 2 - - - 4 - - - - 2"])
def test_a_hint_prints_the_board_and_the_move(typed, capsys):
    board = read_position("9821531000200001")
    assert main(["hint", *typed.split()]) == 0
    assert capsys.readouterr().out.startswith(f"{board}\n\nGo {hint(board).best.value}")


@pytest.mark.parametrize("typed", [["-,2,4,-,-,-,-,-,8"], ["-|2|4", "/", "-|-|-", "/", "-|-|8"]])
def test_a_position_may_start_with_an_empty_cell(typed, capsys):
    assert main(["hint", *typed]) == 0
    assert capsys.readouterr().out.startswith(". 2 4\n. . .\n. . 8\n")


def test_a_closed_standard_input_gets_one_line(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["replay", "-"]) == 1
    assert capsys.readouterr().err == "error: -: standard input is closed\n"


def test_a_bad_position_gets_one_line(capsys):
    assert main(["hint", "2 3\n0 0"]) == 1
    assert capsys.readouterr().err.startswith("error: “3” is not a tile")
