"""A browser for the quick start, without the page. MicroPython runs this file too."""

from game.quick_start import NeedsPyodide
from game.quick_start.early_session import EarlySession

PREFIX = "py2048:"


class Tab:
    """What boot/quick-start.js hands over. `values` is localStorage, and `seed` is the next random one."""

    def __init__(self, values, link="", name="1", day="2026-03-14", now=1_773_489_600_000):
        self.values, self.link, self.name, self.day, self.now = values, link, name, day, str(now)
        self.names = " ".join(key[len(PREFIX) :] for key in values)
        self.carried_on = [key for key in values if ":journal:" in key]
        self.seed = self.dealt = 0

    def text(self, name):
        return self.values.get(PREFIX + name, "")

    def keep(self, journal):
        while self.carried_on:
            del self.values[self.carried_on.pop()]
        self.values[PREFIX + "journal:" + self.name] = journal
        return True

    def chance(self, length):
        self.dealt += 1
        return hex(self.seed)[2:] if length == 5 else self.name + "x" + str(self.dealt)

    def today(self):
        return self.day

    def fragment(self):
        return self.link

    def forgetLink(self):
        self.link = ""


def opened(tab):
    """None where the page waits for Pyodide."""
    try:
        return EarlySession(tab)
    except NeedsPyodide:
        return None


def plain(scene):
    """As JSON would give it back."""
    board, rival = scene["board"], scene["rival"]
    shown = dict(scene)
    shown.update(board=[list(board.size), list(board.cells)], rival=rival and [rival[0], list(rival[1])])
    shown.update({name: scene[name] and list(scene[name]) for name in ("tally", "waiting")})
    shown["mode"] = [scene["mode"].kind, scene["mode"].traits]
    return shown
