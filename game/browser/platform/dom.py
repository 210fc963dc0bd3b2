"""Fields, templates and new elements. `core/page/elements.py` has what the main screen needs too."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from pyscript import document

from game.core.page.elements import by_id

if TYPE_CHECKING:
    from js import HTMLElement, HTMLInputElement, HTMLProgressElement, HTMLTemplateElement


def field(name: str) -> HTMLInputElement:
    """An input, a select or a text area."""
    return cast("HTMLInputElement", by_id(name))


def fields(root: HTMLElement, selector: str) -> list[HTMLInputElement]:
    return cast("list[HTMLInputElement]", list(root.querySelectorAll(selector)))


def template(name: str) -> HTMLElement:
    return cast("HTMLTemplateElement", by_id(name)).content


def cloned(name: str) -> HTMLElement:
    return template(name).firstElementChild.cloneNode(True)


def created(tag: str, text: str = "", **attributes: object) -> HTMLElement:
    """A new element. `data_row=2` sets `data-row`."""
    element = document.createElement(tag)
    element.textContent = text
    for name, value in attributes.items():
        element.setAttribute(name.replace("_", "-"), str(value))
    return element


def set_progress(name: str, share: float) -> None:
    cast("HTMLProgressElement", by_id(name)).value = share


def fill_options(name: str, options: Mapping[str, str], chosen: str) -> None:
    select = field(name)
    select.replaceChildren(*(created("option", label, value=value) for value, label in options.items()))
    select.value = chosen if chosen in options else next(iter(options))
