"""Finds a browser for tests and benchmarks."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Browser, BrowserType

_SYSTEM_CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_DISABLED_FEATURES = (
    # Each window would load the address bar's pop-ups as pages of their own: a third of a test's time.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    # Chromium heeds only the last such list, so Playwright's own is repeated.
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,SuppressFullscreenFromUnfocusedView,"
    "PreconnectToSearch,SkipListAccountsWithoutGaiaCookies,TcpPortRandomizationWin,ThirdPartyStoragePartitioning"
)


def has_own(browser: BrowserType) -> bool:
    """Whether Playwright's own build of this browser is installed."""
    return Path(browser.executable_path).exists()


def program(*names: str) -> str | None:
    """The first of these on the PATH, or where tools/check.py installs programs."""
    folders = os.pathsep.join([*os.get_exec_path(), str(Path(sys.prefix, "conda", "bin"))])
    return next(filter(None, (shutil.which(name, path=folders) for name in names)), None)


def chromium_path(chromium: BrowserType) -> str | None:
    """The one that GAME2048_CHROMIUM names, else Playwright's, else the system's."""
    if chosen := os.environ.get("GAME2048_CHROMIUM"):
        return chosen
    if has_own(chromium):
        return chromium.executable_path
    return program(*_SYSTEM_CHROMIUMS)


def launch(chromium: BrowserType, *arguments: str, bare: bool = False) -> Browser:
    """`bare` prefers the headless shell: the same engine with no browser around it, which costs less."""
    path = chromium_path(chromium)
    if path is None:
        raise RuntimeError("no Chromium was found; `python tools/check.py` installs one")
    if bare and "GAME2048_CHROMIUM" not in os.environ:
        # Given no path, Playwright starts its own shell.
        path = None if has_own(chromium) else program("chromium-headless-shell") or path
    return chromium.launch(
        executable_path=path, args=[f"--disable-features={_DISABLED_FEATURES}", *arguments]
    )
