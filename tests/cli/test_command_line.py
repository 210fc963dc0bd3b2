import os
import re
import shutil
import socket
import subprocess
import sys
import venv
from contextlib import contextmanager
from urllib.request import urlopen

import pytest

from game.cli.command_line import main
from game.replays import write_replay
from game.rules.board import STANDARD
from game.site import build, sources
from tools.samples import swirled

ENVIRONMENT = os.environ | {"GAME2048_CACHE": str(sources.cache_folder())}


@pytest.fixture
def checkout(tmp_path):
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "tests", "docs", "tools", "_site", "node_modules")
    return shutil.copytree(sources.ROOT, tmp_path / "checkout", ignore=unwanted)


@contextmanager
def serving(*command, folder):
    arguments = [*command, "--port", "0", "--no-browser"]
    with subprocess.Popen(
        arguments, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


def fetched(url):
    with urlopen(url) as response:
        return response.read().decode()


def one_line(capsys):
    (line,) = capsys.readouterr().err.splitlines()
    return line


def test_the_server_always_shows_the_current_source(checkout):
    with serving(sys.executable, "-m", "game", folder=checkout) as url:
        before = fetched(url)
        assert '"live": true' in fetched(url + "service-worker.js")
        for name, addition in (("styles/board.css", ".fresh { top: 0 }"), ("game/board.py", "FRESH = 1")):
            with (checkout / name).open("a") as file:
                file.write(addition)
        after = fetched(url)
    archives = {re.search(r"assets/\w+/game\.pack", page)[0] for page in (before, after)}
    assert ".fresh" in after and len(archives) == 2


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_and_builds(source, checkout, tmp_path):
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    if source == "wheel":
        subprocess.run([scripts / "pip", "wheel", "-q", "-w", tmp_path, checkout], check=True)
        (target,) = tmp_path.glob("*.whl")
    else:
        for command in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-mt"],
        ):
            subprocess.run(["git", *command], cwd=checkout, check=True, capture_output=True)
        target = f"git+{checkout.as_uri()}"
    subprocess.run([scripts / "pip", "install", "-q", target], check=True)
    checkout.rename(tmp_path / "gone")
    subprocess.run([scripts / "game2048", "build", "site"], cwd=tmp_path, env=ENVIRONMENT, check=True)
    for name, data in build.site().items():
        assert (tmp_path / "site" / name).read_bytes() == data, name
    with serving(scripts / "game2048", folder=tmp_path) as url:
        assert 'id="board"' in fetched(url)


def test_a_busy_port(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["--port", str(taken.getsockname()[1]), "--no-browser"]) == 1
    assert "is in use" in one_line(capsys)


def test_a_missing_npm(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("GAME2048_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["build", str(tmp_path / "site")]) == 1
    assert "npm was not found" in one_line(capsys)


def test_a_failed_download(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("GAME2048_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    monkeypatch.setenv("npm_config_offline", "true")
    assert main(["build", str(tmp_path / "site")]) == 1
    assert "could not download" in one_line(capsys)
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_build_removes_its_own_stale_files_and_no_others(tmp_path):
    folder, outside = tmp_path / "site", tmp_path / "outside.txt"
    build.write({"index.html": b"1", "assets/old/a.js": b"1"}, folder)
    for path in (folder / "CNAME", folder / "assets/mine.txt", outside):
        path.write_text("mine")
    with (folder / ".py2048-files").open("a") as ledger:
        ledger.write("\n../outside.txt")
    build.write({"index.html": b"2"}, folder)
    left = {path.relative_to(folder).as_posix() for path in folder.rglob("*")}
    assert left == {".py2048-files", "index.html", "CNAME", "assets", "assets/mine.txt"}
    assert outside.exists() and (folder / "index.html").read_bytes() == b"2"


def test_a_build_does_not_overwrite_someone_elses_page(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["build", str(tmp_path)]) == 1
    assert "in the way" in one_line(capsys)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_site_carries_the_runtimes_notices():
    notices = build.site()["NOTICES.txt"].decode()
    for name in (
        "Gabriele Cirulli",
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "Apache License",
    ):
        assert name in notices


def test_replay_and_review(tmp_path, capsys):
    game, path = swirled(3, 1000, STANDARD), tmp_path / "any name.txt"
    path.write_bytes(write_replay(game))
    assert main(["replay", str(path)]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith(f"Size: 4x4\nScore: {game.score}\nMoves: {game.moves}\n")
    assert printed.split()[-16:] == [str(tile) for row in game.board.rows for tile in row]
    assert main(["review", str(path)]) == 0
    assert re.search(r"Accuracy \d+%.*Move \d+ · \w+: (Blunder|Mistake)", capsys.readouterr().out, re.DOTALL)


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "No such file"), (b"", "empty"), (b"4x4-1_00000g0", "move 1")]
)
def test_a_bad_replay_gets_one_line(content, cause, tmp_path, capsys):
    if content is not None:
        (tmp_path / "game.vrs").write_bytes(content)
    assert main(["replay", str(tmp_path / "game.vrs")]) == 1
    assert cause in one_line(capsys)
