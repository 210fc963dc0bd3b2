import os
from pathlib import Path

import pytest

from game.site.sources import BuildError
from game.site.writing import write

LEDGER = ".py2048-files"


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != LEDGER]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_build_removes_its_own_stale_files_and_no_others(tmp_path):
    folder, outside = tmp_path / "site", tmp_path / "outside.txt"
    write({"index.html": b"1", "assets/old/a.js": b"1", "edited.txt": b"1"}, folder)
    for path in (folder / "CNAME", folder / "assets/mine.txt", folder / "edited.txt", outside):
        path.write_text("mine")
    with (folder / LEDGER).open("a") as ledger:
        ledger.write("../outside.txt\n")
    write({"index.html": b"2"}, folder)
    mine = dict.fromkeys(("CNAME", "assets/mine.txt", "edited.txt"), b"mine")
    assert contents(folder) == mine | {"index.html": b"2"}
    assert outside.exists() and not (folder / "assets/old").exists()


@pytest.mark.parametrize("built_before", [False, True])
def test_a_users_file_in_the_way_stops_the_build_before_anything_changes(tmp_path, built_before):
    if built_before:
        write({"a.js": b"1", "index.html": b"1"}, tmp_path)
    (tmp_path / "index.html").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(BuildError, match=r"index\.html is in the way"):
        write({"a.js": b"2", "index.html": b"2"}, tmp_path)
    assert contents(tmp_path) == before


def test_an_interrupted_build_is_replaced(tmp_path, monkeypatch):
    write({"a.js": b"1", "index.html": b"1"}, tmp_path)
    write_bytes = Path.write_bytes

    def until_the_disk_is_full(path, data):
        write_bytes(path, data.removesuffix(b" too long"))
        if data.endswith(b"too long"):
            raise OSError("disk full")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="disk full"):
        patch.setattr(Path, "write_bytes", until_the_disk_is_full)
        write({"a.js": b"2", "index.html": b"2 too long"}, tmp_path)
    write({"a.js": b"3", "index.html": b"3"}, tmp_path)
    assert contents(tmp_path) == {"a.js": b"3", "index.html": b"3"}


def test_a_build_of_the_first_release_is_replaced_unless_edited_since(tmp_path):
    (tmp_path / "index.html").write_text("1")
    (tmp_path / LEDGER).write_text("index.html")
    built = (tmp_path / LEDGER).stat().st_mtime
    os.utime(tmp_path / "index.html", (built + 1, built + 1))
    with pytest.raises(BuildError, match="in the way"):
        write({"index.html": b"2"}, tmp_path)
    os.utime(tmp_path / "index.html", (built - 1, built - 1))
    write({"index.html": b"2"}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"2"}
