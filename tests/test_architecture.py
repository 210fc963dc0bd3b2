import ast
import doctest
import re
import sys
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter

import game
from game.site import sources

# A module may import from its own layer and from those before it.
LAYERS = [
    {"catalogue", "errors", "work", "core"},
    {"rules", "__init__", "quick_start"},
    {"coach"},
    {"formats", "bots"},
    {"storage"},
    {"text"},
    {"app"},
    {"replays", "browser", "workshop", "site", "cli", "__main__"},
]
BROWSER = ("js", "pyscript", "pyodide")
FEATURES = {"coaching", "review", "learning", "history", "sharing"}
WIRING = {"game.browser.main", "game.browser.wiring"}
LAYER = {name: index for index, names in enumerate(LAYERS) for name in names}


def module_name(path):
    return ".".join(path.relative_to(sources.PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_name(path): path for path in sorted(sources.PACKAGE.rglob("[!.]*.py"))}


@cache
def tree(module):
    return ast.parse(sources.text(MODULES[module]))


def imports(module):
    """Every import, those inside functions and under TYPE_CHECKING included."""
    for node in ast.walk(tree(module)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module


def layer_of(module):
    return [*module.split("."), "__init__"][1]


def test_imports_run_one_way_and_only_the_views_see_the_browser():
    for module in MODULES:
        own = layer_of(module)
        for name in imports(module):
            top = name.partition(".")[0]
            if top == "game":
                assert LAYER[layer_of(name)] <= LAYER[own], (module, name)
            else:
                is_shared_view = module.startswith(("game.core.page", "game.quick_start.early_page"))
                in_page = top == "js" if is_shared_view else own in ("browser", "workshop") and top in BROWSER
                assert in_page or top in sys.stdlib_module_names, (module, name)


def feature_of(module):
    """None for what every feature may use: `play/`, `platform/`, the top of a layer, and the lower layers."""
    _, layer, folder, *_ = [*module.split("."), "", ""]
    return folder if layer in ("app", "browser") and folder in FEATURES else None


def test_features_meet_only_through_events_or_in_the_wiring():
    for module in MODULES.keys() - WIRING:
        if layer_of(module) in ("app", "browser"):
            assert not WIRING & set(imports(module)), module
            assert {feature_of(name) for name in imports(module)} <= {None, feature_of(module)}, module


def test_app_and_browser_have_the_same_folders():
    for layer, others in {"app": {"play"}, "browser": {"play", "platform"}}.items():
        folders = {path.parent.name for path in (sources.PACKAGE / layer).glob("*/*.py")}
        assert folders == FEATURES | others


def test_there_is_no_import_cycle():
    graph = {module: {name for name in imports(module) if name in MODULES} for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_the_coach_sees_boards_and_never_a_seed():
    used = {name for module in MODULES if layer_of(module) == "coach" for name in imports(module)}
    assert not used & {"game.rules.chance", "game.core.tiles", "game.rules.record"}
    attributes = (
        node for module in MODULES if layer_of(module) == "coach" for node in ast.walk(tree(module))
    )
    assert "seed" not in {node.attr for node in attributes if isinstance(node, ast.Attribute)}


def test_core_imports_nothing_that_micropython_lacks():
    """The build gives it a stand-in for `typing`; the abstract collections are only for annotations."""
    used = {name for module in MODULES if layer_of(module) == "core" for name in imports(module)}
    others = {name for name in used if not name.startswith("game.core")}
    assert others == {"__future__", "typing", "collections.abc", "js"}


def test_the_opening_stands_on_core_alone_and_nothing_stands_on_it():
    for module in MODULES:
        used = {layer_of(name) for name in imports(module) if name.startswith("game.")}
        assert (
            used <= {"core", "quick_start"}
            if layer_of(module) == "quick_start"
            else "quick_start" not in used
        ), module


def test_only_the_build_knows_of_the_workshop():
    for module in MODULES:
        if any(name.startswith("game.workshop") for name in imports(module)):
            assert layer_of(module) == "workshop" or module == "game.site.build", module


def test_the_page_knows_nothing_of_how_saving_works():
    """It gets values and protocols from storage, and reaches the saves only through commands."""
    values = {f"game.storage.{name}" for name in ("archive", "progress", "settings", "store")}
    for module in (module for module in MODULES if layer_of(module) == "browser"):
        assert {name for name in imports(module) if name.startswith("game.storage")} <= values, module
        assert "saves" not in {
            node.attr for node in ast.walk(tree(module)) if isinstance(node, ast.Attribute)
        }


def test_no_two_files_share_a_name():
    names = Counter(path.name for path in MODULES.values() if path.name != "__init__.py")
    assert [name for name, count in names.items() if count > 1] == []


def test_the_public_surface_is_small():
    assert game.__all__ == ["Board", "Direction", "Game"]


def test_the_examples_in_the_docs_run():
    examples = "\n".join(
        re.findall(r"```pycon\n(.*?)```", sources.text(sources.ROOT / "docs/api.md"), re.DOTALL)
    )
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "api", None, 0))
    assert outcome.attempted > 8 and not outcome.failed
