import json

import pytest

from game.bots.referee import Match
from game.workshop.comparison import SEEDS, Scores, compared
from tools import baselines


def test_the_shipped_baselines_are_what_those_bots_score(monkeypatch):
    """If this fails, run `python -m tools.baselines`."""
    monkeypatch.syspath_prepend(baselines.EXAMPLES)
    shipped, players = json.loads(baselines.FILE.read_text()), baselines.players()
    assert shipped.keys() == players.keys()
    for name, move in players.items():
        scores, tops = shipped[name]["scores"], shipped[name]["tops"]
        shortest = scores.index(min(scores))
        game = Match(move, name, SEEDS[shortest]).play_to_end()
        assert (game.score, game.board.top, len(scores)) == (scores[shortest], tops[shortest], len(SEEDS))


def test_bots_are_compared_on_the_seeds_that_both_have_played():
    own = Scores("mine", [1000, 1100, 1200, 1300], [64, 128, 128, 256])
    others = [
        Scores("twin", [*own.scores, 9999], [*own.tops, 1024]),
        Scores("weak", [100, 210, 300, 410], [16] * 4),
        Scores("strong", [5000, 5200, 5100], [512] * 3),
        Scores("near", [1500, 700, 1000, 1300], [128] * 4),
    ]
    tiles, rows = compared(own, others)
    assert [(row.name, row.games, row.verdict) for row in rows] == [
        ("strong", 3, "behind"),
        ("mine", 4, "own"),
        ("twin", 4, "same"),
        ("near", 4, "luck"),
        ("weak", 4, "ahead"),
    ]
    assert (tiles, rows[1].mean, rows[1].shares) == ([128, 256], 1150, [0.75, 0.25])


@pytest.mark.parametrize("text", [None, "{", "[]", '{"name": "a", "scores": ["1"], "tops": [2]}'])
def test_a_damaged_last_run_is_passed_over(text):
    assert Scores.from_text(text) is None
    assert Scores.from_text(Scores("a", [4], [2]).as_text()) == ("a", [4], [2])
