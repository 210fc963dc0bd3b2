"""The result of a friend's challenge: both sides, the help that each used, and what to do next."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from game.app import rivalries
from game.app.library import Library
from game.app.rivalries import Match, Side
from game.app.sharing import rematch
from game.app.sharing.shares import Occasion
from game.browser.modal import Modal
from game.browser.page import Page
from game.core.page.elements import by_id, paint_swatch, show, write
from game.errors import Cause, ReadError
from game.rules.record import Record

if TYPE_CHECKING:
    from js import HTMLElement

_LAST_LOOK_SECONDS = 1
"""How long the final board is seen before the card covers it."""


class MatchCard:
    _match: Match

    def __init__(
        self,
        page: Page,
        library: Library,
        *,
        view: Callable[[Record, str], Awaitable[None]],
        challenge: Callable[[Record, Occasion], Awaitable[None]],
    ) -> None:
        self._page = page
        self._library = library
        self._view, self._challenge = view, challenge
        self._modal = Modal("match", page)
        page.on_click("match-resume", self._resume)
        page.on_click("match-answer", self._answer)
        page.on_click("match-again", self._rematch)
        page.on_click("match-watch", self._watch)

    async def after_game(self, rival: Side) -> None:
        session, record = self._page.session, self._page.session.record
        await asyncio.sleep(_LAST_LOOK_SECONDS)
        if session.record.id == record.id and session.record.over and not self._page.top_dialog():
            await self.open(record.id, rival.name, just_played=True)

    async def open(self, game_id: str, name: str, *, just_played: bool = False) -> None:
        """Show how this game stands against the friend of this name."""
        found = rivalries.matches(self._page.session, (await self._library.listing()).games)
        for match in found:
            if (match.game.info.id, match.rival.name) == (game_id, name):
                self._match = match
                self._draw(rivalries.tallies(found).get(name.casefold()))
                self._offer(just_played=just_played)
                self._modal.present()

    def _draw(self, tally: rivalries.Tally | None) -> None:
        say, match = self._page.say, self._match
        rival, lead = match.rival, match.lead or 0
        write("match-headline", rivalries.headline(say, match))
        own_help, their_help = rivalries.help_used(say, match.game.info), rivalries.help_used(say, rival)
        self._draw_side(by_id("match-own"), match.own, say("match.you"), own_help, won=lead > 0)
        self._draw_side(by_id("match-rival"), rival, rivalries.called(say, rival), their_help, won=lead < 0)
        write("match-tally", rivalries.standing(say, tally) if tally else "")
        notes = {
            "match.second_try": match.lead is not None and not match.counts,
            "match.claim": not rival.moves,
        }
        write("match-note", " ".join(say(key) for key, holds in notes.items() if holds))

    def _draw_side(self, card: HTMLElement, side: Side, name: str, help_used: str, *, won: bool) -> None:
        heading, swatch, score, caption = card.children
        heading.textContent, caption.textContent = name, help_used
        score.textContent = self._page.say.number(side.score)
        if not paint_swatch(swatch, side.top).textContent:
            swatch.textContent = "?"
        card.toggleAttribute("data-won", won)

    def _offer(self, *, just_played: bool) -> None:
        game = self._match.game
        in_play = self._match.lead is None and not game.over
        show("match-resume", in_play)
        show("match-again", not in_play)
        show("match-answer", not game.info.autoplayed)
        show("match-watch", self._match.rival.moves)
        # Whoever finishes second is the only one who knows the result.
        answers_first = just_played and not game.info.autoplayed
        by_id("match-answer").className = "primary" if answers_first else ""
        by_id("match-again").className = "" if answers_first else "primary"

    async def _resume(self) -> None:
        await self._library.resume(self._match.game.info.id)
        self._page.return_to_board()

    async def _answer(self) -> None:
        await self._challenge(await self._library.record(self._match.game.info.id), Occasion.ANSWER)

    async def _rematch(self) -> None:
        self._page.session.apply(rematch.on_new_tiles(self._match))
        self._page.return_to_board()
        await self._challenge(self._page.session.record, Occasion.REMATCH)

    async def _watch(self) -> None:
        with self._page.notices.busy():
            record = await rematch.their_game(self._library, self._match)
        if record is None:
            raise ReadError(Cause.GAME_MISSING)
        await self._view(record, self._match.rival.name)
