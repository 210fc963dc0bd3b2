"""Shares a game as a challenge, a position, a replay or a daily result."""

from pyodide.ffi import JsException
from pyscript import window

from game.app import stats
from game.browser.dialogs.dialog import Dialog
from game.browser.platform.dom import boot, by_id, show, write
from game.errors import ReadError
from game.formats import links, replay_link
from game.rules import chance
from game.rules.record import DAILY, Record
from game.work import sliced

LONGEST_LINK = 8000
"""Past this, messengers and mail programs start to cut links."""


class Share(Dialog):
    name = "share"

    async def open(self) -> None:
        await self.offer(self.session.record, self.session.game.moves)

    async def offer(self, record: Record, moves: int) -> None:
        """`moves` picks the position to share."""
        self._record, self._moves = record, moves
        kinds = {
            "daily": record.facts.kind == DAILY,
            "seed": record.facts.seeded,
            "position": True,
            "replay": record.game.moves > 0,
        }
        for choice in self.element.querySelectorAll("[name=share]"):
            choice.parentElement.hidden = not kinds[choice.value]
            choice.checked = choice.value == next(kind for kind, offered in kinds.items() if offered)
        await self.choose()
        self.present()

    async def choose(self) -> None:
        kind = self._kind()
        # A long replay takes a moment to encode, and the previous link must not be copied meanwhile.
        by_id("share-text").value = ""
        self._enable_sending(False)
        try:
            text = await self._text(kind)
        except ReadError:
            text = ""  # a tile beyond what a link can name
        if kind != self._kind():
            return
        fits = 0 < len(text) <= LONGEST_LINK
        by_id("share-text").value = text if fits else ""
        note = "share.too_long" if not fits else "" if _address() else "share.no_address"
        write("share-note", note and self.say(note))
        self._enable_sending(True)
        show("share-text", fits)
        show("share-copy", fits)
        show("share-send", fits and hasattr(window.navigator, "share"))
        show("share-file", kind == "replay" or not fits)

    async def copy(self) -> None:
        box = by_id("share-text")
        try:
            await window.navigator.clipboard.writeText(box.value)
        except (JsException, AttributeError):
            box.focus()
            box.select()
            self.app.notices.toast(self.say("share.copy_yourself"))
        else:
            self.app.notices.toast(self.say("share.copied"))

    async def send(self) -> None:
        try:
            await window.navigator.share(text=by_id("share-text").value)
        except JsException as error:
            if error.name != "AbortError":  # the player closed the share sheet
                await self.copy()

    async def save(self) -> None:
        await self.app.part("transfer").export_game(self._record)

    def _enable_sending(self, enabled: bool) -> None:
        by_id("share-copy").disabled = by_id("share-send").disabled = not enabled

    def _kind(self) -> str:
        return str(self.element.querySelector("[name=share]:checked").value)

    async def _text(self, kind: str) -> str:
        game = self._record.game
        size, start = game.board.size, game.history.start.board
        if kind == "daily":
            return await self._daily_result()
        if kind == "position":
            return _address() + links.fragment(size, board=game.history.position(self._moves).board)
        if kind == "seed":
            dealt = start == chance.opening(size, game.seed)
            return _address() + links.fragment(size, game.seed, None if dealt else start)
        return _address() + await sliced(replay_link.write(self._record))

    async def _daily_result(self) -> str:
        say, game, facts = self.say, self._record.game, self._record.facts
        streak = stats.streak(await self.app.library.summaries(), facts.day)
        result = [
            say("history.points", count=game.score),
            say("share.top_tile", tile=str(game.board.top)),
            say("history.moves", count=game.moves),
            say("history.undos", count=facts.undos),
            *(say(f"history.{mark}") for mark in ("hinted", "autoplayed") if getattr(facts, mark)),
        ]
        lines = [
            say("share.daily_title", day=say.day(facts.day)),
            " · ".join(result),
            say("modes.streak", count=streak) if streak > 1 else "",
            f"{_address()}#daily",
        ]
        return "\n".join(filter(None, lines))


def _address() -> str:
    """A file's address means nothing to anyone else, so there the build's public address stands in."""
    return str(
        boot.address if window.location.protocol == "file:" else window.location.href.partition("#")[0]
    )
