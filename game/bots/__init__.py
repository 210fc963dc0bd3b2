"""Plays bots and measures them, alike for the command line's arena and the browser's workshop."""
