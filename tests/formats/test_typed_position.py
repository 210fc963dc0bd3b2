import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Board
from game.app.history import open_file
from game.formats.links import Link
from game.replays import ReadError, read_position
from game.work import finished
from tests.helpers import boards

ROWS = [[2048, 256, 4, 2], [32, 8, 2, 0], [0, 0, 4, 0], [0, 0, 0, 2]]
BOARD = Board.from_rows(ROWS)
HEX = "B821531000200001"
COLUMNS = [
    [{"position": {"x": x, "y": y}, "value": value} if value else None for y, value in enumerate(column)]
    for x, column in enumerate(zip(*ROWS, strict=True))
]
STATE = json.dumps({"grid": {"size": 4, "cells": COLUMNS}, "score": 22_000, "over": False, "won": True})


def typed(between=" ", empty="0", line="{}\n"):
    return "".join(line.format(between.join(str(value or empty) for value in row)) for row in ROWS)


@pytest.mark.parametrize(
    "text",
    [
        *(prefix + HEX for prefix in ("", "0x", "board=", "?board=", "#board=", "My game\n", "Board: ")),
        HEX.lower(),
        f"https://2048verse.com/p/{HEX}",
        f"Look: https://example.com/trainer?board={HEX}&mode=1",
        *(typed(between, empty) for between in (" ", ",", ", ", ";", "\t", "|", "\xa0") for empty in "0.-"),
        typed(" | ", line="| {} |\r\n+---+---+\r\n"),
        typed("|", "-", "|{}|\n").replace("\n", "\n|-|-|-|-|\n", 1),
        "|a|b|c|d|\n|-|-|-|-|\n" + typed("|", "-", "|{}|\n"),
        f"[board={HEX}](https://example.com/?board={HEX.lower()})",
        typed(",", line="{},\n"),
        typed(line="{}\n\n"),
        typed(line="> {}\n"),
        typed(line="{} / "),
        typed(",", line="{};"),
        typed(line="{} "),
        typed().replace("2048", "2,048"),
        f"\n\n2048\n\n{typed()}\n\n",
        f"# My 2048 game (move 512)\n```\n{typed()}```\nWhat now?",
        typed().replace("2048", "2.048e+03").replace("\n", "\n  \n", 1),
        typed(" | ", " ", "| {} |\n+---+---+\n"),
        "| | | | |\n|---|---|---|---|\n" + typed("|", " ", "|{}|\n"),
        typed().rstrip() + " what should I do here?",
        typed() + "what should I do here?",
        *(typed(line=bullet + " {}\n") for bullet in "-*+•–·"),
        "My board:\n" + typed(", ", line="  * {}\n"),
        typed() + "score 3200 max 256 sum 664",
        typed("\t", line="\t{}\n"),
        typed("\t", line="{}\t\n"),
        f"replay this:\n{typed()}",
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        str([value for row in ROWS for value in row]),
        "[[2048.  256.    4.    2.]\n [  32.    8.    2.    0.]\n [0. 0. 4. 0.]\n [0. 0. 0. 2.]]",
        STATE,
        f"'{STATE}'",
        json.dumps(STATE),
    ],
)
def test_every_form_gives_the_same_board(text):
    assert read_position(text) == read_position(text.encode("utf-16")) == BOARD


def test_an_empty_row_between_bars_is_not_taken_for_a_rule():
    board = read_position("|2|-|-|-|\n|-|-|-|-|\n|-|4|-|-|\n|-|-|-|-|")
    assert board == read_position("1000000002000000")


@given(boards(), st.sampled_from([("\t", "{}\r\n"), (" | ", "| {} |\n"), ("│", "│{}│\n")]))
def test_blank_cells_of_a_table_keep_their_places(board, form):
    between, line = form
    text = "".join(line.format(between.join(str(value or "") for value in row)) for row in board.rows)
    try:
        assert read_position(text) == board
    except ReadError:
        assert not board.top or board.size.rows != board.size.columns


def test_2048verse_writes_65536_as_g():
    assert (
        read_position("g" + HEX[1:]).top == read_position(f"https://2048verse.com/p/g{HEX[1:]}").top == 65536
    )


@given(boards())
def test_a_board_is_read_as_python_prints_it(board):
    if board.top:
        assert {read_position(text) for text in (str(board), repr(board), str(board.rows))} == {board}


@pytest.mark.parametrize("text", [STATE, f"Size: 4x4\nScore: 22000\nMoves: 900\n\n{BOARD}"])
def test_a_position_opens_with_its_score(text):
    assert finished(open_file.read(text)) == Link(board=BOARD, score=22_000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a position"),
        ("2048", "not a position"),
        ("#seed=7", "not a position"),
        (HEX[:15], "Cells found: 15"),
        ("0x123456789", "Cells found: 9"),
        (HEX[:15] + "Z", "“Z” is not a hex digit"),
        ("2 " * 15, "Cells found: 15"),
        ("2 4 8 16", "Cells found: 4"),
        (typed()[:-3], "row 4: 3"),
        (typed().replace("32", "3"), "“3” is not a tile"),
        (typed().replace("32", "-2"), "“-2” is not a tile"),
        (typed().replace("2048", "2O48"), "“2O48” is not a tile"),
        (typed().replace("2048", "n/a"), "“n” is not a tile"),
        (typed().replace("2048", "about 2048"), "“about” is not a tile"),
        ("2048,256,4,\n32,8,2,\n0,0,4,\n0,0,0,", "blank"),
        (typed() + "\n" + typed(), "one board"),
        (f"{HEX}\n{HEX[::-1]}", "one board"),
        (f"board={HEX}\nboard={HEX[::-1]}", "one board"),
        ("2 4 8 16\n4 8 16 32\n2 4 8 16\nx x x 2", "“x” is not a tile"),
        ("2 4 8 16\n4 8 16 32\n2 4 8 16\n0002", "Cells in row 4: 1"),
        ("* * * *\n2 4 8 16\n4 8 16 32\n2 4 8 16", "“[*]” is not a tile"),
        ("2,4,,\n8,2,,\n,,,\n,,,", "blank"),
        ("2\t4\t\t\n8\t2\t\t", "blank"),
        (typed(empty="-", line="- {}\n"), "whether “-”"),
        ("– 2 4 8 16\n" * 4, "whether “–”"),
        ("* 2 4 8\n" * 4, "whether “[*]”"),
        ("* 2 4 8 16\n" * 3 + "* 2 4 8\n", "row 4: 3"),
        ("2048,0;256,0;4,0;2,0\n" * 4, "whether “,”"),
        ("2 4 8 16 | 2 4 8 0\n" * 4, "whether “[|]”"),
        (f"{ROWS} then I pressed left {ROWS}", "one board"),
        (f"{ROWS}\n{ROWS}", "one board"),
        (f"{ROWS[:2]} and then {ROWS[2:]}", "one board"),
        (typed(line="{} ") + "\n" + typed(line="{} "), "one board"),
        (str(ROWS)[:-11], "row 4: 1"),
        (",,2,\n" + "2,4,8,16\n" * 3, "blank"),
        ("2\n" + "2 4 8 16\n" * 3, "row 1: 1"),
        ("2 4 8 16\n" * 3 + "empty empty empty 2", "“empty” is not a tile"),
        (typed() + "2 4 8 16 are the tiles that I like", "“are” is not a tile"),
        ("here is the board that I have 2 4 8 16\n" + "2 4 8 16\n" * 3, "“here” is not a tile"),
        ("2 0\n" * 9, "9x2"),
        ("0 0\n0 0", "no tiles"),
        (STATE[:-40], "cut off"),
        (STATE.replace("2048", "3"), "“3” is not a tile"),
        (STATE.replace("22000", "-1"), "not a score"),
        ('{"grid":' + "[" * 5000, "cut off"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_position_names_its_cause(text, cause):
    with pytest.raises(ReadError, match=cause):
        read_position(text)


@given(st.lists(st.sampled_from([*"024.-,;|/[]\n x", "2 4\n", '{"grid":', '{"cells":', "}", "board="])))
def test_any_text_gives_a_real_board_or_the_named_error(parts):
    try:
        board = read_position("".join(parts))
    except ReadError as error:
        assert str(error).endswith(".")
    else:
        assert Board.from_rows(board.rows) == board and board.top
