"""What the first move needs that does not touch the page, for site/boot/snapshot.js to keep ready."""

from game import controls, language, links, narration, session

__all__ = ["controls", "language", "links", "narration", "session"]
