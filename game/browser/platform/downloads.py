"""Hands a file to the browser to save."""

import asyncio

from js import URL, Blob, File
from pyscript.ffi import to_js

from game.browser.platform.boot import boot
from game.browser.platform.dom import created

_DOWNLOAD_SECONDS = 60


def save(name: str, content: "bytes | File") -> None:
    """Download a file. The game's own name goes in front of `name`."""
    address = URL.createObjectURL(Blob.new(to_js([content]), type="application/octet-stream"))
    created("a", href=address, download=f"{boot.fileName}-{name}").click()
    asyncio.get_event_loop().call_later(_DOWNLOAD_SECONDS, URL.revokeObjectURL, address)
