"""Plays the game under MicroPython, while Pyodide is on its way. docs/starting.md tells how.

Nothing else imports this folder, and the game is whole without it. It imports only `core`.
"""


class NeedsPyodide(Exception):
    """Only Pyodide can tell what comes next."""
