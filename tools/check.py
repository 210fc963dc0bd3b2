"""The one test command: sets up its own environment and browsers, then runs ruff, mypy and every test.

Arguments that it does not know go to pytest, such as `--url https://example.org/2048/`.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
CONDA = VENV / "conda"

# What stands in for each of Playwright's browsers where that cannot be downloaded.
_SYSTEM_PROGRAMS: dict[str, list[tuple[str, ...]]] = {
    "chromium": [("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")],
    "firefox": [("firefox-esr", "firefox"), ("geckodriver",)],
    "webkit": [("WebKitWebDriver",), ("Xvfb",)],
}
_DEBIAN_PACKAGES = {
    "chromium": ["chromium"],
    "firefox": ["firefox-esr"],
    "webkit": ["webkit2gtk-driver", "xvfb"],
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--playwright", action="store_true", help="insist on Playwright's own three browsers")
    parser.add_argument("--setup-only", action="store_true", help="install everything, and check nothing")
    options, for_pytest = parser.parse_known_args()
    if not shutil.which("npm"):
        sys.exit("error: npm was not found; install Node.js, which includes npm, from https://nodejs.org")
    os.environ["PATH"] += os.pathsep + str(CONDA / "bin")
    _install_packages()
    if options.playwright:
        _require(PYTHON, "-m", "playwright", "install", "--with-deps", *_SYSTEM_PROGRAMS)
    else:
        _install_browsers()
    if options.setup_only:
        return 0
    if shutil.which("actionlint"):
        _require("actionlint", *map(str, ROOT.glob(".github/workflows/*.yml")))
    else:
        print("actionlint is not installed, so the workflows are not checked.")
    _require(PYTHON, "-m", "ruff", "check")
    _require(PYTHON, "-m", "ruff", "format", "--check")
    _require(PYTHON, "-m", "mypy")
    return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", "--dist", "worksteal", *for_pytest], cwd=ROOT)


def _install_packages() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted, stamp = project["dependency-groups"]["test"], VENV / "installed.txt"
    if not stamp.is_file() or stamp.read_text().split() != wanted:
        _require(sys.executable, "-m", "venv", str(VENV))
        _require(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *wanted)
        stamp.write_text("\n".join(wanted))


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
                _attempt("apt-get", "install", "--yes", *_DEBIAN_PACKAGES[browser])
            elif not any(map(shutil.which, _SYSTEM_PROGRAMS[browser][0])):
                _attempt(PYTHON, "-m", "playwright", "install-deps", browser)
    # Debian packages neither of these.
    tools = ["actionlint", *["geckodriver"] * ("firefox" in missing)]
    if shutil.which("micromamba") and not all(map(shutil.which, tools)):
        _attempt("micromamba", "create", "--yes", "--prefix", str(CONDA), "--channel", "conda-forge", *tools)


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
