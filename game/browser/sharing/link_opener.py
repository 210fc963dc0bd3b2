"""Opens a link, from the address bar or pasted."""

from pyscript import document

from game.app.play.commands import OpenLink
from game.app.sharing.link_routes import Route, is_on_screen, route, stays_in_address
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
        self._under_way: list[Link] = []

    def is_leaving(self) -> bool:
        """Whether a link is still being checked that leads away from the game on the screen."""
        return not all(is_on_screen(link, self._page.session.record) for link in self._under_way)

    def open_address(self) -> Job | None:
        """Open the address bar's link. It stays until it has opened, so that a reload keeps it."""
        fragment = address_bar.fragment()
        try:
            link = links.parse(fragment)
            document.documentElement.toggleAttribute("data-embed", link.embed)
            opening = self.follow(link)
        except ReadError:
            address_bar.forget_link(fragment)
            raise
        if opening:
            return _forget_afterwards(opening, link, fragment)
        if not stays_in_address(link):
            address_bar.forget_link(fragment)
        return None

    def follow(self, link: Link) -> Job | None:
        if (destination := route(link)) in self._openers:
            if opening := self._openers[destination](link):
                self._under_way.append(link)
                return self._open_slowly(opening, link)
        elif destination is Route.GAME:
            self._page.session.apply(OpenLink(link))
            self._page.notices.clear_errors()
            self._page.return_to_board()
        return None

    async def _open_slowly(self, opening: Job, link: Link) -> None:
        try:
            await opening
        finally:
            self._under_way.remove(link)


async def _forget_afterwards(opening: Job, link: Link, fragment: str) -> None:
    try:
        await opening
    except BaseException:  # cancelled too: a reload must not try it again
        address_bar.forget_link(fragment)
        raise
    if not stays_in_address(link):
        address_bar.forget_link(fragment)
