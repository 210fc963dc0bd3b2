"""What MicroPython can run too: no enum, dataclasses or typing, and no import of the rest of the game."""
