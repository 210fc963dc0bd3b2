"""Everything that depends on the insides of Pyodide, PyScript or MicroPython. See docs/upgrading.md."""

from pathlib import Path

from game.site import npm, sources


def packages() -> Path:
    """The folder that holds the pinned npm packages."""
    return npm.installed(sources.pinned())
