"""The main screen, the menu, Ways to play, Settings and Help."""
