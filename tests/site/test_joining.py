import pytest

from game.site import quick_start_files
from game.site.joining import joined
from game.site.sources import BuildError

MODULES = {
    "game": "",
    "game.words": "def hi(): return 'hello'",
    "game.unused": "raise SystemExit",
    "game.main": "from game import words\nfrom game.words import hi\nsaid = words.hi(), hi()",
}


def test_the_joined_module_has_what_the_entry_imports_by_either_name(tmp_path, monkeypatch):
    (tmp_path / "joined_example.py").write_text(joined(MODULES, "game.main"))
    monkeypatch.syspath_prepend(tmp_path)
    assert __import__("joined_example").said == ("hello", "hello")


def test_a_name_that_two_modules_define_stops_the_build():
    with pytest.raises(BuildError, match=r"game\.words and game\.main .* said"):
        joined(MODULES | {"game.words": "said = hi = 1"}, "game.main")


def test_syntax_that_micropython_lacks_is_quoted():
    with pytest.raises(BuildError, match=r"MicroPython cannot read .*match way:"):
        quick_start_files._compiled("way = 1\nmatch way:\n    case 1: pass")
