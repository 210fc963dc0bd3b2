"""Fails the build where Python and the markup disagree about an element, which no type checker can see."""

import ast
from collections.abc import Iterator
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
_BOUND_ELSEWHERE = {"retry"}  # by the boot script, as it must work without Python


class _Elements(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tags: dict[str, str] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if name := dict(attrs).get("id"):
            if name in self.tags:
                raise BuildError(f'two elements have the id "{name}"')
            self.tags[name] = tag


def check(markup: str, modules: dict[str, str]) -> None:
    """Every id that game/browser names must exist and suit its use, and every button must do something."""
    elements = _Elements()
    elements.feed(markup)
    clicked = set(_BOUND_ELSEWHERE)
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


def _uses(modules: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    """The place, the function and the id of each call that names an element."""
    for path, source in modules.items():
        if not (path.startswith("game/browser/") and path.endswith(".py")):
            continue
        for node in ast.walk(ast.parse(source, path)):
            match node:
                case ast.Call(
                    func=ast.Name(id=function) | ast.Attribute(attr=function),
                    args=[ast.Constant(value=str(name)), *_],
                ) if function in _TAKE_AN_ID:
                    yield f"{path}, line {node.lineno}", function, name
