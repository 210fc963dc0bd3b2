"""The few things that every view does to the page."""

from collections.abc import Callable
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

Element = Any
Event = Any

boot = window.py2048
"""What the boot script offers: see game/site/boot."""

set_attribute = window.Function.prototype.call.bind(window.Element.prototype.setAttribute)
"""`set_attribute(element, name, value)` crosses into JavaScript once; looking up a method would be twice."""


def by_id(name: str) -> Element:
    return document.getElementById(name)


def listen(target: Element, kind: str, handler: Callable[[Event], object]) -> None:
    """Bind for the life of the page: the proxy is never freed, so never call this for each tile or move."""
    target.addEventListener(kind, create_proxy(handler))


def created(tag: str, text: str = "", **attributes: object) -> Element:
    """A new element. `data_row=2` sets `data-row`."""
    element = document.createElement(tag)
    element.textContent = text
    for name, value in attributes.items():
        element.setAttribute(name.replace("_", "-"), str(value))
    return element


def cloned(template: str) -> Element:
    return by_id(template).content.firstElementChild.cloneNode(True)


def write(name: str, text: str) -> None:
    by_id(name).textContent = text


def show(name: str, visible: object) -> None:
    by_id(name).hidden = not visible


def paint_swatch(element: Element, face: int) -> Element:
    """Make an element look like a tile."""
    element.textContent = str(face or "")
    element.setAttribute("data-face", str(face))
    element.style.cssText = f"--digits:{len(str(face))}"
    return element


def fill_options(select: Element, options: dict[str, str], chosen: str) -> None:
    select.replaceChildren(*(created("option", label, value=value) for value, label in options.items()))
    select.value = chosen if chosen in options else next(iter(options))


def top_dialog() -> Element | None:
    """Dialogs stand in the markup in the order in which they can open over each other."""
    dialogs = document.querySelectorAll("dialog[open]")
    return dialogs[dialogs.length - 1] if dialogs.length else None
