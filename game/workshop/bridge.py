"""What web/page.js hands to Python, and the ways in which the workshop's views use the page."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, cast

from js import Intl, document
from pyodide.ffi import create_proxy

from game.core.page.elements import by_id
from game.core.wording import Wording
from game.workshop.drafts import Shelf
from game.workshop.remote_bot import Sandbox

if TYPE_CHECKING:
    from js import EventTarget, HTMLElement, HTMLInputElement


class Editor(Protocol):
    """From web/editor.mjs."""

    def show(self, source: str) -> None: ...
    def markLine(self, line: int) -> None: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...


class Bridge(Protocol):
    window: EventTarget
    language: str
    catalogues: str
    """JSON: the sentences of each language."""
    device: Shelf
    tab: Shelf

    def createEditor(
        self, parent: HTMLElement, completions: str, changed: Callable[[str], object]
    ) -> Editor: ...
    def openSandbox(self, hear: Callable[[str], object]) -> Sandbox: ...
    def download(self, file_name: str, text: str) -> None: ...
    def confirm(self, question: str) -> bool: ...
    def reveal(self, element: HTMLElement) -> None: ...
    def fragment(self) -> str: ...


class Words(Wording):
    def __init__(self, language: str, catalogues: dict[str, Any]) -> None:
        super().__init__(catalogues[language], catalogues["en"])
        self._numbers = Intl.NumberFormat.new(language, numberingSystem="latn")
        self.percent = Intl.NumberFormat.new(language, style="percent", numberingSystem="latn").format

    def number(self, number: int) -> str:
        return self._numbers.format(number)


def on(target: EventTarget, kind: str, listener: Callable[[Any], object], *, first: bool = False) -> None:
    target.addEventListener(kind, create_proxy(listener), first)


def on_click(name: str, action: Callable[[], object]) -> None:
    on(by_id(name), "click", lambda _: action())


def on_change(name: str, action: Callable[[], object]) -> None:
    on(by_id(name), "change", lambda _: action())


def field(name: str) -> HTMLInputElement:
    return cast("HTMLInputElement", by_id(name))


def enable(name: str, enabled: bool) -> None:
    """A disabled button would drop the focus, so Run takes it."""
    if not enabled and by_id(name).matches(":focus"):
        by_id("bot-run").focus(preventScroll=True)
    by_id(name).toggleAttribute("disabled", not enabled)


def added(parent: HTMLElement, tag: str, text: str = "", **attributes: str) -> HTMLElement:
    """A new last child. `class_` sets `class`."""
    element = document.createElement(tag)
    element.textContent = text
    for name, value in attributes.items():
        element.setAttribute(name.rstrip("_").replace("_", "-"), value)
    parent.append(element)
    return element
