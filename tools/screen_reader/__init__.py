"""Plays the built site with Orca, as a blind player would. See docs/testing.md."""
