"""A catalogue, joined to the browser's own knowledge of numbers, plurals and dates."""

from __future__ import annotations

import json
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from js import Date, Intl
from pyscript import window

from game.core.page.elements import data
from game.text.language import Language

if TYPE_CHECKING:
    from js import Formatter, HTMLElement, PluralRules

_EXACT = 2**53
_DIGITS = "latn"
"""The tiles use these digits, so every other number on the screen does too."""


class Words(Language):
    def __init__(self, code: str, catalogue: str) -> None:
        super().__init__(code, json.loads(catalogue))
        # A move says its score several times, and each call into the browser has a price.
        self._grouped = lru_cache(maxsize=64)(self._group)

    def fill(self, root: HTMLElement, *, only_missing: bool = False) -> None:
        """Put this language's words into marked-up elements."""
        for element in root.querySelectorAll("[data-text]:empty" if only_missing else "[data-text]"):
            element.textContent = self(data(element, "text"))
        for element in root.querySelectorAll(
            "[data-label]:not([aria-label])" if only_missing else "[data-label]"
        ):
            self.label(element, self(data(element, "label")))

    def label(self, element: HTMLElement, text: str) -> None:
        element.setAttribute("aria-label", text)
        if element.tagName == "BUTTON":
            element.title = text

    def number(self, number: int) -> str:
        # A new player's start need not wait for Intl's data.
        return str(number) if abs(number) < 1000 else self._grouped(number)

    def plural(self, count: int) -> str:
        return self._plurals.select(count)

    def percent(self, share: float) -> str:
        return self._percents.format(share)

    def date(self, milliseconds: int) -> str:
        return self._dates.format(float(milliseconds))

    def day(self, day: str) -> str:
        return self._day(Date.new(f"{day}T12:00"))  # the same date in every time zone

    def day_of(self, milliseconds: int) -> str:
        return self._day(Date.new(float(milliseconds)))

    def _day(self, moment: Date) -> str:
        return moment.toLocaleDateString(self.code, dateStyle="medium", numberingSystem=_DIGITS)

    def _group(self, number: int) -> str:
        return self._numbers.format(number if abs(number) < _EXACT else window.BigInt(str(number)))

    @cached_property
    def _numbers(self) -> Formatter:
        return Intl.NumberFormat.new(self.code, numberingSystem=_DIGITS)

    @cached_property
    def _percents(self) -> Formatter:
        return Intl.NumberFormat.new(self.code, style="percent", numberingSystem=_DIGITS)

    @cached_property
    def _plurals(self) -> PluralRules:
        return Intl.PluralRules.new(self.code)

    @cached_property
    def _dates(self) -> Formatter:
        return Intl.DateTimeFormat.new(
            self.code, dateStyle="medium", timeStyle="short", numberingSystem=_DIGITS
        )
