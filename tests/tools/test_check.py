import ast
import os
import subprocess
import sys

import pytest

from game.site import sources
from tests.browser.console import unexpected
from tools import check


class Machine:
    """Has only npm, and notes the commands that it is given. Those that hold a `failing` word fail."""

    def __init__(self):
        self.commands, self.failing = [], []

    def call(self, command, **options):
        self.commands.append(" ".join(command))
        return int(any(word in self.commands[-1] for word in self.failing))

    def run(self, command, **options):
        return subprocess.CompletedProcess(command, self.call(command))

    def ran(self, words):
        return [command for command in self.commands if words in command]


@pytest.fixture
def machine(monkeypatch, tmp_path):
    machine = Machine()
    monkeypatch.setattr(check, "subprocess", machine)
    monkeypatch.setattr(check.shutil, "which", lambda name: name == "npm")
    monkeypatch.setattr(check, "VENV", tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    return machine


def test_a_quick_check_lints_and_tests_with_no_browser(machine):
    assert check.main(["--quick", "-k", "undo"]) == 0
    assert machine.ran("-m ruff check") and machine.ran("-m mypy") and not machine.ran("-m playwright")
    assert machine.commands[-1].endswith("-k undo --ignore=tests/browser")


@pytest.mark.parametrize("arguments", [[], ["--playwright"]])
@pytest.mark.parametrize("linter", ["-m ruff check", "-m ruff format", "-m tools.lint_scripts", "-m mypy"])
def test_a_failing_lint_is_seen_before_any_browser_is_installed(linter, arguments, machine):
    machine.failing = [linter]
    with pytest.raises(SystemExit, match=linter):
        check.main(arguments)
    assert not machine.ran("-m playwright")
    machine.failing = ["-m pytest"]
    assert check.main(arguments) == 1 and machine.ran("-m playwright install")


def test_the_tests_run_where_numba_cannot_be_installed(machine, capsys):
    machine.failing = ["numba=="]
    assert check.main(["--quick"]) == 0
    assert machine.ran("numba==") and machine.ran("-m pytest") and "training" in capsys.readouterr().out


def test_a_site_is_found_from_the_current_folder(machine, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="holds no build"):
        check.main(["--site", "."])
    (tmp_path / "index.html").touch()
    assert check.main(["--site", "."]) == 0 and machine.ran(f"--site={tmp_path.resolve()}")


@pytest.mark.parametrize(
    ("path", "start"),
    [
        ("game/__init__.py", "import game"),
        ("game/__main__.py", "runpy.run_module('game')"),
        ("tools/check.py", "runpy.run_path('tools/check.py')"),
    ],
)
def test_an_old_python_gets_one_line(path, start):
    ast.parse(sources.text(sources.ROOT / path), feature_version=(3, 8))
    pretend = (
        "import runpy, sys; sys.version_info, sys.version, sys.modules['tomllib'] = (3, 10), '3.10.4', None"
    )
    done = subprocess.run(
        [sys.executable, "-c", f"{pretend}; {start}"], cwd=sources.ROOT, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (1, "error: this needs Python 3.11 or later, not 3.10.4\n")


@pytest.mark.parametrize("expected", [[""], [" "], ["e"], ["Error"], ["404", ""], "404"])
def test_no_browser_test_can_mute_every_console_error(expected):
    with pytest.raises(AssertionError):
        unexpected([], expected)


def test_only_the_expected_console_errors_are_excused():
    assert unexpected(["HTTP 404", "KeyError: 'undo'"], ["404"]) == ["KeyError: 'undo'"]


def test_pytest_itself_takes_a_folder_that_exists_after_site():
    command = [sys.executable, "-m", "pytest", "--site", "docs", "--markers", "--assert=plain"]
    assert "smoke" in subprocess.check_output(command, cwd=sources.ROOT, text=True)
