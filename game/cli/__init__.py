"""Runs on the host only: `python -m game` and `game2048`."""
