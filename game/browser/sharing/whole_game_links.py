"""Links that carry a whole game, which must be checked move by move before it opens."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from game.app.library import Library
from game.app.play.commands import GoBack, OpenLink, Race
from game.app.sharing import continue_link, rematch
from game.app.sharing.link_routes import is_on_screen
from game.browser.page import Page
from game.browser.sharing.whose_game import WhoseGame
from game.errors import ReadError
from game.formats import replay_link
from game.formats.links import Link
from game.rules.record import Record, Rival
from game.work import sliced


class WholeGameLinks:
    def __init__(
        self,
        page: Page,
        library: Library,
        *,
        view: Callable[[Record, str], Awaitable[None]],
        take_as_own: Callable[[Record], Awaitable[bool]],
        show_match: Callable[[str, str], Awaitable[None]],
        name_rival: Callable[[], None],
    ) -> None:
        """`take_as_own` goes on with a game as the player's own, and says whether History kept it."""
        self._page = page
        self._library = library
        self._view = view
        self._take_as_own = take_as_own
        self._show_match, self._name_rival = show_match, name_rival
        self._whose_game = WhoseGame(page)

    async def watch(self, link: Link) -> None:
        with self._page.notices.busy() as report:
            record = await sliced(replay_link.read(link.replay or ""), report)
        await self._show_replay(record, link.sender)

    async def race(self, link: Link) -> None:
        session, theirs = self._page.session, None
        if link.rival is not None:
            theirs = await self._race_checked(link)
        elif not (is_on_screen(link, session.record) and session.record.rival == Rival(link.beat or 0)):
            session.apply(OpenLink(link))
        self._page.return_to_board()
        self._page.tasks.spawn(self._greet(session.record, link, theirs))

    async def continue_here(self, link: Link) -> None:
        with self._page.notices.busy() as report:
            carried = await sliced(continue_link.read(link.continued or ""), report)
            record = await sliced(carried.entries[0].game.replayed(), report)
            is_known = await self._library.archiver.knows(record.id)
        is_mine = is_known or await self._whose_game.is_mine(record)
        if is_mine:
            await self._go_on_with(record)
        elif is_mine is not None:
            with self._page.notices.busy() as report:
                replay = await sliced(carried.only_game(), report)
            await self._show_replay(replay)

    async def _show_replay(self, record: Record, player: str = "") -> None:
        await self._library.add_replay(record)
        await self._view(record, player)

    async def _go_on_with(self, record: Record) -> None:
        is_kept = await self._take_as_own(record)
        self._page.return_to_board()
        if not is_kept:
            self._page.notices.complain(lambda say: say("transfer.not_kept", count=1))

    async def _race_checked(self, link: Link) -> Record:
        session = self._page.session
        try:
            with self._page.notices.busy() as report:
                theirs = await sliced(replay_link.read_rival(link), report)
                rival = await sliced(Rival.of(theirs.game))
        except ReadError:
            if is_on_screen(link, session.record) and not session.record.touched:
                session.apply(GoBack())
            raise
        session.apply(Race(theirs.start, theirs.seed, rival, link.strict))
        return theirs

    async def _greet(self, race: Record, link: Link, theirs: Record | None) -> None:
        """Say whose challenge this is or, if the player has played its tiles already, how it stands."""
        with suppress(ReadError):  # the race needs no earlier game
            own = await rematch.accept(self._library, race, link, theirs)
            self._name_rival()
            if own and (own.id != race.id or own.over) and not link.embed:
                await self._show_match(own.id, link.sender)
            elif self._page.session.record.id == race.id:
                self._page.notices.toast(rematch.greeting(self._page.say, link, is_own=own is None))
