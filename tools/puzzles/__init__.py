"""Makes the daily puzzles. docs/learning.md gives the method."""
