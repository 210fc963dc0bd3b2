"""The catalogue, joined to the browser's own knowledge of numbers, plurals and dates."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

from pyscript import window

from game.browser.platform.dom import Element
from game.text.language import Language

_EXACT = 2**53


class Words(Language):
    def __init__(self, code: str) -> None:
        loader: Any = __spec__.loader
        path = Path(__file__).parents[2] / "text" / "locales" / f"{code}.json"
        super().__init__(code, json.loads(loader.get_data(str(path))))

    def plural(self, count: int) -> str:
        return str(self._plurals.select(count))

    def fill(self, root: Element) -> None:
        """Put this language's words into marked-up elements."""
        for element in root.querySelectorAll("[data-text]"):
            element.textContent = self(element.getAttribute("data-text"))
        for element in root.querySelectorAll("[data-label]"):
            self.label(element, self(element.getAttribute("data-label")))

    def label(self, element: Element, text: str) -> None:
        element.setAttribute("aria-label", text)
        if element.tagName == "BUTTON":
            element.title = text

    def date(self, milliseconds: int) -> str:
        return str(self._dates.format(float(milliseconds)))

    def day(self, day: str) -> str:
        """A calendar date such as 2026-01-31, whatever the time zone."""
        return str(window.Date.new(f"{day}T12:00").toLocaleDateString(self.code, dateStyle="medium"))

    def percent(self, share: float) -> str:
        return str(self._percents.format(share))

    def number(self, number: int) -> str:
        if abs(number) < 1000:
            return str(number)  # a new player's start need not wait for Intl's data
        return str(self._numbers.format(number if abs(number) < _EXACT else window.BigInt(str(number))))

    @cached_property
    def _numbers(self) -> Any:
        return window.Intl.NumberFormat.new(self.code)

    @cached_property
    def _percents(self) -> Any:
        return window.Intl.NumberFormat.new(self.code, style="percent")

    @cached_property
    def _plurals(self) -> Any:
        return window.Intl.PluralRules.new(self.code)

    @cached_property
    def _dates(self) -> Any:
        return window.Intl.DateTimeFormat.new(self.code, dateStyle="medium", timeStyle="short")
