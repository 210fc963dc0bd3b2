"""The coach during a game: hints, warnings and autoplay."""
