"""The wiring: makes each part of the page, and hands it what it needs. No other module imports this one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyscript import document, window

from game.app.play.events import Event, Redone, Refreshed, SettingsChanged, Switched, Undone
from game.app.play.handover import take_over
from game.app.play.session import Session
from game.app.play.spares import recover
from game.app.sharing.link_routes import Route
from game.app.tasks import Job
from game.browser.on_demand import OnDemand
from game.browser.page import Page
from game.browser.platform import address_bar
from game.browser.platform.boot import boot
from game.browser.platform.device import DeviceClock, LocalStore
from game.browser.platform.dom import field
from game.browser.play.announcer import Announcer
from game.browser.play.appearance import Appearance, first_words
from game.browser.play.inputs import Inputs
from game.browser.play.outcome_view import OutcomeView
from game.browser.play.screen import Screen
from game.browser.play.upkeep import Upkeep
from game.browser.sharing.link_opener import LinkOpener
from game.core.page.elements import focus_board, within
from game.errors import Cause, ReadError

if TYPE_CHECKING:
    from js import ClipboardEvent, DragEvent, HTMLInputElement

_QUIET_SECONDS = 0.5
"""What can wait starts this long after the page is ready."""


def start() -> None:
    fragment, embedded = address_bar.fragment(), address_bar.embeds_a_game()
    session = Session(LocalStore(), DeviceClock(), boot.storage, embedded=embedded)
    faces_on_show, journal = boot.facesOnShow(), boot.takeJournal()
    recover(session, list(boot.takeSpares()), journal)
    opened_link = take_over(session, journal, was_taken=boot.journalWasTaken())
    linked = fragment not in ("", opened_link)
    if not fragment and opened_link is None:
        session.leave_earlier_days_game()
    if not (linked or embedded):
        address_bar.forget_link(fragment)
    page = Page(session, first_words(session.settings))
    Appearance(page)
    screen, outcome = Screen(page), OutcomeView(page, streak=lambda day: parts.streak(day))
    Announcer(page)
    links = LinkOpener(
        page,
        {
            Route.VIEWER: lambda link: parts.whole_game_links.watch(link),
            Route.RACE: lambda link: parts.whole_game_links.race(link),
            Route.CONTINUE: lambda link: parts.whole_game_links.continue_here(link),
            Route.LESSON: lambda link: parts.exercises.open_lesson(link.lesson or 1),
            Route.PUZZLE: lambda link: parts.exercises.open_puzzle(link.puzzle or ""),
        },
    )
    inputs = Inputs(
        page,
        {
            "hint": lambda *_: parts.coach.hint(),
            "autoplay": lambda *_: parts.coach.toggle_autoplay(),
            "help": lambda *_: parts.help.open(),
            "read-board": screen.reader.read,
            "read-row": screen.reader.read,
            "read-cell": screen.reader.read,
        },
        is_leaving=links.is_leaving,
    )
    parts: OnDemand = OnDemand(page, screen, outcome, inputs, links)
    upkeep = Upkeep(page, sweep=lambda: parts.library.sweep(), recover=parts.recover_bests)
    _wire_buttons(page, parts)
    _wire_imports(page, parts)
    page.on(window, "hashchange", lambda _: _follow_address(links, parts))
    page.on_event(lambda event: _wake_parts(page, parts, event))

    screen.draw()
    outcome.draw()
    if linked:
        page.tasks.run(links.open_address)
    _wake_parts(page, parts, SettingsChanged())
    upkeep.start()
    page.tasks.later(_QUIET_SECONDS, lambda: parts.coach_downloads.keep_beginners())
    page.tasks.later(_QUIET_SECONDS, lambda: parts.invitations.draw())
    document.documentElement.toggleAttribute("data-playable", True)
    document.documentElement.setAttribute("data-state", "ready")
    if document.activeElement == document.body:
        focus_board()
    inputs.start(was_showing=boot.facesOnShow() == faces_on_show)


def _wire_buttons(page: Page, parts: OnDemand) -> None:
    session = page.session

    async def update() -> None:
        await boot.update()

    page.on_click("review", lambda: parts.viewer.review(session.record))
    page.on_click("share-result", lambda: parts.share.offer(session.record, session.game.moves))
    page.on_click("toast-undo", page.notices.undo_toast)
    page.on_click("busy-cancel", page.notices.cancel)
    page.on_click("alert-update", update)
    page.on_click("menu-update", update)
    page.on_click("open-menu", parts.open_menu)
    page.on_click("open-puzzle", lambda: parts.exercises.open_puzzle())
    page.on_click("open-lessons", lambda: parts.lessons.open())
    page.on_click("open-modes", lambda: parts.mode_picker.open())
    page.on_click("open-editor", lambda: parts.editor.open())
    page.on_click("autoplay", lambda: parts.coach.toggle_autoplay())
    page.on_click("analysis", lambda: parts.coach.toggle_analysis())
    page.on_click("open-history", lambda: parts.history.open())
    page.on_click("open-stats", lambda: parts.statistics.open())
    page.on_click("open-share", lambda: parts.share.offer(session.record, session.game.moves))
    page.on_click("open-settings", lambda: parts.settings.open())
    page.on_click("open-settings", lambda: parts.coach_downloads.draw())
    page.on_click("open-help", lambda: parts.help.open())


def _wire_imports(page: Page, parts: OnDemand) -> None:
    def chosen(picker: HTMLInputElement) -> Job:
        files = list(picker.files)
        picker.value = ""  # or choosing the same file again would do nothing
        return parts.transfer.open_files(files)

    def typed() -> Job:
        box = field("import-text")
        if not box.value.strip():
            raise ReadError(Cause.NOTHING_PASTED)
        return parts.transfer.open_text(box.value, opened=lambda: setattr(box, "value", ""))

    def pasted(event: ClipboardEvent) -> Job | None:
        typing = within(event.target, "textarea, input[type=text]")
        return None if typing else parts.transfer.open_carried(event.clipboardData)

    def dropped(event: DragEvent) -> Job | None:
        event.preventDefault()
        return parts.transfer.open_carried(event.dataTransfer)

    page.on_change("import-file", chosen)
    page.on_click("import-pasted", typed)
    page.on(window, "paste", pasted)
    page.on(window, "dragover", lambda event: event.preventDefault())
    page.on(window, "drop", dropped)
    page.on_click("export-backup", lambda: parts.transfer.export_backup())
    page.on_click("settings-backup", lambda: parts.transfer.export_backup())
    page.on_click("alert-backup", lambda: parts.transfer.export_backup())


def _follow_address(links: LinkOpener, parts: OnDemand) -> Job | None:
    if address_bar.fragment():
        return links.open_address()
    parts.viewer.close()  # the browser's Back has left a replay's link
    return None


def _wake_parts(page: Page, parts: OnDemand, event: Event) -> None:
    """These parts only listen, so nothing would ever ask for them."""
    settings = page.session.settings
    if isinstance(event, SettingsChanged):
        if settings.sound:
            _ = parts.sounds
        if settings.clock:
            _ = parts.clock
    if isinstance(event, SettingsChanged | Switched | Refreshed | Undone | Redone):
        if settings.guard or settings.hints or page.session.record.autoplay_run:
            _ = parts.coach
        if page.session.mode.origin.kind:
            _ = parts.exercises
