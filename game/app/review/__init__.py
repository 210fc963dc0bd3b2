"""Going over a game: its replay and its review."""
