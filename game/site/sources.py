"""Where the build finds its inputs, in a checkout and in an installed package."""

import json
import os
from pathlib import Path

HERE = Path(__file__).parent
PACKAGE = HERE.parent
INSTALLED = (HERE / "page").is_dir()
ROOT = HERE / "page" if INSTALLED else PACKAGE.parent
WEIGHTS = PACKAGE / "coach" / "weights.bin"

_HOST_ONLY = {"site", "cli", "replays.py", "__main__.py"}


class BuildError(Exception):
    """Something that the user can put right, said in one line."""


def text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def cache_folder() -> Path:
    """Holds the downloaded runtime and what was compiled with it. It is always safe to delete."""
    if chosen := os.environ.get("GAME2048_CACHE"):
        return Path(chosen).absolute()
    if not INSTALLED:
        return ROOT / ".cache"
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(home) / "game2048"


def pinned(group: str = "dependencies") -> dict[str, str]:
    versions: dict[str, str] = json.loads(text(ROOT / "package.json"))[group]
    return versions


def dialogs() -> list[Path]:
    return sorted(
        ROOT.glob("dialogs/*.html"), key=lambda path: {"editor": 1, "viewer": 2, "share": 3}.get(path.stem, 0)
    )


def shipped() -> dict[str, str]:
    """The modules and catalogues that go to the browser, by their path in the archive."""
    paths = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.glob("text/*/*.json")])
    return {
        path.relative_to(PACKAGE.parent).as_posix(): text(path)
        for path in paths
        if path.relative_to(PACKAGE).parts[0] not in _HOST_ONLY
    }


def fingerprint() -> list[tuple[Path, int]]:
    """Changes whenever any input does."""
    page = [ROOT / name for name in ("index.html", "pyscript.toml", "package.json")]
    paths = [*page, *ROOT.glob("styles/*"), *dialogs(), *PACKAGE.rglob("*")]
    return [(path, path.stat().st_mtime_ns) for path in paths if path.is_file() and path.suffix != ".pyc"]
