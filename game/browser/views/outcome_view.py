"""The win, and the result at the end of a game."""

from collections.abc import Awaitable, Callable

from game.app import captions
from game.app.captions import Message
from game.app.events import Event, Moved, Redone, Switched, Undone
from game.browser.page import Page
from game.browser.platform.dom import by_id, created, paint_swatch, show, write
from game.rules.board import face
from game.rules.record import Outcome

_CHEER_SECONDS = 4
"""Fast play goes on through a win, so its message stays at least this long."""
_CONFETTI = 48


class OutcomeView:
    def __init__(self, page: Page, streak: Callable[[str], Awaitable[int]]) -> None:
        """`streak` gives the run of daily games up to a day."""
        self._page = page
        self._read_streak = streak
        self._streaks: dict[str, int] = {}
        self._shown: tuple[Outcome, Message | None, bool] = (Outcome.PLAYING, None, False)
        self._cheering = False
        self._cheered_at = 0
        page.on_event(self._hear)
        page.on_wording(self.draw)

    def draw(self) -> None:
        session, say = self._page.session, self._page.say
        day = session.mode.day
        outcome, result = session.outcome, captions.result(say, session, self._streaks.get(day, 0))
        if result and day and day not in self._streaks:
            self._streaks[day] = 0
            self._page.tasks.spawn(self._add_streak(day))
        message = result or (captions.win(say, session) if self._cheering else None)
        leads_back = bool(result and session.way_back and not session.mode.ordinary)
        if (outcome, message, leads_back) == self._shown:
            return
        self._shown = outcome, message, leads_back
        by_id("message").setAttribute("data-kind", outcome.value)
        by_id("message").toggleAttribute("data-festive", bool(message and message.festive))
        show("message", message)
        write("message-title", message.title if message else "")
        write("message-detail", message.detail if message else "")
        paint_swatch(by_id("message-tile"), session.game.board.top if message else 0)
        show("result-actions", result)
        show("play-again", not leads_back)
        show("leave-ended", leads_back)
        show("review", session.game.moves)

    def cheer(self) -> None:
        """For a win that came before this view was there to hear of it."""
        self._cheering, self._cheered_at = True, self._page.session.clock.now()
        throw_confetti()

    def make_way(self) -> None:
        """The player has asked for something that needs the note."""
        self._cheering = False
        self.draw()

    async def _add_streak(self, day: str) -> None:
        self._streaks[day] = await self._read_streak(day)
        self.draw()

    def _hear(self, event: Event) -> None:
        session = self._page.session
        if isinstance(event, Undone | Switched):
            self._cheering = False
        if isinstance(event, Moved | Redone) and self._cheer_is_over():
            self._cheering = False
        if isinstance(event, Moved) and not event.by_coach and session.mode.listed:
            if event.celebrate:
                self._cheering, self._cheered_at = True, session.clock.now()
            if event.celebrate or (session.outcome is not Outcome.PLAYING and self._ended_well()):
                throw_confetti()
        self.draw()

    def _cheer_is_over(self) -> bool:
        return self._cheering and self._page.session.clock.now() - self._cheered_at > _CHEER_SECONDS * 1000

    def _ended_well(self) -> bool:
        session, rival = self._page.session, self._page.session.record.rival
        won_race = rival and session.game.score > rival.score and not session.record.facts.autoplayed
        return session.record.over and (session.new_best or bool(won_race))


def throw_confetti() -> None:
    pieces = (
        created(
            "i",
            data_face=face(2 + index % 10),
            style=f"--angle:{index * 137.5}deg;--reach:{18 + index * 7 % 34}cqmin",
        )
        for index in range(_CONFETTI)
    )
    by_id("confetti").replaceChildren(*pieces)
