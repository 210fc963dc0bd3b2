"""The gallery: every state of the game, as pictures and as checks of its layout."""
