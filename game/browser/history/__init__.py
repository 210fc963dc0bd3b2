"""The History and Statistics dialogs, and files in and out."""
