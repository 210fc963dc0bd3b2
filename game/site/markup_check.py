"""Fails the build where Python and the markup disagree about an element, which no type checker can see."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from html.parser import HTMLParser

from game.site.sources import BuildError

_ANY: set[str] = set()
_FIELDS = {"input", "select", "textarea"}
# The functions whose first argument is an element's id, and the tags that each can work with.
_TAKE_AN_ID = {
    "by_id": _ANY,
    "write": _ANY,
    "show": _ANY,
    "on_click": _ANY,
    "on_pick": _ANY,
    "on_change": _ANY,
    "enable": {"button"},
    "field": _FIELDS,
    "fill_options": {"select"},
    "set_progress": {"progress"},
    "cloned": {"template"},
    "template": {"template"},
    "Modal": {"dialog"},
}
# The enums that Python reads from the markup: by an attribute, and by the name of a group of radio buttons.
_ATTRIBUTE_ENUMS = {"data-move": "Direction", "data-verb": "Verb"}
_RADIO_ENUMS = {"share": "Shareable"}
_BOUND_ELSEWHERE = {"retry"}  # by the boot script, as it must work without Python


class _Elements(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tags: dict[str, str] = {}
        self.with_action: set[str] = set()
        self.choices: list[tuple[str, str | None]] = []
        """The name of an enum, and a value that it must have."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        self.choices += [(enum, values[name]) for name, enum in _ATTRIBUTE_ENUMS.items() if name in values]
        if enum := _RADIO_ENUMS.get(values.get("name") or ""):
            self.choices.append((enum, values.get("value")))
        if name := values.get("id"):
            if name in self.tags:
                raise BuildError(f'two elements have the id "{name}"')
            self.tags[name] = tag
            if "data-action" in values:
                self.with_action.add(name)


def check(markup: str, modules: dict[str, str]) -> None:
    """Every id that Python names must exist and suit its use, and every button must do something."""
    elements = _Elements()
    elements.feed(markup)
    clicked = _BOUND_ELSEWHERE | elements.with_action
    for place, function, name in _uses(modules):
        tag, suitable = elements.tags.get(name), _TAKE_AN_ID[function]
        if tag is None:
            raise BuildError(f'{place}: no element has the id "{name}"')
        if suitable and tag not in suitable:
            raise BuildError(f'{place}: {function} cannot work with "{name}", which is a <{tag}>')
        if function == "on_click":
            clicked.add(name)
    for name, tag in elements.tags.items():
        if tag == "button" and name not in clicked:
            raise BuildError(f'the button "{name}" does nothing: no on_click in game/browser names it')
    for enum, value in elements.choices:
        if value not in _values(enum, modules):
            raise BuildError(f'the markup has "{value}", which is not a {enum}')


def _values(enum: str, modules: dict[str, str]) -> set[object]:
    """Read from its source, as a module of game/browser cannot be imported here."""
    trees = [ast.parse(source) for source in modules.values() if f"class {enum}(" in source]
    classes = [
        node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef) and node.name == enum
    ]
    members = [node.value for found in classes for node in found.body if isinstance(node, ast.Assign)]
    return {member.value for member in members if isinstance(member, ast.Constant)}


def _uses(modules: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    """The place, the function and the id of each call that names an element."""
    for path, source in modules.items():
        if path.startswith(("game/browser/", "game/core/page/", "game/workshop/")) and path.endswith(".py"):
            yield from _uses_in(path, source)


@lru_cache(maxsize=256)  # a rebuild reads only the modules that changed
def _uses_in(path: str, source: str) -> tuple[tuple[str, str, str], ...]:
    uses = []
    for node in ast.walk(ast.parse(source, path)):
        match node:
            case ast.Call(
                func=ast.Name(id=function) | ast.Attribute(attr=function),
                args=[ast.Constant(value=str(name)), *_],
            ) if function in _TAKE_AN_ID:
                uses.append((f"{path}, line {node.lineno}", function, name))
    return tuple(uses)
