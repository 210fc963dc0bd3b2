"""Shares a game as a challenge, a position, a replay or a daily result, or sends it to another device."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pyodide.ffi import JsException

from game.app import rivalries, streaks
from game.app.library import Library
from game.app.sharing import shares
from game.app.sharing.shares import Occasion, Shareable
from game.app.tasks import Job
from game.browser.modal import Modal
from game.browser.page import Page
from game.browser.platform import clipboard, downloads
from game.browser.platform.boot import boot, download_error
from game.browser.platform.dom import field, fields
from game.browser.sharing import board_picture
from game.core import narration
from game.core.page.elements import by_id, enable, show, write
from game.formats.summary import Summary
from game.rules.record import Record
from game.work import sliced

if TYPE_CHECKING:
    from js import File, HTMLCanvasElement, HTMLInputElement


class Share:
    def __init__(
        self,
        page: Page,
        library: Library,
        *,
        export: Callable[[Record], Job],
        puzzle_result: Callable[[Record, list[Summary]], str],
    ) -> None:
        self._page = page
        self._library = library
        self._puzzle_result = puzzle_result
        self._modal = Modal("share", page)
        self._record, self._moves = page.session.record, 0
        self._kind = Shareable.POSITION
        self._occasion = Occasion.CHALLENGE
        self._picture: HTMLCanvasElement | None = None
        page.on_change("share-kinds", self._chosen)
        page.on_change("share-name", self._sign, live=True)
        page.on_click("share-copy", self._copy)
        page.on_click("share-send", self._send)
        page.on_change("share-picture", lambda _: self._draw_picture())
        page.on_click("share-save-picture", self._save_picture)
        page.on_click("share-send-picture", self._send_picture)
        page.on_click("share-file", lambda: export(self._record))

    async def offer(self, record: Record, moves: int) -> None:
        """Open the dialog for a game. `moves` picks the position to share."""
        await self._open(record, moves, shares.shareable(record, moves) or [Shareable.REPLAY])

    async def challenge(self, record: Record, occasion: Occasion) -> None:
        await self._open(record, record.moves, [Shareable.CHALLENGE], occasion)

    async def _open(
        self, record: Record, moves: int, kinds: list[Shareable], occasion: Occasion = Occasion.CHALLENGE
    ) -> None:
        self._record, self._moves, self._occasion = record, moves, occasion
        field("share-name").value = rivalries.own_name(self._page.session)
        show("share-kinds", len(kinds) > 1)
        for choice in fields(self._modal.element, "[name=share]"):
            choice.parentElement.hidden = choice.value not in kinds
            choice.checked = choice.value == kinds[0]
        await self._prepare(kinds[0])
        self._modal.present()

    def _chosen(self, choice: HTMLInputElement) -> Job:
        return self._prepare(Shareable(choice.value))

    def _sign(self, name: HTMLInputElement) -> Job:
        rivalries.set_own_name(self._page.session, name.value)
        return self._prepare(self._kind)

    async def _prepare(self, kind: Shareable) -> None:
        self._kind, say = kind, self._page.say
        sender = rivalries.own_name(self._page.session)
        # A long replay takes a moment to encode, and the previous link must not be copied meanwhile.
        self._show_text("")
        show("share-signed", kind is Shareable.CHALLENGE and shares.sets_target(self._record))
        self._draw_picture()
        show("share-scan", False)
        text = await self._text(kind, sender)
        if kind is not self._kind or sender != rivalries.own_name(self._page.session):
            return
        self._show_text(text)
        write("share-note", shares.note(say, kind, text, has_address=bool(boot.address)))
        show("share-box", text)
        show("share-copy", text)
        show("share-send", text and clipboard.can_send())
        show("share-file", kind is Shareable.REPLAY or (not text and kind is not Shareable.DEVICE))
        if kind is Shareable.DEVICE and boot.address and 0 < len(text) <= shares.LONGEST_CODE:
            await self._draw_code(text)

    def _show_text(self, text: str) -> None:
        field("share-text").value = text
        if text:  # the box keeps its height meanwhile
            words, line_break, _ = text.rpartition("\n")
            by_id("share-box").setAttribute("data-mirror", words + line_break)
        enable("share-copy", bool(text))
        enable("share-send", bool(text))

    async def _text(self, kind: Shareable, sender: str) -> str:
        if self._record.mode.origin.is_puzzle and (
            result := self._puzzle_result(self._record, (await self._library.listing()).games)
        ):
            return result
        opening = boot.address
        if kind is Shareable.CHALLENGE:
            sentence = shares.challenge_sentence(self._page.say, self._record, boot.name, self._occasion)
            opening = f"{sentence}\n{opening}"
        fragment = await sliced(shares.fragment(kind, self._record, self._moves, opening, sender))
        link = fragment and opening + fragment
        if kind is not Shareable.DAILY:
            return link
        streak = streaks.streak(
            self._page.session, (await self._library.listing()).games, self._record.mode.day
        )
        return f"{shares.daily_result(self._page.say, self._record, boot.name, streak)}\n{link}"

    def _copy(self) -> Job:
        return self._confirm(clipboard.copy(field("share-text").value), "share.copied")

    def _send(self) -> Job:
        return self._confirm(clipboard.send(**shares.sheet_fields(field("share-text").value)))

    def _send_picture(self) -> Job | None:
        """Send the picture by itself: given a picture and a link, some apps drop the link."""
        file = self._picture_file()
        return self._save_unless(clipboard.send_file(file)) if file else None

    async def _save_unless(self, sent: clipboard.Attempt) -> None:
        if not await sent:
            self._save_picture()

    async def _confirm(self, attempt: clipboard.Attempt, done: str = "") -> None:
        if not await attempt:
            field("share-text").focus()
            field("share-text").select()
            self._page.notices.toast(self._page.say("share.copy_yourself"))
        elif done:
            self._page.notices.toast(self._page.say(done))

    def _draw_picture(self) -> None:
        self._picture = None
        if self._kind is not Shareable.DEVICE and field("share-picture").checked:
            game = self._record.game
            board, score = game.history.position(
                self._moves if self._kind is Shareable.POSITION else game.moves
            )
            self._picture = board_picture.drawn(
                board, boot.name, self._page.say("history.points", count=score)
            )
            self._picture.setAttribute("role", "img")
            self._picture.setAttribute("aria-label", narration.whole_board(self._page.say, board))
        by_id("share-preview").replaceChildren(*filter(None, [self._picture]))
        show("share-picture-setting", self._kind is not Shareable.DEVICE)
        show("share-save-picture", self._picture)
        file = self._picture_file()
        show("share-send-picture", file and clipboard.can_send_file(file))

    def _picture_file(self) -> File | None:
        return board_picture.as_file(self._picture, f"{boot.fileName}.png") if self._picture else None

    def _save_picture(self) -> None:
        if file := self._picture_file():
            downloads.save(f"{self._record.size}-{self._record.game.score}.png", file)

    async def _draw_code(self, link: str) -> None:
        try:
            rows = (await boot.qrCode(link)).split()
        except JsException as error:
            raise download_error(error) from None
        if field("share-text").value == link:
            by_id("share-code").setAttribute("viewBox", f"-4 -4 {len(rows) + 8} {len(rows) + 8}")
            by_id("share-code").firstElementChild.setAttribute("d", shares.outline(rows))
            show("share-scan", True)
