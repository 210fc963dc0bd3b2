"""The few things that every view does to the page. The build checks each id that is passed to them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from js import document, matchMedia

if TYPE_CHECKING:
    from js import HTMLElement

_found: dict[str, HTMLElement] = {}


def by_id(name: str) -> HTMLElement:
    """The element with this id. It is remembered, as a call into the page is slow, and none is replaced."""
    if name not in _found:
        _found[name] = document.getElementById(name)
    return _found[name]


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
    button = by_id(name)
    # A disabled button would drop the focus, and in some browsers swallow the keys too.
    if not enabled and button.matches(":focus"):
        focus_board()
    button.toggleAttribute("disabled", not enabled)


def is_touch_screen() -> bool:
    return matchMedia("(pointer: coarse)").matches


def focus_board() -> None:
    by_id("board").focus(preventScroll=True, focusVisible=False)


def paint_swatch(element: HTMLElement, face: int) -> HTMLElement:
    """Make an element look like a tile."""
    element.textContent = str(face or "")
    element.setAttribute("data-face", str(face))
    element.style.cssText = f"--digits:{len(str(face))}"
    return element


def announce(text: str) -> None:
    """Tell a screen reader. It ignores the same text twice, so a repeat ends in a space."""
    status = by_id("status")
    status.textContent = text + "\u00a0" if status.textContent == text else text


def restart_animation(element: HTMLElement) -> None:
    """Run an element's animation again. It has two names, as a change of name restarts it with no layout."""
    element.setAttribute("data-beat", "0" if element.getAttribute("data-beat") == "1" else "1")
