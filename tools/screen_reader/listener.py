"""A player who has only the keyboard and what Orca says."""

import re
import subprocess
import time
from collections.abc import Mapping
from typing import TextIO

from playwright.sync_api import Page

_SPEECH = re.compile(r"'(.+)'", re.DOTALL)
_PATIENCE_SECONDS = 20
_PAUSE_SECONDS = 0.6
_MOST_CONTROLS = 25
_UNNAMED = re.compile(r"(?:push button|toggle button|check box|combo box|entry|slider|link)\b")
_IS_LAST_IN_DIALOG = """() => document.activeElement === [
  ...document.activeElement.closest("dialog").querySelectorAll("a, button, input, select, summary, textarea"),
].findLast((each) => each.tabIndex >= 0 && !each.disabled && each.checkVisibility())"""


class Listener:
    def __init__(self, page: Page, site: str, log: TextIO, variables: Mapping[str, str]) -> None:
        self.page = page
        self.faults: list[str] = []
        self._site, self._log, self._variables = site, log, variables
        self._heard = self._action = ""

    def open(self, fragment: str, *expected: str) -> None:
        self._begin(f"open {fragment[:30]}")
        self.page.goto("about:blank")
        self.page.goto(self._site + fragment)
        self.page.wait_for_selector("html[data-state=ready]", timeout=120_000)
        self._xdotool("search", "--onlyvisible", "--class", "chrom", "windowfocus")
        self.expect(*expected)

    def press(self, key: str, *expected: str, never: str = "") -> str:
        """Press a key, by its X11 name. Orca must then say each of the `expected` texts."""
        self._begin(key)
        self._xdotool("key", key)
        self.expect(*expected)
        if never and never.lower() in self._heard.lower():
            self.fault(f"said “{never}”")
        return self._heard

    def tab_to(self, name: str, *, back: bool = False) -> None:
        """Go from control to control until Orca says this name."""
        if not any(name in self._tab(back=back) for _ in range(_MOST_CONTROLS)):
            self.fault(f"never reached “{name}”")

    def tab_through_dialog(self) -> None:
        for _ in range(_MOST_CONTROLS):
            if self.page.evaluate(_IS_LAST_IN_DIALOG):
                break
            if _UNNAMED.match(self._tab()):
                self.fault("this control has no name")

    def forget_everything(self) -> None:
        """Be another device."""
        self.page.goto("about:blank")
        self.page.context.new_cdp_session(self.page).send(
            "Storage.clearDataForOrigin", {"origin": self._site.rstrip("/"), "storageTypes": "all"}
        )

    def expect(self, *expected: str) -> None:
        """An empty text stands for anything but silence."""
        for text in expected:
            if not self.hears(text):
                self.fault(f"did not say “{text or 'anything'}”")
        while self._listen(_PAUSE_SECONDS):
            pass

    def hears(self, text: str) -> bool:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (self._heard and text.lower() in self._heard.lower()):
            if time.monotonic() > deadline:
                return False
            self._listen(0.1)
        return True

    def fault(self, what: str) -> None:
        self.faults.append(f"{self._action}: {what}")
        print(f"\n  FAULT: {what}", end="", flush=True)

    def _tab(self, *, back: bool = False) -> str:
        # Orca 43 says nothing of the first control outside any application, on any page.
        leaves_board = self.page.evaluate("document.activeElement.id === 'board'")
        return self.press("shift+Tab" if back else "Tab", *([] if leaves_board else [""]))

    def _begin(self, action: str) -> None:
        self._listen(0)
        self._heard, self._action = "", action
        print(f"\n{action:>12} ", end="", flush=True)

    def _listen(self, seconds: float) -> bool:
        time.sleep(seconds)
        entries = self._log.read().split("SPEECH OUTPUT: ")
        said = [" ".join(found[1].split()) for entry in entries if (found := _SPEECH.match(entry))]
        for words in said:
            self._heard += f"{words} "
            print(f"| {words}", end=" ", flush=True)
        return bool(said)

    def _xdotool(self, *arguments: str) -> None:
        # Playwright's keys go straight to the page, past Orca, which would take some for itself.
        subprocess.run(["xdotool", *arguments], env=self._variables, check=True)
