"""The coach on the main screen, and its downloads."""
