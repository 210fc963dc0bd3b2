"""Fetches pinned packages with npm, once, and runs Node."""

import json
import shutil
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

from game.site.sources import BuildError, cache_folder

_TIMEOUT_SECONDS = 600


def installed(packages: dict[str, str]) -> Path:
    """The node_modules folder that holds these versions."""
    manifest = json.dumps({"private": True, "dependencies": packages}, sort_keys=True)
    folder = cache_folder() / f"npm-{sha256(manifest.encode()).hexdigest()[:12]}"
    if not folder.is_dir():
        names = " and ".join(f"{name} {version}" for name, version in packages.items())
        _find("npm")
        if sys.stdout.isatty():
            print(f"Downloading {names}; this happens once.", flush=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        # The folder appears whole or not at all, so an interrupted download is simply done again.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            staging = Path(scratch, "npm")
            staging.mkdir()
            (staging / "package.json").write_text(manifest)
            flags = ["--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
            retries = ["--fetch-retries=1", "--fetch-retry-mintimeout=1000"]
            run("npm", ["install", *flags, *retries], staging, f"could not download {names}")
            if not all((staging / "node_modules" / name).is_dir() for name in packages):
                raise BuildError(f"could not download {names}: npm installed nothing")
            if not folder.is_dir():
                staging.rename(folder)
    return folder / "node_modules"


def run(program: str, arguments: list[str], folder: Path, failure: str) -> None:
    command = [_find(program), *arguments]
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise BuildError(f"{failure}: {program} did not finish in {_TIMEOUT_SECONDS} seconds") from None
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        raise BuildError(
            f"{failure}: {lines[0][:300] if lines else f'{program} exited with {done.returncode}'}"
        )


def _find(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise BuildError(f"{program} was not found; install Node.js, which includes npm, from https://nodejs.org")
