"""Copies of the project for tests to change, and ways to run commands in them."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

from game.site import sources

_NOT_SOURCE = shutil.ignore_patterns(
    *(".git", ".venv", ".cache", ".*_cache", ".hypothesis", ".training"),
    *("__pycache__", "_site", "dist", "node_modules"),
)


def environment():
    """Shares the downloaded runtime with the copy."""
    return os.environ | {"GAME2048_CACHE": str(sources.cache_folder())}


def copy(folder):
    return shutil.copytree(sources.ROOT, folder, ignore=_NOT_SOURCE)


def commit(folder):
    """Commits everything to the main branch, and returns the commit's id."""
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init", "-b", "main"], ["add", "."], ["commit", "--allow-empty", "-m", "Test"]):
        subprocess.run(["git", *author, *command], cwd=folder, check=True, capture_output=True)
    return subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=folder, text=True).strip()


@contextmanager
def serving(*command, folder, **variables):
    """Starts the development server, and gives its address and its process."""
    with subprocess.Popen(
        [*command, "--port", "0", "--no-browser"],
        cwd=folder,
        env=environment() | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())
            assert address, server.stderr.read()
            yield address[0], server
        finally:
            server.terminate()
