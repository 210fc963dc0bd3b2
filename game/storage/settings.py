"""The player's preferences. Only those that were chosen are stored, so the rest can follow the device."""

import re

from game.errors import ReadError
from game.formats.envelope import Fields, field
from game.storage.store import Vault

CHOICES = {
    "theme": ("system", "light", "dark", "contrast"),
    "language": ("auto",),  # or the code of any catalogue
    "animation": ("normal", "fast", "slow", "off"),
    "buttons": ("on", "off"),
    "letters": ("on", "off"),
    "vibration": ("off", "on"),
    "autoplay": ("2", "1", "3", "4"),
}
"""The first choice is the default."""


def parse_choices(fields: Fields) -> dict[str, str]:
    chosen: dict[str, str] = field(fields, "settings", dict)
    for name, value in chosen.items():
        is_language = (
            name == "language" and isinstance(value, str) and re.fullmatch(r"[A-Za-z-]{2,12}", value)
        )
        if not is_language and value not in CHOICES.get(name, ()):
            raise ReadError("damaged")
    return chosen


class Settings:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._unsaved: dict[str, str] = {}
        self.chosen: dict[str, str] = {}
        self.catch_up()

    def __getitem__(self, name: str) -> str:
        return self.chosen.get(name, CHOICES[name][0])

    def choose(self, name: str, value: str) -> None:
        self.chosen[name] = self._unsaved[name] = value

    def catch_up(self) -> None:
        self.chosen |= (self._vault.read("settings", parse_choices) or {}) | self._unsaved

    def save(self) -> None:
        if self._unsaved:
            self.catch_up()
            self._vault.write("settings", {"settings": self.chosen})
            self._unsaved = {}
