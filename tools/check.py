"""The one test command: sets up its own environment, runs the linters, then the tests.

Arguments that it does not know go to pytest, such as `-k undo`.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"error: this needs Python 3.11 or later, not {sys.version.split()[0]}")

import argparse
import os
import shutil
import subprocess
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
CONDA = VENV / "conda"
_MOST_CORES = 4  # each worker has a browser, and that takes memory

# What stands in for each of Playwright's browsers where that cannot be downloaded.
_SYSTEM_PROGRAMS: dict[str, list[tuple[str, ...]]] = {
    "chromium": [
        ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
        ("chromium-headless-shell",),
    ],
    "firefox": [("firefox-esr", "firefox"), ("geckodriver",)],
    "webkit": [("WebKitWebDriver",), ("Xvfb",)],
}
_DEBIAN_PACKAGES = {
    # Playwright installs these fonts too. Without them, Hindi and Korean are measured as empty boxes.
    "chromium": ["chromium", "chromium-headless-shell", "fonts-freefont-ttf", "fonts-wqy-zenhei"],
    "firefox": ["firefox-esr"],
    "webkit": ["webkit2gtk-driver", "xvfb"],
}


def main(arguments: list[str] | None = None) -> int:
    options, for_pytest = _parser().parse_known_args(arguments)
    if not shutil.which("npm"):
        sys.exit("error: npm was not found; install Node.js, which includes npm, from https://nodejs.org")
    if options.site and not (options.site / "index.html").is_file():
        sys.exit(f"error: {options.site} holds no build; `python -m game build {options.site}` makes one")
    os.environ["PATH"] += os.pathsep + str(CONDA / "bin")
    _install_packages()
    _install_from_conda("actionlint")
    if not options.setup_only:
        _lint()
    if options.quick:
        for_pytest = ["-m", "not compiles", *for_pytest, "--ignore=tests/browser"]
    elif options.playwright:
        _require(PYTHON, "-m", "playwright", "install", "--with-deps", *_SYSTEM_PROGRAMS)
    else:
        _install_browsers()
    if options.setup_only:
        return 0
    # Joined by "=", or pytest would look for its settings in that folder.
    if options.site:
        for_pytest.append(f"--site={options.site.resolve()}")
    # A browser test spends part of its time waiting, which one more worker puts to use.
    workers = min(os.cpu_count() or 1, _MOST_CORES) + (not options.quick)
    pytest = [PYTHON, "-m", "pytest", f"--numprocesses={workers}", "--dist=worksteal"]
    return subprocess.call([*pytest, *for_pytest], cwd=ROOT)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    browsers = parser.add_mutually_exclusive_group()
    browsers.add_argument("--quick", action="store_true", help="only what needs no browser or compiler")
    browsers.add_argument("--playwright", action="store_true", help="insist on Playwright's own browsers")
    parser.add_argument("--setup-only", action="store_true", help="install everything, and check nothing")
    parser.add_argument("--site", type=Path, metavar="DIR", help="run the browser tests on this build")
    return parser


def _lint() -> None:
    linters = [
        [PYTHON, "-m", "mypy"],
        [PYTHON, "-m", "tools.lint_scripts"],
        [PYTHON, "-m", "ruff", "check"],
        [PYTHON, "-m", "ruff", "format", "--check"],
    ]
    if shutil.which("actionlint"):
        linters.append(["actionlint", *map(str, ROOT.glob(".github/workflows/[!.]*.yml"))])
    else:
        print("actionlint is not installed, so the workflows are not linted.")
    with ThreadPoolExecutor() as side_by_side:
        for linting in [side_by_side.submit(_require, *linter) for linter in linters]:
            linting.result()


def _install_packages() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    groups, stamp = project["dependency-groups"], VENV / "installed.txt"
    # A test builds the wheel.
    needed = [*groups["test"], *project["build-system"]["requires"]]
    wanted = "\n".join([*needed, *groups["training"]])
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    _require(sys.executable, "-m", "venv", str(VENV))
    _require(*install, *needed)
    if not _attempt(*install, "--only-binary=:all:", *needed, *groups["training"]):
        print("What training needs could not be installed here, so its tests will be skipped.")
    stamp.write_text(wanted)


def _install_browsers() -> None:
    """Playwright's own where they can be downloaded, else the system's. Tests name any that is missing."""
    missing = [
        browser
        for browser, needs in _SYSTEM_PROGRAMS.items()
        if not all(any(map(shutil.which, names)) for names in needs)
        and not _attempt(PYTHON, "-m", "playwright", "install", browser)
    ]
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and shutil.which("apt-get"):
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        if missing:
            _attempt("apt-get", "update")
        for browser in _SYSTEM_PROGRAMS:
            if browser in missing:
                for package in _DEBIAN_PACKAGES[browser]:
                    _attempt("apt-get", "install", "--yes", package)
            elif not any(map(shutil.which, _SYSTEM_PROGRAMS[browser][0])):
                _attempt(PYTHON, "-m", "playwright", "install-deps", browser)
    if "firefox" in missing:
        _install_from_conda("geckodriver")


def _install_from_conda(program: str) -> None:
    """For programs that Debian does not package."""
    if shutil.which("micromamba") and not shutil.which(program):
        verb = "install" if (CONDA / "conda-meta").is_dir() else "create"
        _attempt("micromamba", verb, "--yes", "--prefix", str(CONDA), "--channel", "conda-forge", program)


def _attempt(*command: str) -> bool:
    print("Trying:", *command, flush=True)
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=True, timeout=900).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def _require(*command: str) -> None:
    if subprocess.call(command, cwd=ROOT):
        sys.exit(f"error: this failed: {' '.join(command)}")


if __name__ == "__main__":
    sys.exit(main())
