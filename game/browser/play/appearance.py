"""Applies the settings that change how the page looks and which language it speaks."""

from asyncio import CancelledError
from dataclasses import replace

from pyodide.ffi import JsException
from pyscript.ffi import to_js

from game.app.play.commands import ChangeSettings
from game.app.play.events import Event, SettingsChanged
from game.app.tasks import Job
from game.browser.page import Page
from game.browser.platform.boot import boot, download_error
from game.browser.platform.words import Words
from game.core.page.elements import by_id
from game.storage.settings import Settings

_SLOW_SECONDS = 0.3


def first_words(settings: Settings) -> Words:
    """The language to start in: the player's, or English if that catalogue could not be had."""
    code = boot.applySettings(to_js(settings.texts()))
    catalogue = boot.catalogue(code)
    words = Words(code, catalogue) if catalogue else Words(_dress_in("en", settings), "{}")
    words.fill(by_id("screen"), only_missing=bool(catalogue))
    return words


class Appearance:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._wanted = page.say.code
        self._last_had = page.session.settings.language
        self._has_complained = False
        page.on_event(self._hear)

    def _hear(self, event: Event) -> Job | None:
        if not isinstance(event, SettingsChanged):
            return None
        if self._has_complained:  # of a language that could not be had, which is now past
            self._has_complained = False
            self._page.notices.clear_errors()
        code = self._wanted = boot.applySettings(to_js(self._page.session.settings.texts()))
        if catalogue := boot.catalogue(code):
            self._speak(code, catalogue)
            return None
        # The page keeps its language and its direction until the new words are here.
        _dress_in(self._page.say.code, self._page.session.settings)
        return self._fetch(code)

    async def _fetch(self, code: str) -> None:
        try:
            with self._page.notices.busy() as report:
                slow = self._page.tasks.later(_SLOW_SECONDS, lambda: report(0))
                try:
                    catalogue = await boot.fetchCatalogue(code)
                finally:
                    slow.cancel()
        except (JsException, CancelledError) as error:
            if code != self._wanted:
                return
            session = self._page.session  # back, or the next start, offline, would be in English
            session.apply(ChangeSettings(replace(session.settings, language=self._last_had)))
            self._has_complained = True
            raise download_error(error) if isinstance(error, JsException) else error from None
        if code == self._wanted:
            self._speak(_dress_in(code, self._page.session.settings), catalogue)

    def _speak(self, code: str, catalogue: str) -> None:
        self._last_had = self._page.session.settings.language
        if code != self._page.say.code:
            self._page.reword(Words(code, catalogue))


def _dress_in(code: str, settings: Settings) -> str:
    return boot.applySettings(to_js(settings.texts() | {"language": code}))
