"""What the first move needs that does not touch the page, for site/boot/snapshot.js to keep ready."""

from game.app import session
from game.core import controls
from game.formats import links
from game.text import language, narration

__all__ = ["controls", "language", "links", "narration", "session"]
