"""Trains the tables that hints and reviews use: those of game/coach/plans.py."""
