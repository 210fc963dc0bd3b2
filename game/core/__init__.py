"""What the quick start shares with the rest of the game, so it keeps to the Python that MicroPython has.

That rules out enum, dataclasses, `match`, and most of typing. docs/starting.md lists the limits.
"""
