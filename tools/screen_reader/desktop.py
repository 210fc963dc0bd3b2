"""A desktop of its own, with Orca and Chromium on it, so that nothing reaches the one in use."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tools import browsers
from tools.screen_reader.listener import Listener

_NEEDED = ("orca", "Xvfb", "xdotool", "dbus-daemon")
# Orca runs this at its start. It then writes down what it would say, and needs no voice.
_CUSTOMIZATIONS = """
import logging, orca.settings, orca.speech
orca.speech.log.addHandler(logging.FileHandler("speech.log"))
orca.speech.init = lambda: None
orca.settings.enableKeyEcho = orca.settings.sayAllOnLoad = False
"""


@contextmanager
def listening(site: str) -> Iterator[Listener]:
    if not all(map(browsers.program, _NEEDED)):
        sys.exit("error: this needs Linux with Orca: apt-get install orca xvfb xdotool dbus")
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        variables = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "ACCESSIBILITY_ENABLED": "1"}
        variables |= {"HOME": str(home), "XDG_RUNTIME_DIR": str(home), "GSETTINGS_BACKEND": "memory"}

        def start(*command: str) -> subprocess.Popen[str]:
            process = subprocess.Popen(
                command, cwd=home, env=variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
            )
            stack.enter_context(process)
            # Orca heeds no gentler signal while it is idle.
            stack.callback(process.kill if command[0] == "orca" else process.terminate)
            return process

        def address(*command: str) -> str:
            output = start(*command).stdout
            return output.readline().strip() if output else ""

        variables["DISPLAY"] = ":" + address("Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24")
        variables["DBUS_SESSION_BUS_ADDRESS"] = address("dbus-daemon", "--session", "--print-address")
        (home / "orca-customizations.py").write_text(_CUSTOMIZATIONS)
        log = home / "speech.log"
        log.touch()
        start("orca", "--user-prefs", str(home), "--disable", "braille")

        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(
            executable_path=browsers.chromium_path(chromium),
            headless=False,
            env=dict(variables),
            args=["--force-renderer-accessibility", "--disable-gpu", "--window-size=1280,900"],
        )
        stack.callback(browser.close)
        page = browser.new_page(no_viewport=True)
        listener = Listener(page, site, stack.enter_context(log.open()), variables)
        if not listener.hears("Screen reader on"):
            sys.exit("error: Orca did not start; only one can run at a time")
        yield listener
