"""The rules and the keys."""

from game.browser.modal import Modal
from game.browser.page import Page
from game.browser.platform.device import keyboard_layout
from game.browser.platform.dom import created
from game.core.page.elements import by_id, is_touch_screen, paint_swatch, write
from game.text import key_names


class Help:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._modal = Modal("help", page)

    async def open(self) -> None:
        goal = self._page.session.game.board.size.goal
        write("help-rules", self._page.say("help.rules", goal=str(goal)))
        paint_swatch(by_id("help-goal"), goal)
        by_id("help-key-list").toggleAttribute("open", not is_touch_screen())
        self._list_keys({})
        self._modal.present()
        self._list_keys(await keyboard_layout(key_names.POSITIONS))

    def _list_keys(self, layout: dict[str, str]) -> None:
        settings, listing = self._page.session.settings, by_id("help-keys")
        listing.replaceChildren()
        for intent, names in key_names.every_key(
            settings.keys, layout, with_letters=settings.letters
        ).items():
            term = created("dt")
            term.append(*(created("kbd", name) for name in names))
            listing.append(term, created("dd", self._page.say(key_names.CAPTIONS[intent])))
