"""The part of the address after its #."""

from pyscript import document, window


def fragment() -> str:
    """The address from its # on, or an empty text."""
    return window.location.hash


def embeds_a_game() -> bool:
    """Whether this is `#embed` with a game of its own."""
    return document.documentElement.hasAttribute("data-embed") and fragment() != "#embed"


def _replace_fragment(text: str) -> None:
    """Change the fragment, with no new entry in the browser's history and no event."""
    if window.location.hash != text:
        window.history.replaceState(None, "", window.location.href.partition("#")[0] + text)


def forget_link(link: str) -> None:
    """Drop this link, unless another has come since. An embedded page stays one."""
    if fragment() == link:
        _replace_fragment("#embed" if document.documentElement.hasAttribute("data-embed") else "")
