"""The settings form. Each field is named for its setting."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from game.app.play.commands import ChangeSettings
from game.app.play.events import Event, SettingsChanged
from game.app.tasks import Handler, Job
from game.browser.modal import Modal
from game.browser.page import Page
from game.browser.platform import device
from game.browser.platform.boot import boot
from game.browser.platform.dom import cloned, created, fields
from game.core.controls import CHANGEABLE, VIM_KEYS
from game.core.page.elements import by_id, data, show
from game.errors import Cause, ReadError
from game.text import key_names

if TYPE_CHECKING:
    from js import Event as DomEvent
    from js import HTMLElement, HTMLInputElement, InputEvent


class SettingsForm:
    def __init__(self, page: Page, *, copy_games: Handler[[]]) -> None:
        self._page = page
        self._modal = Modal("settings", page)
        self._layout: dict[str, str] = {}
        for code, name in boot.languages.to_py().items():
            by_id("language").append(created("option", name, value=code, lang=code))
        # A theme that was added to the CSS alone goes by its name there.
        listed = {option.value for option in fields(by_id("theme"), "option")}
        by_id("theme").append(
            *(created("option", t.title(), value=t) for t in boot.themes if t not in listed)
        )
        by_id("key-fields").append(*map(_key_field, CHANGEABLE))
        show("vibration-setting", device.can_vibrate())
        if device.is_ios():  # it only previews a saved page, and runs none of its scripts
            show("download-game", False)
        show("carry-games", device.installs_apart())
        page.on_event(self._hear)
        page.on_click("copy-games", copy_games)
        page.on_change("settings", self._change)
        page.on(by_id("language"), "blur", lambda _: self._draw())
        page.on(by_id("key-fields"), "input", self._change_key)
        page.on_click("standard-keys", lambda: self._set_keys(""))
        page.on_click("vim-keys", lambda: self._set_keys(VIM_KEYS))
        page.on(by_id("download-game"), "click", self._download)

    async def open(self) -> None:
        self._draw()
        self._modal.present()
        self._layout = await device.keyboard_layout(key_names.POSITIONS)
        self._draw()

    async def open_at_backup(self) -> None:
        await self.open()
        by_id("settings-backup").focus()

    def _hear(self, event: Event) -> None:
        if isinstance(event, SettingsChanged):
            self._draw()

    def _draw(self) -> None:
        settings = self._page.session.settings
        texts, letters = settings.texts(), key_names.letters(settings.keys, self._layout)
        for field in fields(self._modal.element, "[name]"):
            if field.type == "checkbox":
                field.checked = texts[field.name] == "on"
            # A language that cannot be had is taken back, but the arrow keys must be able to pass it.
            elif not (field.name == "language" and field.matches(":focus")):
                field.value = texts[field.name]
        for field in fields(by_id("key-fields"), "input"):
            field.value = next(iter(letters[data(field, "intent")]), "")

    def _change(self, field: HTMLInputElement) -> None:
        if field.name:
            text = ("on" if field.checked else "off") if field.type == "checkbox" else field.value
            session = self._page.session
            session.apply(ChangeSettings(session.settings.with_text(field.name, text)))

    def _change_key(self, event: InputEvent) -> None:
        """Make what was just typed the key, wherever the caret stood. Deleting restores the standard."""
        page, before = self._page, self._page.session.settings.keys
        page.notices.clear_errors()
        try:
            self._set_keys(key_names.changed(before, data(event.target, "intent"), event.data or ""))
        finally:
            self._draw()
        for intent in key_names.left_without(before, page.session.settings.keys, self._layout):
            page.notices.toast(page.say("settings.key_taken", action=page.say(key_names.CAPTIONS[intent])))

    def _set_keys(self, keys: str) -> None:
        session = self._page.session
        session.apply(ChangeSettings(replace(session.settings, keys=keys, letters=True)))

    def _download(self, event: DomEvent) -> Job:
        """Save the single-file edition. Offline, a plain link would save an error page, or just fail."""
        event.preventDefault()
        return _download_if_reachable()


async def _download_if_reachable() -> None:
    if not await boot.canDownload():
        raise ReadError(Cause.DOWNLOAD_OFFLINE)
    by_id("download-game").cloneNode(False).click()


def _key_field(intent: str) -> HTMLElement:
    label = cloned("key-field")
    label.firstElementChild.setAttribute("data-text", key_names.CAPTIONS[intent])
    label.lastElementChild.setAttribute("data-intent", intent)
    return label
