"""The few things that every view does to the page. The build checks each id that is passed to them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, cast

from pyscript import document, window

if TYPE_CHECKING:
    from js import HTMLButtonElement, HTMLElement, HTMLInputElement, HTMLProgressElement, HTMLTemplateElement

_untyped: Any = window
set_attribute: Callable[[HTMLElement, str, str | int], None] = _untyped.Function.prototype.call.bind(
    _untyped.Element.prototype.setAttribute
)
"""Crosses into JavaScript once; looking up the element's own method would make it twice."""


def by_id(name: str) -> HTMLElement:
    return document.getElementById(name)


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


def data(element: HTMLElement, name: str) -> str:
    """The value of `data-NAME`, or an empty text."""
    return element.getAttribute(f"data-{name}") or ""


def within(target: HTMLElement, selector: str) -> HTMLElement | None:
    """The nearest match around an event's target, which may also be the window or the document."""
    return (hasattr(target, "closest") and target.closest(selector)) or None


def write(name: str, text: str) -> None:
    by_id(name).textContent = text


def show(name: str, visible: object) -> None:
    by_id(name).hidden = not visible


def enable(name: str, enabled: bool) -> None:
    button = cast("HTMLButtonElement", by_id(name))
    # A disabled button would drop the focus, and in some browsers swallow the keys too.
    if not enabled and document.activeElement == button:
        focus_board()
    button.disabled = not enabled


def focus_board() -> None:
    by_id("board").focus(preventScroll=True, focusVisible=False)


def set_progress(name: str, share: float) -> None:
    cast("HTMLProgressElement", by_id(name)).value = share


def paint_swatch(element: HTMLElement, face: int) -> HTMLElement:
    """Make an element look like a tile."""
    element.textContent = str(face or "")
    element.setAttribute("data-face", str(face))
    element.style.cssText = f"--digits:{len(str(face))}"
    return element


def fill_options(name: str, options: Mapping[str, str], chosen: str) -> None:
    select = field(name)
    select.replaceChildren(*(created("option", label, value=value) for value, label in options.items()))
    select.value = chosen if chosen in options else next(iter(options))
