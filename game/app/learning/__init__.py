"""Lessons, the daily puzzle and the drill. docs/learning.md explains them."""
