"""Fills in a catalogue's sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Mapping

    Texts = Mapping[str, str | dict[str, str]]


class Wording:
    """Writes numbers, plurals and dates as plain English does. What `texts` lacks is said in `english`."""

    def __init__(self, texts: Texts, english: Texts) -> None:
        self._texts, self._english = texts, english

    def __call__(self, sentence: str, **details: int | str) -> str:
        """The sentence with this key. Whole numbers are formatted, and `count` picks the plural form."""
        text = self._texts.get(sentence) or self._english[sentence]
        if isinstance(text, dict):
            count = int(details["count"])
            form = self.plural(count) if sentence in self._texts else Wording.plural(self, count)
            text = text.get(form, text["other"])
        shown = {
            name: self.number(value) if isinstance(value, int) else value for name, value in details.items()
        }
        return text.format(**shown)

    def number(self, number: int) -> str:
        return f"{number:,}"

    def plural(self, count: int) -> str:
        return "one" if count == 1 else "other"

    def size(self, size: tuple[int, int]) -> str:
        return f"{size[0]} × {size[1]}"

    def day(self, day: str) -> str:
        """A calendar date such as 2026-01-31."""
        return day
