"""The names that docs/api.md promises."""

import importlib
import re

import pytest

from game import Direction, Game
from game.coach import advise
from game.site import sources

SECTION = sources.text(sources.ROOT / "docs/api.md").partition("### Public names")[2].partition("\n#")[0]
ROWS = re.findall(r"^\| `(.+?)` \| (.+) \|$", SECTION, re.MULTILINE)
MODULES = ("game", "game.coach", "game.replays", "game.errors")


@pytest.mark.parametrize(("owner", "names"), ROWS[: len(MODULES)])
def test_a_module_exports_what_is_listed_and_no_more(owner, names):
    module, listed = importlib.import_module(owner), set(re.findall(r"`(\w+)`", names))
    assert owner in MODULES and listed <= set(dir(module))
    assert listed == set(getattr(module, "__all__", listed))


def test_every_listed_attribute_is_there():
    game = Game(seed=7, rows=2, columns=2)
    game.move(game.board.legal_moves[0])
    examples = {"Direction": Direction, "game": game, "board": game.board, "advice": advise(game.board, 1)}
    assert len(ROWS) > len(MODULES)
    for owner, names in ROWS[len(MODULES) :]:
        for name in re.findall(r"`(\w+)`", names):
            assert hasattr(eval(owner, examples), name), (owner, name)
