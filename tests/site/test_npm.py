import json
import os

import pytest

from game.cli.command_line import main
from game.site import npm


@pytest.fixture
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("GAME2048_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def failed_build(folder, capsys):
    assert main(["build", str(folder / "site")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    return line


def test_a_missing_npm(cache, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "npm was not found" in failed_build(tmp_path, capsys)


def test_a_failed_download(cache, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    monkeypatch.setenv("npm_config_offline", "true")
    assert "could not download" in failed_build(tmp_path, capsys)
    assert list(cache.iterdir()) == []


@pytest.mark.skipif(os.name == "nt", reason="shell scripts stand in for what Node.js installs on Windows")
def test_on_windows_the_shell_script_beside_npm_is_passed_over(monkeypatch, tmp_path):
    for name in ("npm", "npm.cmd"):
        (tmp_path / name).write_text(f"#!/bin/sh\necho {name} > ran")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(npm, "_ON_WINDOWS", True)
    npm.run("npm", [], tmp_path, "")
    assert (tmp_path / "ran").read_text() == "npm.cmd\n"


def test_packages_are_fetched_once_and_again_when_a_file_is_emptied_or_gone(cache, monkeypatch):
    downloads = []

    def install(program, arguments, folder, failure):
        (name,) = json.loads((folder / "package.json").read_text())["dependencies"]
        (folder / "node_modules" / name).mkdir(parents=True)
        (folder / "node_modules" / name / "engine.wasm").write_text("whole")
        downloads.append(name)

    def engine():
        return npm.installed({"runtime": "1.0.0"}) / "runtime" / "engine.wasm"

    monkeypatch.setattr(npm, "run", install)
    assert engine() == engine() and len(downloads) == 1
    engine().write_text("")
    assert engine().read_text() == "whole"
    engine().unlink()
    assert engine().read_text() == "whole" and len(downloads) == 3
