import re
import socket
import sys
import threading
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from game.cli.command_line import main
from game.site import build, serve
from game.site.sources import BuildError
from tests.checkouts import serving

# How the files begin that macOS leaves beside others on a USB stick or in an archive.
APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X\xff\xb0"


def fetched(url):
    with urlopen(url) as response:
        return response.read().decode()


@pytest.mark.compiles
def test_the_server_shows_the_current_source_or_says_in_one_line_what_is_broken(checkout):
    with serving(sys.executable, "-m", "game", folder=checkout) as (url, server):
        before = fetched(url)
        assert re.search(r'"?live"?: ?(true|!0)', fetched(url + "service-worker.js"))

        for name, broken in (
            ("styles/board.css", b"/* caf\xe9 */"),
            ("pyscript.toml", b"plugins = ["),
            ("package.json", b"{"),
            ("game/rules/board.py", b"def ("),
        ):
            whole = (checkout / name).read_bytes()
            (checkout / name).write_bytes(broken)
            with pytest.raises(HTTPError) as refusal:
                fetched(url)
            file = name.rpartition("/")[2]
            assert refusal.value.code == 500 and file in refusal.value.read().decode()
            assert re.match(f"error: .*{file}", server.stderr.readline())
            (checkout / name).write_bytes(whole)

        for path in [path for path in checkout.rglob("*") if path.is_file()]:
            path.with_name(f"._{path.name}").write_bytes(APPLE_DOUBLE)
        assert fetched(url) == before

        for name, addition in (("styles/board.css", ".fresh { top: 0 }"), ("game/errors.py", "FRESH = 1")):
            with (checkout / name).open("a") as file:
                file.write(addition)
        after = fetched(url)
    archives = {re.search(r"assets/\w+/game\.pack", page)[0] for page in (before, after)}
    assert ".fresh" in after and len(archives) == 2


def test_a_failure_that_nobody_foresaw_is_one_line_too(monkeypatch):
    monkeypatch.setattr(build, "site", lambda live: {}["plugins"])
    with serve.LiveServer("127.0.0.1", 0) as server, pytest.raises(BuildError, match="plugins"):
        server.content("index.html")


def test_asking_whether_a_file_is_there_does_not_wait_for_its_compression():
    with serve.SiteServer("127.0.0.1", 0) as server:
        server.files = {"2048.html": b"<p>"}
        url = f"http://127.0.0.1:{server.server_port}/2048.html"
        for method, encoding in (("HEAD", None), ("GET", "gzip")):
            threading.Thread(target=server.handle_request).start()
            with urlopen(Request(url, headers={"Accept-Encoding": "gzip"}, method=method)) as response:
                assert response.headers["Content-Encoding"] == encoding


def test_a_busy_port(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["--port", str(taken.getsockname()[1]), "--no-browser"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "is in use" in line
