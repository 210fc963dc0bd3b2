"""Serves this folder, with the rules and npm's own PyScript and Pyodide: `python -m examples.minimal.serve`.

To publish the example, copy those three folders into this one, and put it on any static host.
"""

import argparse
import sys
import webbrowser
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from game.site import npm, sources

parser = argparse.ArgumentParser(prog="python -m examples.minimal.serve", description="Serve the example.")
parser.add_argument("--port", type=int, default=8049)
parser.add_argument("--no-browser", action="store_true", help="only print the address")
options = parser.parse_args()


class Handler(SimpleHTTPRequestHandler):
    # Windows may know these under types that a browser refuses to import.
    extensions_map = dict.fromkeys((".js", ".mjs"), "text/javascript")

    def translate_path(self, path: str) -> str:
        first, _, rest = path.lstrip("/").partition("/")
        self.directory = str(folders.get(first, Path(__file__).parent))
        return super().translate_path(rest if first in folders else path)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not news."""


try:
    packages = npm.installed(sources.pinned())
    server = ThreadingHTTPServer(("127.0.0.1", options.port), Handler)
except sources.BuildError as error:
    sys.exit(f"error: {error}")
except (OSError, OverflowError) as error:
    sys.exit(f"error: cannot listen on port {options.port} ({error}); choose another with --port")

folders = {
    "game": sources.PACKAGE,
    "pyscript": packages / "@pyscript/core/dist",
    "pyodide": packages / "pyodide",
}
address = f"http://127.0.0.1:{server.server_port}/"
print(f"Play at {address} (Ctrl+C stops the server)", flush=True)
if not options.no_browser:
    webbrowser.open(address)
with server, suppress(KeyboardInterrupt):
    server.serve_forever()
