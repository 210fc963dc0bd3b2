"""The development server: it rebuilds the site whenever the page is asked for and a source has changed."""

import errno
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from game.site import build, sources
from game.site.assets import content_type, gzipped
from game.site.sources import BuildError


class SiteHandler(BaseHTTPRequestHandler):
    """Answers from memory, gzipped as GitHub Pages would."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "SiteServer"

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix(self.server.base) or "index.html"
        try:
            data = self.server.content(name)
        except BuildError as error:
            print(f"error: {error}", file=sys.stderr)
            self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, explain=str(error))
            return
        if data is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        # The page asks with HEAD whether 2048.html is there, and gives up sooner than that is compressed.
        if (
            self.command == "GET"
            and "gzip" in self.headers.get("Accept-Encoding", "")
            and content_type(name) != "application/octet-stream"
        ):
            data = gzipped(data)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", content_type(name))
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", self.server.cache_control(name))
        self.end_headers()
        if self.command == "GET":
            self.send_body(name, data)

    do_HEAD = do_GET

    def send_body(self, name: str, data: bytes) -> None:
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not news."""


class SiteServer(ThreadingHTTPServer):
    base = "/"
    request_queue_size = 64
    # On Windows this option would let a second server take a busy port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, host: str, port: int, handler: type[SiteHandler] = SiteHandler) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.files: build.Site = {}
        super().__init__((host, port), handler)

    def content(self, name: str) -> bytes | None:
        return self.files.get(name)

    def cache_control(self, name: str) -> str:
        return "max-age=600" if name.startswith("assets/") else "no-cache"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class LiveServer(SiteServer):
    _built_from: object = None
    _building = threading.Lock()

    def content(self, name: str) -> bytes | None:
        if name.endswith(".html"):
            with self._building:
                self._rebuild()
        return super().content(name)

    def _rebuild(self) -> None:
        try:
            if self._built_from != (current := sources.fingerprint()):
                self.files, self._built_from = build.site(live=True), current
        except BuildError:
            raise
        except Exception as error:
            # Sources are half-written all the time here, and the next reload may find them mended.
            raise BuildError(f"the site could not be built: {error!r}") from error


def serve(host: str, port: int, *, open_browser: bool) -> None:
    try:
        server = LiveServer(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BuildError(f"port {port} is in use; choose another with --port") from None
        raise BuildError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    with server, suppress(KeyboardInterrupt):
        server.content("index.html")
        everywhere = host in ("0.0.0.0", "::")
        shown = "localhost" if everywhere else f"[{host}]" if ":" in host else host
        address = f"http://{shown}:{server.server_port}/"
        print(f"Play at {address} (Ctrl+C stops the server)", flush=True)
        if everywhere:
            print("On another device, put this computer's network address in place of localhost.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
