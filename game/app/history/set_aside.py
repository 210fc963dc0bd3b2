"""The copies of damaged values: they go into backups, for a person to read, and expire."""

from contextlib import suppress

from game.app.library import Library
from game.app.play.commands import NoteProgress
from game.formats.envelope import checksum
from game.storage.progress import ProgressEntry
from game.storage.store import StoreError

_TOPIC = "damaged"
_KEPT_MS = 30 * 86_400_000


async def texts(library: Library) -> dict[str, str]:
    store, found = library.session.saves.store, {}
    with suppress(StoreError):
        found = {name: store.text(name) or "" for name in store.set_aside()}
        found |= await library.archived.set_aside()
    return found


async def expire(library: Library) -> None:
    """Delete old copies of damaged values. A copy's days count from when this first sees it."""
    session = library.session
    store, seen, now = session.saves.store, session.progress(_TOPIC), session.clock.now()
    for name, text in (await texts(library)).items():
        key = checksum(name)
        if key not in seen:
            session.apply(NoteProgress(_TOPIC, key, ProgressEntry(now)))
        elif now - seen[key].rank > _KEPT_MS:
            with suppress(StoreError):
                if name in store.set_aside():
                    store.remove(name)
                else:
                    await library.archived.drop_set_aside(name, text)
                session.apply(NoteProgress(_TOPIC, key, None))
