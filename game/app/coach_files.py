"""What the page must know of the coach's files without loading the coach."""

BEGINNER_FILES = ("to-2048.bin",)
"""All that hints need on 4x4 until the game is won."""
