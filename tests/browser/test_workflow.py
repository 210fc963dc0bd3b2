"""The workflow's own commands build a site, test it, and test it again once it is published."""

import os
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest

from game import Direction, Game
from game.site import sources
from tests import checkouts
from tests.browser.host import Host
from tests.tools.runner import WORKFLOW, Runner

# The runner's Python and its environment: this one, with nothing to download and no types to check again.
# One test stands for the suite, which would otherwise run itself for ever.
PYTHON = f"""#!/bin/sh
case "$*" in
  "-m playwright install "* | "-m pip install "* | "-m mypy") exit 0 ;;
  "-m tools.lint_scripts") [ -z "$URL" ] || exit 0 ;;
  "-m pytest "*) set -- "$@" -n 0 tests/browser/test_workflow.py -k a_whole_game_is_played ;;
esac
exec "{sys.executable}" "$@"
"""
# Marks that environment as set up, so that the check does not make a real one over it.
SET_UP = """
from tools import check
check._require = check._attempt = lambda *command: True
check._install_packages()
"""


@pytest.mark.smoke
def test_a_whole_game_is_played_to_its_end(player):
    game, directions = Game(7, 3, 3), cycle(Direction)
    player.open("#seed=7&size=3x3")
    while not game.over:
        player.play(game, [next(directions)])
    player.shows(game)
    assert player.message() == "over"


@pytest.mark.skipif(sys.platform != "linux", reason="the workflow's steps are written for Linux")
def test_the_workflow_builds_tests_and_checks_what_it_published(checkout):
    python = checkout / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text(PYTHON)
    python.chmod(0o755)
    subprocess.run([python, "-c", SET_UP], cwd=checkout, check=True)
    (python.parents[1] / "conda").symlink_to(Path(sys.prefix, "conda"))
    checkouts.commit(checkout)
    runner = Runner(checkout, PATH=f"{python.parent}{os.pathsep}{os.environ['PATH']}")
    assert " 1 passed" in runner.run("test")

    (upload,) = [step for step in WORKFLOW["jobs"]["test"]["steps"] if "upload-pages" in step.get("uses", "")]
    folder = checkout / upload["with"]["path"]
    # The action leaves hidden files behind, as this does.
    host = Host(
        {path.relative_to(folder).as_posix(): path.read_bytes() for path in sources.listed(folder, "**/*")}
    )
    try:
        assert b"https://someone.github.io/2048/" in host.files["2048.html"]
        runner.context["needs.deploy.outputs.url"] = host.url
        assert " 1 passed" in runner.run("smoke")
        assert any(name.endswith("game.pack") for name in host.requested)
    finally:
        host.stop()
