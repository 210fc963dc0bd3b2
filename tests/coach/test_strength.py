from types import SimpleNamespace

import pytest

from game import Board
from tools import strength


def table(capsys, *arguments):
    """Each row's cells, by their headings."""
    strength.main(arguments)
    headings, _, *rows = (line[2:-2].split(" | ") for line in capsys.readouterr().out.splitlines())
    return [dict(zip(headings, row, strict=True)) for row in rows]


def test_a_row_sums_up_the_games_that_were_asked_for(capsys, monkeypatch):
    ends = {5: (1000, 1024), 6: (2000, 2048), 7: (3000, 4096), 8: (6000, 8192)}

    def played(player, seed, size):
        assert (player, size) == (strength.PLAYERS["greedy"], (4, 5))
        score, top = ends[seed]
        return SimpleNamespace(score=score, board=Board.from_rows([[top, 2], [0, 0]]))

    monkeypatch.setattr(strength, "played", played)
    (row,) = table(capsys, "greedy:4", "--first-seed", "5", "--size", "4x5")
    del row["Processor time"]
    assert row == {
        "Player": "greedy",
        "Games": "4",
        "Mean score": "3,000 ± 2,117",
        "Reaches 2048": "75.0% (30.1–95.4)",
        "Reaches 8192": "25.0% (4.6–69.9)",
        "Reaches 16384": "0.0% (0.0–49.0)",
    }


def test_the_table_ranks_the_players(capsys):
    def means(*arguments):
        return [int(row["Mean score"].split()[0].replace(",", "")) for row in table(capsys, *arguments)]

    # Wide gaps, which two equal players would not open by luck.
    chance, greedy = means("random:20", "greedy:20")
    assert greedy > 1.5 * chance
    greedy, coach = means("greedy:20", "depth1:3", "--size", "3x3")
    assert coach > 10 * greedy


@pytest.mark.parametrize("arguments", [["nobody:5"], ["random"], ["random:1"], ["--size", "9x9"]])
def test_bad_arguments_are_refused(arguments, capsys):
    with pytest.raises(SystemExit):
        strength.main(arguments)
    assert "give" in capsys.readouterr().err
