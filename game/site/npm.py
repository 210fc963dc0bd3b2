"""Fetches pinned packages with npm, once, and runs Node."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

from game.site.sources import BuildError, cache_folder

_TIMEOUT_SECONDS = 600
# Beside npm.cmd lies a shell script named npm, which Python 3.12.0 would find first and Windows cannot run.
_WINDOWS_NAMES = {"npm": "npm.cmd"}
_ON_WINDOWS = os.name == "nt"
_INVENTORY = "sizes.json"


def installed(packages: dict[str, str]) -> Path:
    """The node_modules folder that holds these versions."""
    manifest = json.dumps({"private": True, "dependencies": packages}, sort_keys=True)
    folder = cache_folder() / f"npm-{sha256(manifest.encode()).hexdigest()[:12]}"
    if not _is_whole(folder):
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
            files = [path for path in staging.rglob("*") if path.is_file()]
            sizes = {path.relative_to(staging).as_posix(): path.stat().st_size for path in files}
            (staging / _INVENTORY).write_text(json.dumps(sizes))
            # Another build may have finished first.
            if not _is_whole(folder):
                shutil.rmtree(folder, ignore_errors=True)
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


def _is_whole(folder: Path) -> bool:
    """A full disk or a cache cleaner may have emptied or removed some of the files."""
    try:
        sizes = json.loads((folder / _INVENTORY).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False


def _find(program: str) -> str:
    if path := shutil.which(_WINDOWS_NAMES.get(program, program) if _ON_WINDOWS else program):
        return path
    raise BuildError(f"{program} was not found; install Node.js, which includes npm, from https://nodejs.org")
