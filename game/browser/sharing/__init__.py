"""The Share dialog, the position editor, and opening links."""
