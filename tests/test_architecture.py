import ast
import doctest
import re
import sys

import pytest

import game
from game.site import sources

# A module may import from its own layer and from those before it.
LAYERS = [
    {"catalogue", "errors", "work", "core"},
    {"rules", "__init__"},
    {"coach"},
    {"formats"},
    {"storage"},
    {"text"},
    {"app"},
    {"replays", "browser", "site", "cli", "__main__"},
]
LAYER = {name: index for index, names in enumerate(LAYERS) for name in names}


def imports(path):
    for node in ast.walk(ast.parse(sources.text(path))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (
                [f"game.{alias.name}" for alias in node.names] if node.module == "game" else [node.module]
            )


@pytest.mark.parametrize("path", sorted(sources.PACKAGE.rglob("*.py")), ids=lambda path: path.name)
def test_imports_run_one_way_and_only_the_browser_layer_sees_the_browser(path):
    own = path.relative_to(sources.PACKAGE).parts[0].removesuffix(".py")
    assert own in LAYER
    for name in imports(path):
        top, _, rest = name.partition(".")
        if top != "game":
            assert top in sys.stdlib_module_names or (own == "browser" and top in ("pyscript", "pyodide")), (
                name
            )
        else:
            other = rest.partition(".")[0]
            assert LAYER[other] <= LAYER[own], name
            if own == "coach":
                assert other in ("coach", "work") or rest == "rules.board", (
                    "the coach sees boards, never seeds"
                )


def test_the_public_surface_is_small():
    assert game.__all__ == ["Board", "Direction", "Game"]


def test_the_examples_in_the_docs_run():
    examples = "\n".join(
        re.findall(r"```pycon\n(.*?)```", sources.text(sources.ROOT / "docs/api.md"), re.DOTALL)
    )
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "api", None, 0))
    assert outcome.attempted > 8 and not outcome.failed
