"""Trains the coach's 4x4 value by self-play and writes game/coach/weights.bin."""
