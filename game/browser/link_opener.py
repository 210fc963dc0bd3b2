"""Opens a link, from the address bar or pasted."""

from pyscript import document

from game.app.commands import OpenLink
from game.app.link_routes import Route, kept_fragment, route
from game.app.tasks import Handler, Job
from game.browser.page import Page
from game.browser.platform import address_bar
from game.errors import ReadError
from game.formats import links
from game.formats.links import Link


class LinkOpener:
    def __init__(self, page: Page, openers: dict[Route, Handler[[Link]]]) -> None:
        """`openers` has the routes that need more than the session."""
        self._page = page
        self._openers = openers
        self.is_opening = False

    def open_address(self) -> Job | None:
        try:
            link = links.parse(address_bar.fragment())
        except ReadError:
            address_bar.forget_link(address_bar.fragment())
            raise
        document.documentElement.toggleAttribute("data-embed", link.embed)
        address_bar.replace_fragment(kept_fragment(link))
        return self.follow(link)

    def follow(self, link: Link) -> Job | None:
        if (destination := route(link)) in self._openers:
            if opening := self._openers[destination](link):
                self.is_opening = True
                return self._open_slowly(opening, address_bar.fragment())
        elif destination is Route.GAME:
            self._page.session.apply(OpenLink(link))
            self._page.notices.clear_errors()
            self._page.return_to_board()
        return None

    async def _open_slowly(self, opening: Job, fragment: str) -> None:
        try:
            await opening
        except BaseException:  # cancelled too: a reload must not try it again
            address_bar.forget_link(fragment)
            raise
        finally:
            self.is_opening = False
