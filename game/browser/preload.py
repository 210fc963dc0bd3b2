"""What the first move needs that does not touch the page, for site/boot/snapshot.js to keep ready."""

from game.app import alerts, announcements, captions, gestures, link_routes, session, tasks
from game.core import controls

__all__ = ["alerts", "announcements", "captions", "controls", "gestures", "link_routes", "session", "tasks"]
