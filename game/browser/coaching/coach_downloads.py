"""Gets the coach's files into the offline copy: a beginner's unasked, and the rest when asked."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from pyscript import window

from game.app.coach_files import BEGINNER_FILES, SharedFetch
from game.browser.page import Page
from game.browser.platform.boot import boot, fetch_late
from game.core.page.elements import by_id, show
from game.errors import Cause, ReadError


class CoachDownloads:
    def __init__(self, page: Page) -> None:
        self.fetch = SharedFetch(self._download)
        self._page = page
        self._fetching_all = False
        self._missed = ""
        page.on(window, "py2048:change", lambda _: self.keep_beginners())
        page.on(window, "online", lambda _: self.keep_beginners())
        page.on_click("keep-coach", self._keep_all)
        page.on_click("alert-download", self._fetch_missed)

    async def keep_beginners(self) -> None:
        """Add a beginner's files to the offline copy. This fails in silence: the first hint tries again."""
        if boot.offline != "ready" or not window.navigator.onLine:
            return
        with suppress(ReadError):
            for name in await _missing(BEGINNER_FILES):
                await self.fetch(name)

    async def draw(self) -> None:
        """Show in Settings whether the whole coach is kept offline."""
        missing = await _missing(_all_files())
        show("keep-coach", missing and boot.offline != "unavailable")
        show("coach-kept", not missing)

    async def _keep_all(self) -> None:
        if self._fetching_all:
            return
        self._fetching_all = True
        try:
            with self._page.notices.busy() as report:
                missing = await _missing(_all_files())
                for done, name in enumerate(missing):
                    report(done / len(missing))
                    await self.fetch(name, partial(_report_part, report, done, len(missing)))
        finally:
            self._fetching_all = False
        if await _missing(_all_files()):
            raise ReadError(Cause.COACH_NOT_KEPT)
        by_id("settings-backup").focus(preventScroll=True)  # the button that was pressed is about to go
        await self.draw()
        self._page.notices.announce(self._page.say("settings.coach_kept"))

    async def _fetch_missed(self) -> None:
        notices = self._page.notices
        notices.clear_errors()
        try:
            with notices.busy() as report:
                await self.fetch(self._missed, report)
        except ReadError as error:
            if error.cause == Cause.COACH_NEEDS_DOWNLOAD:
                raise ReadError(Cause.COACH_STILL_OFFLINE) from None
            raise
        notices.toast(self._page.say("coach.downloaded"))

    async def _download(self, name: str, progress: Callable[[float], object]) -> bytes:
        """Fetch a file. The guard asks unseen, so a failure must name the coach."""
        try:
            return await fetch_late(name, progress)
        except ReadError as error:
            if error.cause == Cause.UPDATE_WAITING:
                raise
            if name in BEGINNER_FILES:
                raise ReadError(Cause.COACH_UNAVAILABLE) from None
            self._missed = name
            raise ReadError(Cause.COACH_NEEDS_DOWNLOAD) from None


def _report_part(report: Callable[[float], None], done: int, files: int, share: float) -> None:
    report((done + share) / files)


def _all_files() -> Iterable[str]:
    from game.coach.toolkit import FILES  # it loads the coach, which a mere visit must not

    return FILES


async def _missing(names: Iterable[str]) -> list[str]:
    return [name for name in names if not await boot.isKept(name)]
