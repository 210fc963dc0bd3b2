"""Links, in and out: challenges, positions, replays and going on with a game elsewhere."""
