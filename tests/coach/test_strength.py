import pytest

from tools import strength


def test_the_table_ranks_the_players(capsys):
    strength.main(["random:30", "greedy:30", "depth1:3", "--size", "3x3"])
    rows = [line.split(" | ") for line in capsys.readouterr().out.splitlines()[2:]]
    chance, greedy, coach = (int(row[2].split()[0].replace(",", "")) for row in rows)
    assert chance < greedy < coach


@pytest.mark.parametrize("arguments", [["nobody:5"], ["random"], ["random:1"], ["--size", "9x9"]])
def test_bad_arguments_are_refused(arguments, capsys):
    with pytest.raises(SystemExit):
        strength.main(arguments)
    assert "give" in capsys.readouterr().err
