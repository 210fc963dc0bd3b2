"""Playing: the session, its commands and events, and what the main screen shows."""
