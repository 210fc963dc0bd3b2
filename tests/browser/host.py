"""A web host for the built site: under a sub-path, and able to misbehave."""

import threading
from pathlib import PurePosixPath

from game.site.serve import SiteHandler, SiteServer


class _Handler(SiteHandler):
    protocol_version = "HTTP/1.0"  # no connection outlives the server

    def send_header(self, keyword, value):
        if keyword == "Content-Type":
            value = self.server.types.get(PurePosixPath(self.path).suffix, value)
            for header in self.server.extra_headers.items():
                super().send_header(*header)
        super().send_header(keyword, value)

    def send_body(self, name, data):
        self.server.requested.append(name)
        send = self.server.senders.get(name.rpartition("/")[2], lambda write, data: write(data))
        send(self.wfile.write, data)


class Host(SiteServer):
    base = "/someone/2048/"

    def __init__(self, files):
        super().__init__("127.0.0.1", 0, _Handler)
        self.files = dict(files)
        self.url = f"http://127.0.0.1:{self.server_port}{self.base}"
        self.requested, self.senders = [], {}
        self.types, self.extra_headers = {}, {}
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def path_of(self, name):
        """The workshop has its own Pyodide script of the same name, so the game's file comes first."""
        paths = [path for path in self.files if path.endswith(f"/{name}")]
        return max(paths, key=lambda path: path.encode() in self.files.get("index.html", b""))

    def hold(self, name, place=lambda data: len(data) // 2):
        """Send this file up to a place, by default its middle, and the rest once `released` is set."""

        def halves(write, data):
            write(data[: place(data)])
            self.released.wait()
            write(data[place(data) :])

        self.senders[name] = halves

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()
