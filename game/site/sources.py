"""Where the build finds its inputs, in a checkout and in an installed package, and how it reads them."""

import json
import os
import tomllib
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
PACKAGE = HERE.parent
INSTALLED = (HERE / "page").is_dir()
ROOT = HERE / "page" if INSTALLED else PACKAGE.parent

PAGE_SOURCES = (
    "index.html",
    "site.toml",
    "pyscript.toml",
    "package.json",
    "LICENSE",
    "dialogs",
    "styles",
    "examples",
)
"""What the site is built from besides the package. pyproject.toml puts the same into the wheel."""

_NOT_FOR_PYODIDE = {"site", "cli", "bots", "workshop", "quick_start", "replays.py", "__main__.py"}


class BuildError(Exception):
    """Something that the user can put right, said in one line."""


def listed(folder: Path, pattern: str = "*") -> list[Path]:
    """The files that match, in order. Hidden ones, such as macOS's `._board.py`, are never sources."""
    return [
        path
        for path in sorted(folder.glob(pattern), key=Path.as_posix)
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BuildError(f"{path} is not UTF-8 text; save it again as UTF-8") from None
    except OSError as error:
        raise BuildError(f"{path}: {error.strerror}") from None


def json_file(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(text(path))
    except json.JSONDecodeError as error:
        raise BuildError(f"{path}, line {error.lineno}: {error.msg}") from None
    if not isinstance(content, dict):
        raise BuildError(f"{path} must hold one object, between {{ and }}")
    return content


def toml_file(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text(path))
    except tomllib.TOMLDecodeError as error:
        raise BuildError(f"{path}: {error}") from None


def cache_folder() -> Path:
    """Holds the downloaded runtime and what was compiled with it. It is always safe to delete."""
    if chosen := os.environ.get("GAME2048_CACHE"):
        return Path(chosen).absolute()
    if not INSTALLED:
        return ROOT / ".cache"
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(home) / "game2048"


def pinned(group: str = "dependencies") -> dict[str, str]:
    versions: dict[str, str] = json_file(ROOT / "package.json")[group]
    return versions


def dialogs() -> list[Path]:
    return listed(ROOT / "dialogs", "*.html")


def shipped() -> dict[str, str]:
    """The modules, catalogues and data that go to the browser, by their path in the archive."""
    paths = [
        *listed(PACKAGE, "**/*.py"),
        *listed(PACKAGE, "text/locales/en.json"),
        *listed(PACKAGE, "app/**/*.txt"),
    ]
    return {
        path.relative_to(PACKAGE.parent).as_posix(): text(path)
        for path in paths
        if path.relative_to(PACKAGE).parts[0] not in _NOT_FOR_PYODIDE
    }


def fingerprint() -> list[tuple[Path, int]]:
    """Changes whenever any input does."""
    paths = listed(PACKAGE, "**/*")
    for name in PAGE_SOURCES:
        paths += [*listed(ROOT, name), *listed(ROOT / name, "**/*")]
    return [(path, path.stat().st_mtime_ns) for path in paths if path.suffix != ".pyc"]
