"""Lessons, the daily puzzle and practice on the player's own mistakes."""
