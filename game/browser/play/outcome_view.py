"""Makes the win and the result follow the session, and adds the streak to a daily game's."""

from collections.abc import Awaitable, Callable

from game.app.play.events import Event, Moved, Redone, Switched, Undone
from game.app.play.scenes import scene_of
from game.browser.page import Page
from game.core.page.message_view import MessageView


class OutcomeView:
    def __init__(self, page: Page, streak: Callable[[str], Awaitable[int]]) -> None:
        """`streak` gives the run of daily games up to a day."""
        self._page = page
        self._read_streak = streak
        self._streaks: dict[str, int] = {}
        self._message = MessageView()
        page.on_event(self._hear)
        page.on_wording(self.draw)

    def draw(self) -> None:
        scene = scene_of(self._page.session)
        day = scene["mode"].streak_day
        if scene["over"] and day and day not in self._streaks:
            self._streaks[day] = 0
            self._page.tasks.spawn(self._add_streak(day))
        self._message.draw(self._page.say, scene, self._streaks.get(day, 0))

    def make_way(self) -> None:
        """End the win's message, as the player has asked for something that needs its place."""
        self._message.end_cheer()
        self.draw()

    async def _add_streak(self, day: str) -> None:
        self._streaks[day] = await self._read_streak(day)
        self.draw()

    def _hear(self, event: Event) -> None:
        if isinstance(event, Undone | Switched):
            self._message.end_cheer()
        elif isinstance(event, Moved | Redone):
            self._message.note_step()
        if isinstance(event, Moved) and not event.by_coach:
            self._message.note_own_move(scene_of(self._page.session), celebrate=event.celebrate)
        self.draw()
