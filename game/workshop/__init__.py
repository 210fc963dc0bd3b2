"""The bot workshop, `bots.html`: a page of its own, which the game knows nothing of. See docs/bots.md."""
